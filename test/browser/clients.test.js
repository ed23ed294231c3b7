// What each client promises, whatever the host.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { contextChange, pageWith, START, scripted, text, toolInput, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const methods = (host) => host.evaluate(() => got.map((message) => message.method?.replace(/.*\//, "")));
const FAST_TIMERS = "const later = setTimeout; window.setTimeout = (run, ms) => later(run, ms / 100);";
const COUNT_LIVE = `window.live = new Set();
  const wrap = (owner, name, note) => { const real = owner[name]; owner[name] = function (...args) { const r = real.apply(this, args); note(this, args, r); return r; }; };
  const ours = (type) => ["message", "change", "DOMContentLoaded", "abort"].includes(type);
  wrap(EventTarget.prototype, "addEventListener", (_, [type, listener]) => ours(type) && live.add(listener));
  wrap(EventTarget.prototype, "removeEventListener", (_, [, listener]) => live.delete(listener));
  for (const { prototype } of [ResizeObserver, MutationObserver]) {
    wrap(prototype, "observe", (observer, [target]) => target !== document && live.add(observer));
    wrap(prototype, "disconnect", (observer) => live.delete(observer));
  }
  wrap(window, "setTimeout", (_, __, id) => live.add(id));
  wrap(window, "clearTimeout", (_, [id]) => live.delete(id));`;

for (const [name, start] of Object.entries(START)) {
  const mount = (t, page, host) => scripted(t, browser, pageWith({ start, ...page }), host);

  describe(name, () => {
    test("ignores junk frames", async (t) => {
      const { host, view, seen, next, send } = await mount(t);
      await view.evaluate(
        () => void client.callTool("t").catch((error) => seen.push([error.name, error.code, error.message])),
      );
      const { id } = await next("tools/call");
      await host.evaluate((id) => {
        for (const junk of [null, 1, "{}", [], {}, { id, result: {} }]) frames[0].postMessage(junk, "*");
        for (const junk of [{}, { id }, { id: 99, result: {} }, { method: 5 }, { method: "__proto__" }]) send(junk);
        for (const params of [null, 7, "x", { styles: 1 }, { styles: { variables: null, css: null } }]) {
          send({ method: "ui/notifications/host-context-changed", params });
        }
      }, id);
      await send({ id, error: { code: -32000, message: "denied" } });
      assert.deepEqual(await seen(), [["HostError", -32000, "denied"]]);
      await send(...[undefined, { content: 1 }, { content: [null, {}] }, { structuredContent: 1 }].map(toolResult));
      assert.deepEqual([(await seen()).at(-1), host.noise], [1, []]);
    });

    test("a handler that throws is an uncaught error, and stops nothing else", async (t) => {
      const { host, view, seen, send } = await mount(t);
      await view.evaluate(() => {
        window.uncaught = [];
        addEventListener("error", (event) => {
          event.preventDefault();
          uncaught.push(event.error.name);
        });
        const on = client.onData ?? ((handler) => client.on("tool-result", handler));
        on(() => JSON.parse("{"));
        on(async () => JSON.parse("{"));
        on(() => seen.push("unsubscribed"))();
        on(() => seen.push("after"));
      });
      await send(toolResult({ structuredContent: 1 }), toolResult({ structuredContent: 2 }));
      assert.deepEqual(await seen(), [1, "after", 2, "after"]);
      assert.deepEqual([await view.evaluate(() => uncaught), host.noise], [Array(4).fill("SyntaxError"), []]);
    });

    test("sends what a framework wraps in a proxy", async (t) => {
      const { view, next } = await mount(t);
      await view.evaluate(() => void client.callTool("t", new Proxy({ a: 1, method() {} }, {})));
      assert.deepEqual((await next("tools/call")).params.arguments, { a: 1 });
    });

    test("destroy rejects pending calls, and leaves nothing running", async (t) => {
      const { host, view } = await mount(t, { before: COUNT_LIVE });
      const outcome = await view.evaluate(async () => {
        const pending = client.callTool("t", {}, { signal: new AbortController().signal }).catch((error) => error.name);
        const before = live.size;
        client.destroy();
        client.resize();
        document.body.append("more", document.createElement("hr"));
        return [before > 2, await pending, await client.callTool("late").catch((error) => error.name), live.size];
      });
      assert.deepEqual(outcome, [true, "AbortError", "AbortError", 0]);
      assert.equal((await until(host, () => last("tools/call") && got.at(-1))).params.name, "t");
    });

    const themed = { start: start.replace('version: "1"', 'version: "1", applyTheme: true') };
    const dark = { welcome: { hostContext: { theme: "dark" } } };

    for (const [own, page, want] of [
      ["none", {}, "dark"],
      ["in CSS", { style: ":root{color-scheme:normal}" }, "normal"],
      ["in a meta element", { body: '<meta name="color-scheme" content="light">x' }, "normal"],
    ]) {
      test(`applies the theme, and yields to the page's own color-scheme: ${own}`, async (t) => {
        const { view } = await mount(t, { ...themed, ...page }, dark);
        const look = await view.evaluate(() => [
          getComputedStyle(document.documentElement).colorScheme,
          document.documentElement.dataset.theme,
        ]);
        assert.deepEqual(look, [want, "dark"]);
      });
    }

    test("destroy takes its style element away", async (t) => {
      const { view } = await mount(t, themed);
      const counts = await view.evaluate(() => {
        const before = document.querySelectorAll("style").length;
        client.destroy();
        return [before, document.querySelectorAll("style").length];
      });
      assert.deepEqual(counts, [2, 1]);
    });

    test("says so when the handshake is refused, or never answered", async (t) => {
      const refused = await mount(t, {}, { welcome: null });
      await refused.send({ id: (await refused.next("ui/initialize")).id, error: { code: -1, message: "no" } });
      assert.deepEqual(await until(refused.view, () => seen[0]), { error: "HandshakeError", message: "no" });
      const silent = await mount(t, { before: FAST_TIMERS }, { welcome: null });
      assert.equal((await until(silent.view, () => seen[0])).error, "HandshakeError");
    });

    test("without autoResize, reports the first real height and no other", async (t) => {
      const page = {
        start: start.replace('version: "1"', 'version: "1", autoResize: false'),
        body: '<div id="box" style="height:50px"></div>',
        style: "body{margin:0}",
      };
      const { host, view, seen } = await mount(t, page, { hidden: true });
      await until(view, () => innerHeight === 50);
      await view.evaluate(() => box.style.setProperty("height", "70px"));
      await seen();
      await view.evaluate(() => [client.resize(33), client.resize()]);
      await seen();
      assert.deepEqual(await host.evaluate(() => heights), [1, 50, 33, 70]);
    });
  });
}

