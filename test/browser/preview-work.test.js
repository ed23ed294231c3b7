// The preview as a place to work: what it keeps, what it calls, and that it never stalls.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { until } from "../support/browser.js";
import { desk, VIEW } from "../support/desk.js";
import { openPreview, synapsegen } from "../support/preview.js";
import { run } from "../support/project.js";

const needing = (...keys) => ({
  type: "object",
  required: keys,
  properties: Object.fromEntries(keys.map((key) => [key, { type: "string", default: key }])),
});
const delivered = async (view) => {
  const frame = await view();
  await until(frame, () => !!window.got?.("tool-result"));
  return frame;
};
const downloaded = async (page, selector) =>
  (await Promise.all([page.waitForEvent("download"), page.click(selector)]))[0].path();

test("keeps what was typed and the controls, and follows the server's tools", async (t) => {
  const tools = { first: {}, second: { inputSchema: needing("a") } };
  const { page, choose, setArguments, setTools, restarting, shows, calls, pid } = await desk(t, tools, [
    "--host",
    "claude",
  ]);
  await choose("first");
  assert.equal(await page.inputValue("#host"), "claude");
  await setArguments('{"half');
  await choose("second");
  await setArguments({ a: "typed" });
  const controls = { "#host": "chatgpt", "#theme": "dark", "#width": "360px", "#mode": "pip" };
  for (const [id, value] of Object.entries(controls)) await page.selectOption(id, value);
  await page.uncheck("#strict");
  await page.check("#partial");

  await page.reload();
  await shows("#run", "Call second");
  for (const [id, value] of Object.entries(controls)) assert.equal(await page.inputValue(id), value);
  assert.deepEqual([await page.isChecked("#strict"), await page.isChecked("#partial")], [false, true]);
  await choose("first");
  assert.equal(await page.inputValue("#arguments"), '{"half');
  await choose("second");
  await page.press('[value="second"]', "Enter");

  tools.second.inputSchema = needing("a", "b");
  setTools(tools);
  await restarting(() => page.click("#restart"));
  assert.deepEqual(JSON.parse(await page.inputValue("#arguments")), { a: "typed", b: "b" });
  setTools({ ...tools, third: {} });
  process.kill(await pid(), "SIGHUP");
  await shows("#tools", "third");
  assert.deepEqual(calls(), []);
});

test("calls no tool unasked", async (t) => {
  const tools = { add: {}, wipe: {}, list: { readOnly: true } };
  const { url, page, cwd, call, choose, view, shows, restarting, calls, pid } = await desk(t, tools, ["--watch"]);
  const answeredBy = async () => (await delivered(view)).evaluate(() => got("tool-result").structuredContent.pid);
  const other = await openPreview(t, url);
  await other.call("wipe");
  await delivered(other.view);
  await call("add");
  await delivered(view);

  await choose("wipe");
  await restarting(() => page.click("#restart"));
  const restarted = await pid();
  assert.equal(await answeredBy(), restarted);
  await other.shows("#notice", "was not called again");
  await delivered(other.view);
  assert.deepEqual(calls(), ["wipe {}", "add {}", "add {}"]);
  await other.page.close();

  await restarting(() => writeFileSync(`${cwd}/main.go`, "package a"));
  await shows("#notice", "add is not marked read-only");
  assert.equal(await answeredBy(), restarted);
  await page.selectOption("#host", "vscode");
  assert.equal(await answeredBy(), restarted);
  assert.equal(calls().length, 3);

  await call("list");
  await delivered(view);
  await restarting(() => writeFileSync(`${cwd}/main.go`, "package b"));
  assert.equal(await answeredBy(), await pid());
  assert.deepEqual(calls().slice(3), ["list {}", "list {}"]);
});

test("with --watch, a server that cannot start shows on the page until it is mended", async (t) => {
  const { page, cwd, setTools, shows } = await desk(t, "{", ["--watch"]);
  await shows("#outage b", "The server did not start");
  await shows("#outage pre", "SyntaxError");
  await page.setViewportSize({ width: 600, height: 400 });
  await page.locator("#frames").scrollIntoViewIfNeeded();
  assert.equal((await page.locator("#outage").boundingBox()).y, 0);
  setTools({ mended: {} });
  writeFileSync(`${cwd}/main.go`, "package a");
  await shows("#run", "Call mended");
  assert.equal(await page.isVisible("#outage"), false);
});

