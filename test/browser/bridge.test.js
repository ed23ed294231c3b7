// Both clients against the official AppBridge.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { CLIENTS, launch, officialView, until } from "../support/browser.js";
import { bridged, pageWith, text } from "../support/hosts.js";
import { build, root, run } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const synapsegen = build("cmd/synapsegen");
const roundtrip = build("test/support/roundtrip");
const { messages } = JSON.parse(readFileSync(root("spec/2026-01-26/supplement.json"), "utf8"));

/** Checks all that crossed the bridge with `validate` and the generated Go, and returns the methods. */
const checkTraffic = async (host) => {
  const transcript = await host.evaluate(() => transcript);
  const input = transcript.map((line) => JSON.stringify(line)).join("\n");
  assert.equal(run(synapsegen, ["validate", "-"], { input }), `${transcript.length} frames, 0 findings.\n`);
  const bare = transcript.map((line) => JSON.stringify(line.frame)).join("\n");
  assert.match(run(synapsegen, ["validate", "-"], { input: bare }), /^\d+ frames, 0 findings/);
  assert.equal(run(roundtrip, [], { input }), `${transcript.length} frames\n`);
  // Chromium warns of the two flags that the spec demands for the proxy.
  assert.deepEqual(
    host.noise.filter((line) => !line.includes("can escape its sandboxing")),
    [],
  );
  return new Set(transcript.map(({ from, frame }) => `${from} ${frame.method}`));
};

