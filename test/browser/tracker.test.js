// The tracker example's real server and bundled views, under the official AppBridge. The frame has an
// opaque origin and no allow-forms, and the host sends no style variables.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { launch, until } from "../support/browser.js";
import { bridged, scripted, toolInput, toolResult, WELCOME } from "../support/hosts.js";
import { build, root } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const command = build("examples/tracker");

/**
 * Opens a tool's view on a fresh server. A harsh host strips results, and echoes the view's own calls.
 * Without `result`, the view gets only the input, as it may after a reload.
 */
const open = async (t, name, args, { harsh = false, result = true } = {}) => {
  const client = new Client({ name: "test", version: "1" });
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ command }));
  const tool = (await client.listTools()).tools.find((tool) => tool.name === name);
  const { contents } = await client.readResource({ uri: tool._meta.ui.resourceUri });

  const call = async (params) => {
    const { structuredContent, _meta, ...stripped } = await client.callTool(params);
    return harsh ? stripped : { ...stripped, structuredContent };
  };
  const pushInput = (input) => host.evaluate((input) => bridge.sendToolInput({ arguments: input }), input);
  const pushResult = (answer) => host.evaluate((answer) => bridge.sendToolResult(answer), answer);
  const { host, view } = await bridged(t, browser, contents[0].text, {
    async callServer(params) {
      if (harsh) await pushInput(params.arguments);
      const answer = await call(params);
      if (harsh) await pushResult(answer);
      return answer;
    },
  });
  await pushInput(args);
  if (result) await pushResult(await call({ name, arguments: args }));

  const says = (text) => until(view, (text) => document.getElementById("message").textContent.includes(text), text);
  return { client, host, view, says };
};

for (const harsh of [false, true]) {
  const where = harsh ? "on a harsh host" : "on a plain host";

  test(`the list starts from its filter, pages and filters ${where}`, async (t) => {
    const { host, view, says } = await open(t, "list_issues", { status: "open" }, { harsh });
    await says("8 issues, page 1 of 2");
    assert.deepEqual([await view.inputValue("#status"), await view.isDisabled("#previous")], ["open", true]);
    await view.click("#next");
    await says("page 2 of 2");
    assert.deepEqual([await view.locator("#issues li").count(), await view.isDisabled("#next")], [3, true]);

    await view.selectOption("#priority", "high");
    await says("2 issues, page 1 of 1");
    await view.fill("#search", "UNDO");
    await says("1 issue,");
    await view.click("#edit-1");
    assert.match(await until(host, () => asked.onmessage?.content[0].text), /issue 1 /);
    await view.fill("#search", "no such words");
    await says("No issue matches");
    assert.deepEqual(host.noise, []);
  });

  test(`the form writes and tells the model ${where}`, async (t) => {
    const { client, host, view, says } = await open(t, "get_issue", { id: 3 }, { harsh });
    await view.fill("#title", "  ");
    await view.click("#save");
    await view.fill("#title", "<b>Keep both versions</b>");
    assert.equal(await host.evaluate(() => asked.oncalltool.name), "get_issue");
    await view.selectOption("#status", "done");
    await view.press("#title", "Enter");
    await says("Saved.");

    const stored = (await client.callTool({ name: "get_issue", arguments: { id: 3 } })).structuredContent;
    assert.deepEqual([stored.title, stored.status, stored.area], ["<b>Keep both versions</b>", "done", "sync"]);
    const told = await until(host, () => asked.onupdatemodelcontext);
    assert.deepEqual(told.structuredContent, { issue: stored });
    assert.match(told.content[0].text, /saved issue 3.*Keep both versions/);
    assert.deepEqual(host.noise, []);
  });

  test(`the chart regroups ${where}`, async (t) => {
    const { host, view, says } = await open(t, "chart_issues", { by: "priority" }, { harsh });
    const segments = (bar) => view.$$eval(`#bar-${bar} [role=img]`, (all) => all.map((segment) => segment.title));
    await says("18 issues");
    assert.deepEqual(await segments("high"), ["Open: 2", "Started: 1", "Done: 2"]);
    await view.selectOption("#by", "area");
    await view.waitForSelector("#bar-billing");
    assert.deepEqual(await segments("billing"), ["Open: 1", "Done: 1"]);
    assert.deepEqual(host.noise, []);
  });
}

for (const [name, args, loaded] of [
  ["list_issues", { search: "undo" }, "#issues li:only-child"],
  ["get_issue", { id: 3 }, "#title:enabled"],
  ["chart_issues", { by: "priority" }, "#bar-high"],
]) {
  test(`${name} loads by itself where no result is pushed, and fits any width`, async (t) => {
    const { host, view } = await open(t, name, args, { harsh: true, result: false });
    await view.waitForSelector(loaded);
    for (const width of [320, 440, 768]) {
      await host.$eval("iframe", (frame, width) => frame.style.setProperty("width", `${width}px`), width);
      await until(view, (width) => innerWidth === width, width);
      assert.equal(await view.evaluate(() => document.documentElement.scrollWidth), width);
    }
    assert.deepEqual(host.noise, []);
  });
}

test("the form shows the server's error, and stays locked", async (t) => {
  const { view, says } = await open(t, "get_issue", { id: 99 });
  await says("there is no issue 99");
  assert.equal(await view.isDisabled("#save"), true);
});

test("a host that refuses model context does not make a save look lost", async (t) => {
  const { host, view, says } = await open(t, "get_issue", { id: 3 });
  await host.evaluate(() => {
    bridge.onupdatemodelcontext = () => Promise.reject(Error("not supported"));
  });
  await view.selectOption("#status", "done");
  await view.click("#save");
  await says("Saved, but the model could not be told");
});

test("what one call's view has saved does not spoil another's", async (t) => {
  let viewState = null;
  /** Mounts a page in a host that has one state for all calls, and keeps what `change` saves. */
  const mount = async (page, message, change) => {
    const welcome = { ...WELCOME, hostCapabilities: { viewState: {} }, hostContext: { viewState } };
    const html = readFileSync(root(`examples/tracker/pages/${page}.html`), "utf8");
    const { view, next } = await scripted(t, browser, html, { welcome, afterInitialized: [message] });
    const { params } = await next("tools/call");
    if (change) {
      await change(view);
      viewState = (await next("ui/set-view-state")).params.state;
    }
    return { view, read: params.arguments };
  };

  await mount("list", toolInput({}), (view) => view.selectOption("#status", "open"));
  assert.equal((await mount("list", toolInput({ status: "done" }))).read.status, "done");
  await mount("chart", toolInput({ by: "priority" }), (view) => view.selectOption("#by", "area"));
  await mount("chart", toolInput({}), (view) => view.selectOption("#by", "priority"));
  assert.equal((await mount("chart", toolInput({ by: "priority" }))).read.by, "area");

  const issue = (id) => toolResult({ content: [], structuredContent: { id, title: "A title" } });
  for (const id of [1, 2]) await mount("edit", issue(id), (view) => view.fill("#notes", `About ${id}`));
  assert.equal(await (await mount("edit", issue(1))).view.inputValue("#notes"), "About 1");
});