test("offers an entrypoint, partial input, view state, sampling, the view's tools and downloads", async (t) => {
  const { page, call, view, shows, setArguments, calls } = await desk(t, {
    home: { meta: { visibility: ["app"], entrypoints: [{ type: "global" }] } },
  });
  await shows("#run", "Open home");
  await setArguments({ title: "A title that is long enough to arrive in pieces" });
  await page.check("#partial");
  await call();
  let frame = await delivered(view);
  assert.ok(await frame.evaluate(() => got("tool-input-partial")));

  const sample = () =>
    frame.evaluate(() =>
      ask("sampling/createMessage", {
        maxTokens: 9,
        messages: [{ role: "user", content: { type: "text", text: "<b>Why?" } }],
      }),
    );
  const answered = sample();
  await shows("#sampling p", "<b>Why?");
  await page.fill("#sampling textarea", "Because.");
  await page.click("#sampling .primary");
  assert.equal((await answered).content.text, "Because.");
  const refused = sample();
  await page.click("#sampling >> text=Refuse");
  assert.equal(typeof (await refused).code, "number");

  await page.click("#view-tools summary");
  await page.fill("#view-arguments", '{"word": "hey"}');
  await page.click("#call-view-tool");
  await shows("#view-answer", "HEY");

  await frame.evaluate(async () => {
    await ask("ui/open-link", { url: "javascript:void 0" });
    const resource = { uri: "file:///a.csv", mimeType: "text/csv", blob: btoa("x,y") };
    await ask("ui/download-file", { contents: [{ type: "resource", resource }] });
  });
  await shows("#asked", "a.csv text/csv, 3 bytes");
  assert.equal(await page.locator("#asked a").count(), 0);
  assert.equal(readFileSync(await downloaded(page, "#asked button"), "utf8"), "x,y");

  const keeps = () => frame.evaluate(() => JSON.stringify([greeting, heard]).includes("second tab"));
  await frame.evaluate(() => ask("ui/set-view-state", { state: { open: "second tab" } }));
  await shows("#view-state", "second tab");
  await page.click("#remount");
  frame = await delivered(view);
  assert.equal(await keeps(), true);
  await page.click("#view-state summary");
  await page.click("#forget");
  frame = await delivered(view);
  assert.equal(await keeps(), false);
  assert.equal(calls().length, 1);
});

test("never stalls, and loses no finding", async (t) => {
  const tools = { fine: {}, unread: { stuck: "read" }, slow: { stuck: "call" }, empty: { html: "" } };
  const { page, call, view, shows, restarting } = await desk(t, tools);
  await call("unread");
  await shows("#status", "Reading the view");
  await restarting(() => page.click("#restart"));
  await call("slow");
  let frame = await view();
  await frame.evaluate(() => {
    for (let n = 0; n < 8; n++) ask("tools/call", { name: "slow" });
  });
  await restarting(() => page.click("#restart"));

  await call("fine");
  frame = await delivered(view);
  const transcript = await downloaded(page, "#download");
  assert.match(run(synapsegen, ["validate", transcript]), /^\d+ frames, 0 findings/);
  assert.doesNotMatch(readFileSync(transcript, "utf8"), /slow/);
  await frame.evaluate(async () => {
    send({ method: "ui/notifications/size-changed", params: { height: "tall" } });
    await Promise.all(Array.from({ length: 300 }, () => ask("ping", {})));
    send({ method: "notifications/message", params: { level: "info", data: "x".repeat(5e6), logger: "last key" } });
  });
  await page.locator("#log summary", { hasText: "notifications/message" }).click();
  await shows("#log pre", "last key");
  await shows("#tally", /^6\d\d, 1 finding/);
  await page.waitForFunction(() => document.querySelectorAll("#log > li").length <= 501);
  assert.equal(await page.locator("#log .fault").count(), 1);
  assert.ok((await page.textContent("body")).length < 100_000);

  await call("empty");
  await shows("#status", "not mounted");
  assert.deepEqual([await page.isDisabled("#download"), await page.textContent("#log")], [true, ""]);
});

test("fits a laptop's window, with a dozen tools", async (t) => {
  const long = { description: "Does a thing. ".repeat(40), inputSchema: needing(..."abcdefghij") };
  const { page, call, view, shows } = await desk(
    t,
    Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`tool${n}`, long])),
  );
  const box = (selector) => page.locator(selector).first().boundingBox();
  const isOnScreen = async (selector) => {
    const { y, height } = await box(selector);
    return y >= 0 && y + height <= page.viewportSize().height;
  };
  const told = (frame) =>
    until(frame, () => {
      const room = heard.findLast(({ params }) => params?.containerDimensions)?.params.containerDimensions;
      return room?.height === innerHeight && room.width === innerWidth;
    });
  await page.setViewportSize({ width: 1366, height: 650 });
  await shows("#run", "tool0");
  assert.ok(await isOnScreen("#run"));
  await call("tool11");
  const frame = await view();
  await shows("#chosen h2", "tool11");
  await shows("#showing", "tool11");
  await frame.evaluate(() => ask("ui/message", { role: "user", content: [{ type: "text", text: "Hello" }] }));
  assert.ok(await isOnScreen("#asked li"));

  await page.selectOption("#mode", "fullscreen");
  await until(frame, () => innerHeight > 480 && innerHeight < 650);
  await page.setViewportSize({ width: 1024, height: 500 });
  await until(frame, () => innerHeight < 480);
  await told(frame);
  await page.selectOption("#mode", "pip");
  await until(frame, () => innerHeight === 240);
  const controls = await box("#switches");
  assert.ok((await box("iframe")).y >= controls.y + controls.height);

  await page.selectOption("#mode", "inline");
  await page.selectOption("#width", "560px");
  await page.setViewportSize({ width: 420, height: 800 });
  await until(frame, () => innerWidth === 560);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 420);
});