describe("connectUI alone", () => {
  const mount = (t, more, page, host) =>
    scripted(t, browser, pageWith({ start: START.connectUI + more, ...page }), host);
  const standalone = (t, page, options) =>
    browser.open(t, browser.viewURL(pageWith({ start: START.connectUI, ...page })), options);
  const BAKED = '<script type="application/json" id="synapse-ui-data">{"baked":true}</script>';

  test("sends nothing before the handshake, and then what waited, in order", async (t) => {
    const early = `client.sendPrompt("a"); client.resize(5); const stop = new AbortController();
      client.callTool("dropped", {}, { signal: stop.signal }).catch(() => {}); stop.abort();
      const args = { n: 1 }; client.callTool("b", args); args.n = 2; client.openLink("c");`;
    const { host, send, next } = await mount(t, early, {}, { welcome: null });
    const { id } = await next("ui/initialize");
    assert.deepEqual(await methods(host), ["initialize"]);
    await send({ id, result: {} });
    await next("ui/open-link");
    assert.deepEqual((await methods(host)).slice(0, 7), [
      "initialize",
      "initialized",
      "size-changed",
      "message",
      "size-changed",
      "call",
      "open-link",
    ]);
    assert.deepEqual((await next("tools/call")).params, { name: "b", arguments: { n: 1 } });
  });

  test("recovers when the host answers after the timeout", async (t) => {
    const { view, send, next, seen } = await mount(
      t,
      'client.callTool("t").catch((error) => seen.push(error.name));',
      { before: FAST_TIMERS },
      { welcome: null },
    );
    await until(view, () => seen.includes("HandshakeError"));
    await send({ id: (await next("ui/initialize")).id, result: {} }, toolResult({ structuredContent: "late" }));
    await next("ui/notifications/size-changed");
    assert.equal((await seen()).at(-1), "late");
  });

  test("is one client under both names, until it is destroyed", async (t) => {
    const { view } = await mount(t, "", { before: COUNT_LIVE }, { welcome: null });
    const facts = await view.evaluate(() => {
      const same = [SynapseUI.connect === SynapseUI.connectUI, SynapseUI.connect() === client];
      client.destroy();
      return [...same, live.size, SynapseUI.connectUI() === client, seen];
    });
    assert.deepEqual(facts, [true, true, 0, false, []]);
  });

  test("sends failures to onError, and never to onData", async (t) => {
    const { host, view, send, next, seen } = await mount(t, 'client.openLink("x"); client.sendPrompt("y");');
    await send(
      { id: (await next("ui/open-link")).id, result: { isError: true } },
      { id: (await next("ui/message")).id, error: { code: 1, message: "busy" } },
    );
    await seen();
    await send(toolResult({ isError: true, content: [text("broke")], structuredContent: {} }));
    assert.deepEqual(await seen(), [
      { error: "HostError", message: "The host refused" },
      { error: "HostError", message: "busy" },
      { error: "ToolCallError", message: "broke" },
    ]);
    const rejection = view.evaluate(() =>
      client
        .callTool("t")
        .catch((e) => [
          e instanceof SynapseUI.ToolCallError,
          e instanceof Error,
          e.message,
          e.result.isError,
          client.data(),
        ]),
    );
    await send({ id: (await next("tools/call")).id, result: { isError: true, content: [text("no"), text("more")] } });
    assert.deepEqual([await rejection, host.noise], [[true, true, "no", true, null], []]);
  });

  test("gives a late subscriber the current data, and an error that nobody heard", async (t) => {
    const afterInitialized = [
      toolResult({ structuredContent: 0 }),
      toolResult({ isError: true, content: [text("missed")] }),
    ];
    const { view, seen } = await scripted(t, browser, pageWith({ start: "window.client = SynapseUI.connectUI()" }), {
      afterInitialized,
    });
    await seen();
    await view.evaluate(() => [
      client.onData((data) => seen.push(data)),
      client.onError((error) => seen.push(error.message)),
    ]);
    assert.deepEqual(await seen(), [0, "missed"]);
  });

  test("applies the theme over fallbacks that the page can override", async (t) => {
    const welcome = {
      hostContext: {
        theme: "dark",
        styles: { variables: { "--font-sans": "Host" }, css: { fonts: "@font-face{font-family:Host;src:local(x)}" } },
      },
    };
    const style = "@layer page{:root{--color-border-primary:page}} :root{--font-sans:Page}";
    const { view, send, seen } = await mount(
      t,
      "client.onTheme((theme) => seen.push(theme.mode));",
      { style },
      { welcome },
    );
    const look = () =>
      view.evaluate(() => {
        const style = getComputedStyle(document.documentElement);
        return [
          document.documentElement.dataset.theme,
          style.colorScheme,
          ...["--font-sans", "--color-border-primary", "--color-text-primary"].map((name) =>
            style.getPropertyValue(name),
          ),
          document.fonts.size,
        ];
      });
    assert.deepEqual(await look(), ["dark", "dark", "Host", "page", "CanvasText", 1]);
    await send(contextChange({ theme: "dark" }), contextChange({ theme: "light" }));
    assert.deepEqual(
      [await seen(), await look()],
      [
        ["dark", "light"],
        ["light", "light", "Host", "page", "CanvasText", 1],
      ],
    );
  });

  test("gives the input, and the whole result beside the data, to a late subscriber too", async (t) => {
    const { view, send, seen } = await mount(t, "client.onData((_, result) => seen.push(result ?? 'none'));", {
      body: BAKED,
    });
    assert.equal(await view.evaluate(() => client.input()), null);
    const result = { content: [text("Shown.")], _meta: { rows: [1] } };
    await send(toolInput({ filter: "open" }), toolResult(result));
    assert.deepEqual(await seen(), [{ baked: true }, "none", "Shown.", result]);
    const late = await view.evaluate(() => {
      const heard = [client.input()];
      client.onInput((input) => heard.push(input));
      client.onData((data, result) => heard.push(data, result._meta, SynapseUI.dataOf(result)));
      return heard;
    });
    assert.deepEqual(late, [{ filter: "open" }, { filter: "open" }, "Shown.", { rows: [1] }, "Shown."]);
  });

  test("tells the model, and sends a refusal to onError", async (t) => {
    const { send, next, seen } = await mount(t, "client.updateModelContext({ saved: 7 });");
    const { id, params } = await next("ui/update-model-context");
    assert.deepEqual(params, { structuredContent: { saved: 7 }, content: [text('{"saved":7}')] });
    await send({ id, error: { code: -32601, message: "unsupported" } });
    assert.deepEqual(await seen(), [{ error: "HostError", message: "unsupported" }]);
  });

  test("shows baked data until the host pushes its own", async (t) => {
    const { view, send, seen } = await mount(t, "", { body: BAKED });
    await until(view, () => seen.length);
    await send(toolResult({ structuredContent: "pushed" }));
    assert.deepEqual([await seen(), await view.evaluate(() => client.data())], [[{ baked: true }, "pushed"], "pushed"]);
  });

  for (const [colorScheme, other, ink] of [
    ["light", "dark", "rgb(0, 0, 0)"],
    ["dark", "light", "rgb(255, 255, 255)"],
  ]) {
    test(`stands alone in ${colorScheme}`, async (t) => {
      const page = await standalone(
        t,
        { before: "window.openai = {}", body: BAKED, style: "body{color:var(--color-text-primary,red)}" },
        { colorScheme },
      );
      assert.deepEqual(await page.evaluate(() => [seen, theme(), getComputedStyle(document.body).color]), [
        [{ baked: true }],
        { mode: colorScheme, tokens: {} },
        ink,
      ]);
      await page.emulateMedia({ colorScheme: other });
      await until(page, (mode) => document.documentElement.dataset.theme === mode, other);
    });
  }

  test("standing alone, opens only web links and calls no tool", async (t) => {
    const page = await standalone(t, {
      before: "window.open = (...args) => seen.push(args)",
      body: BAKED.replace('{"baked":true}', "/*__SYNAPSE_DATA__*/"),
    });
    const outcome = await page.evaluate(async () => {
      for (const url of ["HTTPS://example.com/", "javascript:alert(1)", "/relative"]) client.openLink(url);
      client.sendPrompt("x");
      client.resize();
      return [
        await client.callTool("t").catch((error) => error.name),
        client.data(),
        seen.map((entry) => entry.error ?? entry),
      ];
    });
    assert.deepEqual(outcome, [
      "HostUnsupportedError",
      null,
      [["HTTPS://example.com/", "_blank", "noopener"], ...Array(3).fill("HostUnsupportedError")],
    ]);
  });
});

