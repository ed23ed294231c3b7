// One test for each thing that real hosts do, for each client.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { contextChange, pageWith, START, scripted, text, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

for (const [name, start] of Object.entries(START)) {
  const mount = (t, page, host) => scripted(t, browser, pageWith({ start, ...page }), host);

  describe(name, () => {
    test("pushes the result right behind initialized, or never", async (t) => {
      const eager = await mount(t, {}, { afterInitialized: [toolResult({ structuredContent: { n: 1 } })] });
      assert.deepEqual(await eager.seen(), [{ n: 1 }]);
      const silent = await mount(t, {}, { hidden: true });
      await until(silent.view, () => innerHeight > 10);
      assert.deepEqual(await silent.seen(), []);
    });

    test("strips structuredContent and _meta", async (t) => {
      const { send, seen } = await mount(t);
      await send(
        toolResult({ content: [text("A summary."), { type: "image" }, text('{"n":2}')] }),
        toolResult({ content: [text("[0]")], structuredContent: null }),
        toolResult({ content: [text("just text")] }),
        toolResult({ content: [text("1")], structuredContent: false }),
      );
      assert.deepEqual(await seen(), [{ n: 2 }, [0], "just text", false]);
    });

    test("answers the handshake with missing fields, other names or unknown variables", async (t) => {
      for (const [welcome, tokens] of [
        [{}, {}],
        [{ serverInfo: { name: "x" }, hostContext: null }, {}],
        [{ hostContext: { theme: "sepia", styles: { variables: { "--brand": "red" } } } }, { "--brand": "red" }],
      ]) {
        const { view, seen, host } = await mount(t, {}, { welcome });
        assert.deepEqual(
          [await seen(), await view.evaluate(() => theme()), host.noise],
          [[], { mode: "light", tokens }, []],
        );
      }
    });

    test("sends partial context updates", async (t) => {
      const { view, send, seen } = await mount(
        t,
        {},
        { welcome: { hostContext: { theme: "dark", styles: { variables: { "--a": "1", "--b": "2" } } } } },
      );
      await send(contextChange({ locale: "nb" }), contextChange({ styles: { variables: { "--b": "3" } } }));
      await seen();
      assert.deepEqual(await view.evaluate(() => theme()), { mode: "dark", tokens: { "--a": "1", "--b": "3" } });
    });

    test("sends variables that resolve to nothing in some themes", async (t) => {
      const style = `:root { --own: rgb(0, 0, 1) } #default { color: var(--color-text-secondary) }
        #fallback { color: var(--other, rgb(0, 0, 2)) } #own { color: var(--own) }`;
      const body = '<p id="default">a<p id="fallback">b<p id="own">c';
      const sent = (value) => ({
        styles: { variables: { "--color-text-secondary": value, "--other": value, "--own": value } },
      });
      const themed = start.replace('version: "1"', 'version: "1", applyTheme: true');
      const welcome = { hostContext: sent("var(--vscode-ink)") };
      const { view, send } = await mount(t, { style, body, start: themed }, { welcome, hidden: true });
      const shows = (want) =>
        until(
          view,
          (want) => `${[...document.querySelectorAll("p")].map((p) => getComputedStyle(p).color)}` === want,
          `${want}`,
        );
      const fallbacks = ["rgb(102, 102, 102)", "rgb(0, 0, 2)", "rgb(0, 0, 1)"];
      const setInk = (value) =>
        view.evaluate((value) => document.documentElement.style.setProperty("--vscode-ink", value), value);
      await shows(fallbacks);
      await setInk("rgb(9, 9, 9)");
      await shows(Array(3).fill("rgb(9, 9, 9)"));
      await setInk("");
      await shows(fallbacks);
      await send(contextChange(sent("rgb(8, 8, 8)")));
      await shows(Array(3).fill("rgb(8, 8, 8)"));
      await send(contextChange(sent("var(--vscode-none)")));
      await shows(fallbacks);
    });

    test("uses id 0, string ids, and ids equal to ours", async (t) => {
      const { host, view, send, next, seen } = await mount(t);
      await view.evaluate(() => void client.callTool("t").then(() => seen.push("answered")));
      const { id } = await next("tools/call");
      await send(...[0, "0", id].map((id) => ({ id, method: "ping" })), { id: `${id}`, result: {} });
      assert.deepEqual(await seen(), []);
      assert.deepEqual((await host.evaluate(() => got.filter((m) => m.result).map((m) => m.id))).slice(0, 3), [
        0,
        "0",
        id,
      ]);
      await send({ id, result: {} });
      assert.deepEqual(await seen(), ["answered"]);
    });

    test("pings, sends unknown requests, and waits only briefly for the teardown", async (t) => {
      const { host, send, seen } = await mount(t);
      await send(
        ...["ping", "vendor/x", "constructor", "ui/resource-teardown"].map((method) => ({ id: method, method })),
      );
      await seen();
      const answers = await host.evaluate(() => Object.fromEntries(got.map((m) => [m.id, m.error?.code ?? m.result])));
      assert.deepEqual(
        [answers.ping, answers["vendor/x"], answers.constructor, answers["ui/resource-teardown"]],
        [{}, -32601, -32601, {}],
      );
    });

    test("forbids eval, and wraps parent and addEventListener", async (t) => {
      const before = `const real = parent, listen = addEventListener.bind(window);
        window.parent = { postMessage: (message) => real.postMessage(message, "*") };
        Object.defineProperty(window, "onmessage", { set() { throw Error("use addEventListener"); } });
        window.addEventListener = (type, listener) =>
          listen(type, (event) => listener(event.source === real ? { data: event.data, source: window.parent } : event));
        try { eval("1"); } catch { window.evalForbidden = true; }`;
      const { view, send, seen } = await mount(t, { before });
      await view.evaluate(
        (frame) => postMessage({ jsonrpc: "2.0", ...frame }, "*"),
        toolResult({ structuredContent: "forged" }),
      );
      await send(toolResult({ structuredContent: "real" }));
      assert.deepEqual([await seen(), await view.evaluate(() => evalForbidden)], [["real"], true]);
    });

    test("holds a tool call for the user's approval", async (t) => {
      const before =
        "const later = setTimeout; window.timers = 0; window.setTimeout = (...args) => (timers++, later(...args));";
      const { view, send, next, seen } = await mount(t, { before });
      const timers = await view.evaluate(() => {
        const before = timers;
        window.controller = new AbortController();
        client.callTool("t", {}, { signal: controller.signal }).catch((error) => seen.push(error.name));
        client
          .callTool("never", {}, { signal: AbortSignal.abort() })
          .catch((error) => seen.push(`early ${error.name}`));
        return timers - before;
      });
      const { id, params } = await next("tools/call");
      assert.deepEqual([timers, params.name, await seen()], [0, "t", ["early AbortError"]]);
      await view.evaluate(() => controller.abort());
      assert.deepEqual((await next("notifications/cancelled")).params, { requestId: id });
      await send({ id, result: {} });
      assert.deepEqual(await seen(), ["early AbortError", "AbortError"]);
    });

    test("injects window.openai everywhere", async (t) => {
      const before = "window.openai = new Proxy({}, { get() { throw Error('touched'); } })";
      const { next, host } = await mount(t, { before });
      const hello = { appInfo: { name: "v", version: "1" }, appCapabilities: {}, protocolVersion: "2026-01-26" };
      assert.deepEqual([(await next("ui/initialize")).params, host.noise], [hello, []]);
    });
  });
}