const setups = ["1.7.5", "2.2.0"].flatMap((release) => Object.keys(CLIENTS).map((form) => ({ release, form })));
for (const { release, form, proxy } of [...setups, { release: "2.2.0", form: "script", proxy: true }]) {
  const where = `as ${form}, on ${release}${proxy ? ", through the sandbox proxy" : ""}`;

  test(`connectUI ${where}`, async (t) => {
    const start = `window.ui = SynapseUI.connectUI();
      ui.onData((data) => { document.body.textContent = data.city; });
      ui.onError((error) => seen.push(error.name + ": " + error.message));
      window.early = ui.callTool("echo", { n: 1 });`;
    const push = { content: [], structuredContent: { city: "Oslo" } };
    const { host, view } = await bridged(t, browser, pageWith({ client: CLIENTS[form], start }), {
      release,
      proxy,
      push,
    });
    await until(view, () => document.body.textContent === "Oslo");
    assert.deepEqual(await view.evaluate(() => early), { content: [], structuredContent: { n: 1 } });
    await view.evaluate(() => [ui.openLink("https://example.com/"), ui.sendPrompt("hi"), ui.resize(77)]);
    await until(host, () => heights.includes(77));
    const asked = await host.evaluate(async () => {
      bridge.setHostContext({ theme: "dark" });
      await bridge.sendToolInput({ arguments: {} });
      await bridge.sendToolCancelled({ reason: "stop" });
      return { ...asked, teardown: await bridge.teardownResource({}) };
    });
    assert.deepEqual(
      [asked.onopenlink, asked.onmessage, asked.teardown],
      [{ url: "https://example.com/" }, { role: "user", content: [text("hi")] }, {}],
    );
    assert.deepEqual(await view.evaluate(() => [ui.theme().mode, seen]), ["dark", ["ToolCancelledError: stop"]]);
    await checkTraffic(host);
  });

  test(`connect ${where}, with every message`, async (t) => {
    const start = `window.ready = Synapse.connect({ name: "v", version: "1", capabilities: { tools: { listChanged: true } } }).then((app) => {
      window.app = app;
      for (const event of ["tool-input-partial", "tool-input", "tool-result", "tool-cancelled", "theme-changed", "tools/list_changed",
        "resources/list_changed", "prompts/list_changed", "progress", "cancelled", "teardown"]) app.on(event, () => seen.push(event));
      app.handle("tools/list", () => ({ tools: [{ name: "own", inputSchema: { type: "object" } }] }));
      app.handle("tools/call", async ({ name, _meta }) => {
        if (_meta?.progressToken != null) app.notify("notifications/progress", { progressToken: _meta.progressToken, progress: 1 });
        return name === "slow" ? new Promise(() => {}) : { content: [{ type: "text", text: name }] };
      });
    });`;
    const { host, view } = await bridged(t, browser, pageWith({ client: CLIENTS[form], start }), { release, proxy });
    const answers = await view.evaluate(async (hasViewState) => {
      await ready;
      app.notify("notifications/message", { level: "info", data: "logged" });
      app.notify("notifications/tools/list_changed");
      app.notify("ui/notifications/request-teardown");
      await Promise.all([
        app.openLink("https://example.com/"),
        app.sendMessage("hi"),
        app.updateModelContext({ a: 1 }),
      ]);
      await app.request("ui/download-file", { contents: [{ type: "resource_link", uri: "a://b", name: "b" }] });
      if (hasViewState) await app.request("ui/set-view-state", { state: { tab: 2 } });
      const controller = new AbortController();
      const slow = app.callTool("slow", {}, { signal: controller.signal }).catch((error) => error.name);
      controller.abort();
      return [
        app.hostInfo.name,
        await slow,
        (await app.callTool("echo", { n: 2 })).data,
        (await app.readServerResource("a://b")).contents[0].text,
        (await app.request("ui/request-display-mode", { mode: "pip" })).mode,
        (await app.request("resources/list")).resources.length,
        await app.request("resources/templates/list"),
        await app.request("prompts/list"),
        (await app.request("sampling/createMessage", { messages: [], maxTokens: 1 })).content.text,
        await app.request("ping"),
        await app.request("tools/list").catch((error) => error.code), // the bridge has no handler for it
      ];
    }, release === "2.2.0");
    assert.deepEqual(answers, [
      "official",
      "AbortError",
      { n: 2 },
      "read",
      "pip",
      1,
      { resourceTemplates: [] },
      { prompts: [] },
      "sampled",
      {},
      -32601,
    ]);

    const fromView = await host.evaluate(async () => {
      await bridge.sendToolInputPartial({ arguments: { c: "O" } });
      await bridge.sendToolInput({ arguments: { c: "Oslo" } });
      await bridge.sendToolResult({ content: [] });
      await bridge.sendToolCancelled({});
      bridge.setHostContext({ theme: "dark" });
      await Promise.all([
        bridge.sendToolListChanged(),
        bridge.sendResourceListChanged(),
        bridge.sendPromptListChanged(),
      ]);
      await bridge.notification({ method: "notifications/progress", params: { progressToken: "p", progress: 1 } });
      const controller = new AbortController();
      const slow = bridge.callTool({ name: "slow" }, { signal: controller.signal, onprogress() {} }).catch(() => {});
      const results = [
        (await bridge.listTools({})).tools[0].name,
        (await bridge.callTool({ name: "own" })).content[0].text,
      ];
      controller.abort();
      await slow;
      const anything = {
        parse: (value) => value,
        safeParse: (data) => ({ success: true, data }),
        "~standard": { version: 1, vendor: "test", validate: (value) => ({ value }) },
      };
      await bridge.request({ method: "ping" }, anything);
      return [...results, await bridge.teardownResource({}), asked.onloggingmessage.data, asked.onupdatemodelcontext];
    });
    assert.deepEqual(fromView, [
      "own",
      "own",
      {},
      "logged",
      { structuredContent: { a: 1 }, content: [text('{"a":1}')] },
    ]);
    assert.deepEqual(await view.evaluate(() => seen), [
      "tool-input-partial",
      "tool-input",
      "tool-result",
      "tool-cancelled",
      "theme-changed",
      "tools/list_changed",
      "resources/list_changed",
      "prompts/list_changed",
      "progress",
      "cancelled",
      "teardown",
    ]);

    const exercised = await checkTraffic(host);
    const senders = { "view-to-host": ["view"], "host-to-view": ["host"], both: ["view", "host"] };
    const missed = messages
      .flatMap(({ method, direction }) => (senders[direction] ?? []).map((from) => `${from} ${method}`))
      .filter((entry) => !exercised.has(entry));
    assert.deepEqual(missed, release === "2.2.0" ? [] : ["view ui/set-view-state"]);
  });
}

test("frames of the official App decode whole, and validate", async (t) => {
  const client = officialView(
    "app.ontoolresult = () => {}; app.onteardown = async () => ({}); app.onlisttools = async () => ({ tools: [] })",
  );
  const push = {
    content: [text("t"), { type: "resource", resource: { uri: "a://b", blob: "AA==" } }],
    _meta: { viewUUID: "1" },
  };
  const { host, view } = await bridged(t, browser, pageWith({ client, start: "" }), { push });
  await view.evaluate(async () => {
    await connected;
    await app.callServerTool({ name: "echo", arguments: { n: 1 } });
    await app.openLink({ url: "https://example.com/" });
    await app.sendMessage({ role: "user", content: [{ type: "image", data: "AA==", mimeType: "image/png" }] });
    await app.updateModelContext({ structuredContent: {} });
    await app.readServerResource({ uri: "a://b" });
    await app.listServerResources();
    await app.requestDisplayMode({ mode: "fullscreen" });
    await app.setViewState({ state: null });
    await app.sendLog({ level: "debug", data: [1] });
  });
  await host.evaluate(async () => {
    bridge.setHostContext({
      containerDimensions: { width: 400, maxHeight: 600 },
      styles: { variables: { "--font-sans": "serif" } },
    });
    await bridge.listTools({});
    await bridge.teardownResource({});
  });
  assert.ok((await checkTraffic(host)).has("view ui/set-view-state"));
});