test("only Ctrl+Enter and the button call, and a double click removes one item", async (t) => {
  const properties = {
    text: { type: "string" },
    n: { type: "number" },
    tags: { type: "array", default: ["a", "b", "c"] },
  };
  const { page, calls, view, setArguments } = await desk(t, { note: { inputSchema: { type: "object", properties } } });
  await setArguments({ text: "half", n: 1, tags: ["a", "b", "c"] });
  await page.click("#as-form");
  const field = (label) => page.getByLabel(label, { exact: true });
  await field("Remove tags item 1").dblclick();
  await field("n").press("Enter");
  await field("text").press("End");
  await field("text").press("Enter");
  await field("text").press("Control+Enter");
  await delivered(view);
  assert.deepEqual(calls(), ['note {"text":"half\\n","n":1,"tags":["b","c"]}']);
});

test("a result from before a restart is marked, and only a new one is judged", async (t) => {
  const { page, call, view, shows, cwd, setTools, restarting, findings } = await desk(t, { write: {} }, ["--watch"]);
  await call("write");
  await delivered(view);
  setTools({ write: { outputSchema: needing("added") } });
  await restarting(() => writeFileSync(`${cwd}/main.go`, "package a"));
  await shows("#showing", "result from before the restart");
  await page.click("#remount");
  await shows("#notice", "Remounted. It gets the last result, from before the restart");
  await (await delivered(view)).evaluate(() => ask("tools/list", {}));
  assert.doesNotMatch(JSON.stringify(await findings()), /bad-result/);
  await call();
  await shows("#problems", "bad-result");
  assert.doesNotMatch(await page.textContent("#showing"), /restart/);
});

test("says that the server is silent, until it answers again", async (t) => {
  const { page, call, view, shows, pid } = await desk(t, { fine: {} });
  const server = await pid();
  process.kill(server, "SIGSTOP");
  await call("fine");
  await shows("#outage", "The server has stopped answering").finally(() => process.kill(server, "SIGCONT"));
  await delivered(view);
  await page.waitForSelector("#outage", { state: "hidden" });
});

test("many warnings hide no later error, and leave the view its room", async (t) => {
  const images = Array.from({ length: 35 }, (_, n) => `<img src="data:image/png,${n}">`).join("");
  const { page, call, view, shows } = await desk(t, { noisy: { html: VIEW + images } }, ["--host=vscode"]);
  await page.setViewportSize({ width: 1280, height: 800 });
  await call("noisy");
  const frame = await delivered(view);
  await page.locator("#problems li").nth(29).waitFor();
  await frame.evaluate(() => document.body.append(Object.assign(document.createElement("script"), { src: "gone.js" })));
  await shows("#problems li[data-severity=error]", "gone.js");
  await frame.evaluate(async () => {
    for (let n = 0; n < 35; n++) await ask("ui/open-link", { url: `mailto:${n}@example.com` });
    send({ method: "ui/notifications/size-changed", params: { height: "tall" } });
  });
  await page.waitForSelector("#problems li[data-cause=frame-invalid]");
  await page.click("#host-summary");
  const { y, height } = await page.locator("#stage").boundingBox();
  assert.ok(height >= 400 && y + height <= 800, `${height} px at ${y}`);
});

test("a held result survives a remount, and a notice goes with its cause", async (t) => {
  const { page, call, view, shows, calls, setTools, restarting } = await desk(t, { held: {} });
  await page.check("#hold");
  await call("held");
  await shows("#showing", "result held");
  await page.click("#remount");
  await view();
  await shows("#showing", "result held");
  await page.uncheck("#hold");
  await delivered(view);
  assert.deepEqual(calls(), ["held {}"]);
  await shows("#notice", "last result");
  await page.click("#teardown");
  assert.equal(await page.textContent("#notice"), "");

  setTools({ other: {} });
  await restarting(() => page.click("#restart"));
  await shows("#notice", "no longer offers held");
  setTools({ held: {} });
  await restarting(() => page.click("#restart"));
  assert.doesNotMatch(await page.textContent("#notice"), /no longer/);
});