describe("connect alone", () => {
  const mount = (t, host) => scripted(t, browser, pageWith({ start: START.connect }), host);

  test("shakes hands in its order, and knows its host", async (t) => {
    const toolInfo = { tool: { name: "t" } };
    const welcome = {
      hostInfo: { name: "h" },
      hostCapabilities: { logging: {} },
      hostContext: { locale: "nb", toolInfo, containerDimensions: { height: 1 } },
    };
    const { host, view, send, seen } = await mount(t, { welcome });
    assert.deepEqual((await methods(host)).slice(0, 4), ["size-changed", "initialize", "initialized", "size-changed"]);
    await send(contextChange({ containerDimensions: { maxHeight: 2 } }));
    await seen();
    assert.deepEqual(
      await view.evaluate(() => [
        client.hostInfo,
        client.hostCapabilities,
        client.hostContext.locale,
        client.toolInfo,
        client.containerDimensions,
      ]),
      [{ name: "h", version: "unknown" }, { logging: {} }, "nb", toolInfo, { maxHeight: 2 }],
    );
  });

  test("rejects at once in a top-level page", async (t) => {
    const page = await browser.open(t, browser.viewURL(pageWith({ start: START.connect })));
    assert.equal(await page.evaluate(() => seen[0].error), "HostUnsupportedError");
  });

  test("parses payloads, passes raw params, and replays the latest input and result", async (t) => {
    const { view, send, seen } = await mount(t);
    const input = (kind, n) => ({ method: `ui/notifications/tool-${kind}`, params: { arguments: { n } } });
    const raw = { content: [text('{"n":3}')] };
    await send(input("input-partial", 0), input("input", 1), input("input", 2), toolResult(raw));
    await seen();
    await view.evaluate(() => {
      seen.length = 0;
      for (const event of [
        "tool-input-partial",
        "tool-input",
        "tool-result",
        "tool-cancelled",
        "theme-changed",
        "host-context-changed",
        "vendor/x",
      ]) {
        client.on(event, (...args) => seen.push([event, ...args]));
      }
    });
    await send(
      input("input-partial", 4),
      { method: "ui/notifications/tool-cancelled", params: { reason: "r" } },
      contextChange({ theme: "light" }),
      contextChange({ theme: "dark" }),
      { method: "vendor/x" },
    );
    assert.deepEqual(await seen(), [
      ["tool-input", { n: 2 }, { arguments: { n: 2 } }],
      ["tool-result", { content: { n: 3 }, structuredContent: undefined, raw }, raw],
      ["tool-input-partial", { n: 4 }, { arguments: { n: 4 } }],
      ["tool-cancelled", undefined, { reason: "r" }],
      ["host-context-changed", { theme: "light" }, { theme: "light" }],
      ["theme-changed", { mode: "dark", tokens: {} }, { theme: "dark" }],
      ["host-context-changed", { theme: "dark" }, { theme: "dark" }],
      ["vendor/x", {}, {}],
    ]);
  });

  test("answers the teardown once its handlers settle, and a handler's failure with an error", async (t) => {
    const { host, view, send, seen } = await mount(t);
    await view.evaluate(() => {
      client.on("teardown", () => Promise.reject("ignored"));
      client.on("teardown", () => new Promise((resolve) => Object.assign(window, { resolve })));
      client.handle("tools/call", () => Promise.reject(Error("broke")));
      client.handle("tools/list", () => ({ tools: [] }))();
    });
    await send(...["ui/resource-teardown", "tools/call", "tools/list"].map((method) => ({ id: method, method })));
    await seen();
    const answerTo = (id) => host.evaluate((id) => got.find((message) => message.id === id), id);
    assert.deepEqual(
      [
        await answerTo("ui/resource-teardown"),
        (await answerTo("tools/call")).error,
        (await answerTo("tools/list")).error.code,
      ],
      [undefined, { code: -32603, message: "broke" }, -32601],
    );
    await view.evaluate(() => resolve());
    await seen();
    assert.deepEqual((await answerTo("ui/resource-teardown")).result, {});
  });

  test("leaves the theme off the page unless asked", async (t) => {
    const { view } = await mount(t, { welcome: { hostContext: { theme: "dark" } } });
    assert.deepEqual(await view.evaluate(() => [theme().mode, document.documentElement.attributes.length]), [
      "dark",
      0,
    ]);
  });

  test("does not answer a request that the host has cancelled", async (t) => {
    const { host, view, send, seen } = await mount(t);
    await view.evaluate(() => {
      const gate = new Promise((resolve) => Object.assign(window, { resolve }));
      client.handle("tools/call", ({ name }) => gate.then(() => (name === "ok" ? { content: [] } : Promise.reject(1))));
    });
    await send(
      ...["ok", "bad", "ok"].map((name, id) => ({ id, method: "tools/call", params: { name } })),
      ...[0, 1].map((requestId) => ({ method: "notifications/cancelled", params: { requestId } })),
    );
    await seen();
    await view.evaluate(() => resolve());
    await seen();
    assert.deepEqual(await host.evaluate(() => got.filter((m) => m.id < 3).map((m) => m.id)), [2]);
  });

  test("resolves an error result, and rejects a refused link", async (t) => {
    const { view, send, next } = await mount(t);
    const outcomes = view.evaluate(() =>
      Promise.all([client.callTool("t"), client.openLink("x").catch((error) => error.name)]),
    );
    const raw = { isError: true, content: [text("no")] };
    await send(
      { id: (await next("tools/call")).id, result: raw },
      { id: (await next("ui/open-link")).id, result: { isError: true } },
    );
    assert.deepEqual(await outcomes, [{ data: "no", isError: true, content: raw.content, raw }, "HostError"]);
  });
});

test("a responder's bug is an uncaught error, and its refusal is not", async (t) => {
  const { host, view, send, seen } = await scripted(t, browser, pageWith({ start: START.connect }));
  await view.evaluate(() => {
    addEventListener("error", (event) => seen.push(event.error.name));
    client.handle("tools/list", () => JSON.parse("{"));
    client.handle("tools/call", () => Promise.reject({ code: -32602, message: "no" }));
  });
  await send({ id: 1, method: "tools/list" }, { id: 2, method: "tools/call" });
  assert.deepEqual(await seen(), ["SyntaxError"]);
  assert.deepEqual(await host.evaluate(() => got.filter((m) => m.error).map((m) => m.error.code)), [-32603, -32602]);
});

test("onResult gets every result as it came, and replays the latest", async (t) => {
  const { view, send, seen } = await scripted(t, browser, pageWith({ start: "window.client = SynapseUI.connectUI()" }));
  const image = { content: [{ type: "image", mimeType: "image/png", data: "AA==" }] };
  const results = [image, { isError: true, content: [] }, { structuredContent: 1 }];
  await send(toolResult({ structuredContent: 0 }), toolResult(image));
  await seen();
  await view.evaluate(() => {
    client.onError(() => {});
    client.onData((data, source) => seen.push([data, source]))();
    client.onResult((result) => seen.push(result));
  });
  await send(...results.slice(1).map(toolResult));
  assert.deepEqual(await seen(), [[0, { structuredContent: 0 }], ...results]);
});
