// The hooks, with each library that they support.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { bundle, launch, until } from "../support/browser.js";
import { bridged, contextChange, pageWith, scripted, text, toolResult } from "../support/hosts.js";
import { build, root, run, scratch } from "../support/project.js";

const browser = await launch();
after(() => browser.close());

const ALIASES = {
  "React 18": { react: "react-18", "react-dom": "react-dom-18" },
  "React 19": {},
  "preact/compat": { react: "preact/compat", "react-dom": "preact/compat" },
};

// Development builds, since only they run StrictMode's checks and log warnings.
const development = { minify: false, define: { "process.env.NODE_ENV": '"development"' } };
const libraryOf = (alias) =>
  bundle(
    `import * as React from "react"; import { createRoot, hydrateRoot } from "react-dom/client";
    Object.assign(window, { React, createRoot, hydrateRoot });`,
    { ...development, alias },
  ).replaceAll("</script", "<\\/script");
const LIBRARIES = Object.fromEntries(Object.entries(ALIASES).map(([name, alias]) => [name, libraryOf(alias)]));

/** Defines `evaluateHooks`, which evaluates the generated modules anew on each call, as a hot reload does. */
const modulesIn = (dir) => `window.evaluateHooks = () => {
  const module = {}, require = () => React;
  ${bundle(`export * from ${JSON.stringify(`${dir}/react.ts`)}`, { format: "cjs", external: ["react"] })}
  return module.exports;
};`;
const MODULES = modulesIn(root("out/ts"));

/** Leaves what every hook returned in `now`, at each commit. */
function probe(options) {
  window.mount = (tool = "echo") => {
    const hooks = evaluateHooks().createHooks({ name: "v", version: "1", ...options });
    // biome-ignore lint/correctness/noComponentHookFactories: each mount is meant to be a new component
    const Probe = ({ name }) => {
      const all = {
        connection: hooks.useApp(),
        result: hooks.useToolResult(),
        raw: hooks.useResult(),
        input: hooks.useToolInput(),
        tool: hooks.useCallTool(name),
        theme: hooks.useTheme(),
        context: hooks.useHostContext(),
        mode: hooks.useDisplayMode(),
        state: hooks.useViewState({ tab: 0, query: "" }),
      };
      React.useLayoutEffect(() => {
        window.now = all;
      });
      return React.createElement("p", null, all.result.status);
    };
    window.mounted?.unmount();
    window.now = undefined;
    window.mounted = createRoot(document.body.appendChild(document.createElement("div")));
    window.show = (name) =>
      mounted.render(React.createElement(React.StrictMode, null, React.createElement(Probe, { name })));
    show(tool);
  };
  addEventListener("DOMContentLoaded", () => mount());
}

const page = (library, { options = {}, modules = MODULES } = {}) =>
  pageWith({ client: LIBRARIES[library] + modules, start: `(${probe})(${JSON.stringify(options)})`, body: "" });

const connected = (view) => until(view, () => window.now?.connection.app != null);
const sent = (host, method) =>
  host.evaluate(
    (name) => (window.got ?? transcript.map(({ frame }) => frame)).filter((frame) => frame.method === name),
    method,
  );
const resultOf = (view) =>
  view.evaluate(() => {
    const { status, data, error } = now.result;
    return [status, data, error && `${error.name}: ${error.message}`];
  });

for (const library of Object.keys(LIBRARIES)) {
  test(`${library}: one handshake, and no data lost, through StrictMode, remounts and hot reloads`, async (t) => {
    const push = { content: [], structuredContent: { city: "Oslo" } };
    const { host, view } = await bridged(t, browser, page(library), { push });
    await host.evaluate(() => bridge.sendToolInput({ arguments: { day: 1 } }));
    await until(view, () => window.now?.input);
    await view.evaluate(() => now.state[1]({ tab: 2 }));
    await view.evaluate(() => mount());
    await connected(view);
    assert.deepEqual(await resultOf(view), ["done", { city: "Oslo" }, null]);
    assert.deepEqual(await view.evaluate(() => [now.input, now.state[0]]), [{ day: 1 }, { tab: 2, query: "" }]);

    await view.evaluate(() => mounted.unmount());
    await host.evaluate(async () => {
      await bridge.sendToolResult({ content: [{ type: "text", text: '{"city":"Lima"}' }] });
      await bridge.teardownResource({});
    });
    await view.evaluate(() => mount());
    await connected(view);
    assert.deepEqual(await resultOf(view), ["done", { city: "Lima" }, null]);
    assert.equal((await sent(host, "ui/initialize")).length, 1);

    await host.evaluate(() => bridge.sendToolCancelled({ reason: "stop" }));
    await until(view, () => document.body.textContent === "cancelled");
    assert.deepEqual(await resultOf(view), ["cancelled", { city: "Lima" }, "ToolCancelledError: stop"]);
    await host.evaluate((block) => bridge.sendToolResult({ content: [block], isError: true }), text("no city"));
    await until(view, () => document.body.textContent === "error");
    assert.deepEqual(await resultOf(view), ["error", { city: "Lima" }, "ToolCallError: no city"]);
    assert.deepEqual(host.noise, []);
  });

  test(`${library}: a slow earlier call never overwrites a later one`, async (t) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const callServer = async ({ arguments: args }) => {
      if (args.hold) await held;
      return args.fail ? { content: [text("refused")], isError: true } : { content: [], structuredContent: args };
    };
    const { host, view } = await bridged(t, browser, page(library), { callServer });
    const tool = () => view.evaluate(() => [now.tool.data, now.tool.error?.name ?? null, now.tool.isPending]);
    await connected(view);
    await view.evaluate(() => {
      window.slow = now.tool.call({ hold: true });
    });
    await until(view, () => now.tool.isPending);
    await view.evaluate(() => now.tool.call({ n: 2 }));
    release();
    assert.deepEqual(await view.evaluate(() => slow), { data: { hold: true }, error: null });
    // A render that is known to come after both answers.
    await view.evaluate(() => now.state[1]({ tab: 1 }));
    await until(view, () => now.state[0].tab === 1 && !now.tool.isPending);
    assert.deepEqual(await tool(), [{ n: 2 }, null, false]);
    assert.deepEqual(await resultOf(view), ["waiting", null, null]);

    await view.evaluate(() => show("other"));
    await until(view, () => now.tool.data === null);
    assert.equal(await view.evaluate(async () => (await now.tool.call({ fail: true })).error.message), "refused");
    await until(view, () => now.tool.error != null);
    assert.deepEqual(await tool(), [null, "ToolCallError", false]);
    await view.evaluate(() => now.tool.call({}, { signal: AbortSignal.abort("enough") }).then(() => {}));
    await until(view, () => now.tool.error?.message === "enough");
    assert.deepEqual(host.noise, []);
  });

  test(`${library}: the theme, display modes and saved state`, async (t) => {
    const { host, view } = await bridged(t, browser, page(library));
    const request = (mode) => view.evaluate((mode) => now.mode[1](mode), mode);
    await connected(view);
    const [{ params }] = await sent(host, "ui/initialize");
    assert.deepEqual(params.appCapabilities, { availableDisplayModes: ["inline", "fullscreen"] });
    assert.equal(await request("fullscreen"), "inline", "the host has not offered it");

    await host.evaluate(() =>
      bridge.setHostContext({
        theme: "dark",
        styles: { variables: { "--color-text-primary": "rgb(1, 2, 3)" } },
        availableDisplayModes: ["inline", "fullscreen", "pip"],
      }),
    );
    await until(view, () => now.theme.mode === "dark" && now.mode[2].join() === "inline,fullscreen");
    assert.deepEqual(
      await view.evaluate(({ documentElement: html } = document) => [
        html.dataset.theme,
        html.style.getPropertyValue("--color-text-primary"),
      ]),
      ["dark", "rgb(1, 2, 3)"],
    );
    assert.equal(await request("pip"), "inline", "the view has not declared it");
    assert.deepEqual(await sent(host, "ui/request-display-mode"), []);
    assert.equal(await request("fullscreen"), "fullscreen");
    await host.evaluate(() => bridge.sendHostContextChange({ locale: "nb" }));
    await until(view, () => now.context.locale === "nb");
    assert.deepEqual(await view.evaluate(() => [now.mode[0], now.context.displayMode]), ["fullscreen", "fullscreen"]);
    await host.evaluate(() => bridge.sendHostContextChange({ displayMode: "inline" }));
    await until(view, () => now.mode[0] === "inline");

    await view.evaluate(() => {
      for (let i = 0; i < 5; i++) now.state[1](({ tab }) => ({ tab: tab + 1 }));
    });
    await host.evaluate(() => bridge.teardownResource({}));
    assert.deepEqual(
      (await sent(host, "ui/set-view-state")).map((frame) => frame.params.state),
      [{ tab: 1 }, { tab: 5 }],
    );
    assert.equal(host.noise.length, 1);
    assert.match(host.noise[0], /Add "pip" to capabilities.availableDisplayModes/);
  });
}

test("what a view does before the handshake waits for it, and the host has the last word on the mode", async (t) => {
  const options = { capabilities: { availableDisplayModes: ["inline", "pip"] } };
  const { host, view, send, next, seen } = await scripted(t, browser, page("React 19", { options }), { welcome: null });
  await until(view, () => window.now != null);
  await view.evaluate(() => {
    now.state[1]({ tab: 3 });
    now.tool.call({ n: 1 });
    window.granted = now.mode[1]("pip");
  });
  const hostContext = { viewState: { tab: 1, query: "saved" }, availableDisplayModes: ["inline", "pip"] };
  const result = { hostContext, hostCapabilities: { viewState: { maxBytes: 99 } } };
  await send({ id: (await next("ui/initialize")).id, result });
  assert.deepEqual((await next("ui/set-view-state")).params.state, { tab: 3, query: "saved" });
  assert.deepEqual((await next("tools/call")).params, { name: "echo", arguments: { n: 1 } });
  await send({ id: (await next("ui/request-display-mode")).id, result: { mode: "inline" } });
  assert.equal(await view.evaluate(() => granted), "inline");

  await view.evaluate(() => void [now.mode[1]("inline"), now.mode[1]("pip")]);
  await seen();
  const [, earlier, later] = await sent(host, "ui/request-display-mode");
  await send({ id: later.id, result: { mode: "pip" } }, { id: earlier.id, result: { mode: "inline" } });
  await send(contextChange({ locale: "nb" }));
  await until(view, () => now.context.locale === "nb");
  assert.equal(await view.evaluate(() => now.mode[0]), "pip");
});

test("useResult has a result with no data, and one that failed", async (t) => {
  const { view, send } = await scripted(t, browser, page("preact/compat"));
  await connected(view);
  assert.equal(await view.evaluate(() => now.raw), null);
  for (const result of [{ content: [{ type: "image" }] }, { isError: true, content: [{ type: "audio" }] }]) {
    await send(toolResult(result));
    assert.deepEqual(
      await until(view, (type) => now.raw?.content[0].type === type && now.raw, result.content[0].type),
      result,
    );
  }
});

test("state stays in memory where the host or the spec stores none", async (t) => {
  const old = scratch();
  const spec = root("node_modules/ext-apps-1.7.5");
  run(build("cmd/synapsegen"), ["generate", "--spec", spec, "--out", old, "--targets", "react"]);
  for (const [viewState, modules] of [
    [undefined, MODULES],
    [{ maxBytes: 99, readOnly: true }, MODULES],
    [{ maxBytes: 99 }, modulesIn(`${old}/ts`)],
  ]) {
    const welcome = { hostCapabilities: { viewState } };
    const { host, view, seen } = await scripted(t, browser, page("preact/compat", { modules }), { welcome });
    await connected(view);
    await view.evaluate(() => [now.state[1]({ tab: 1 }), mount()]);
    await until(view, () => window.now?.state[0].tab === 1);
    await seen();
    assert.deepEqual([await sent(host, "ui/set-view-state"), host.noise], [[], []]);
  }
});

test("with no host, the hooks say so and the system's theme applies", async (t) => {
  const view = await browser.open(t, browser.viewURL(page("React 19")), { colorScheme: "dark" });
  await until(view, () => window.now?.connection.error != null);
  assert.deepEqual(await resultOf(view), ["error", null, "HostUnsupportedError: The host is missing"]);
  assert.equal(await view.evaluate(async () => (await now.tool.call()).error.name), "HostUnsupportedError");
  assert.deepEqual(await view.evaluate(() => [now.theme.mode, document.documentElement.dataset.theme]), [
    "dark",
    "dark",
  ]);
  assert.deepEqual(view.noise, []);
});

for (const library of ["React 18", "React 19"]) {
  test(`${library}: a server renders the view, and it hydrates after the result has come`, async (t) => {
    const component = `const hooks = createHooks({ name: "v", version: "1" });
      const View = () => React.createElement("p", null,
        [hooks.useToolResult().status, hooks.useDisplayMode()[0], hooks.useViewState({ tab: 7 })[0].tab].join());`;
    const server = bundle(
      `import * as React from "react"; import { renderToString } from "react-dom/server";
      import { createHooks } from "./out/ts/react.ts";
      ${component}
      export const html = renderToString(React.createElement(View));`,
      { ...development, alias: ALIASES[library], platform: "node" },
    );
    const module = {};
    Function("module", "require", server)(module, createRequire(import.meta.url));
    assert.equal(module.exports.html, "<p>waiting,inline,7</p>");

    const html = pageWith({
      client: LIBRARIES[library] + MODULES,
      start: `const { createHooks } = evaluateHooks(); ${component}
        window.hydrate = () => void hydrateRoot(document.querySelector("main"), React.createElement(View));`,
      body: `<main>${module.exports.html}</main>`,
    });
    const { host, view } = await bridged(t, browser, html, { push: { content: [text("hi")] } });
    await host.evaluate(() => bridge.teardownResource({}));
    await view.evaluate(() => hydrate());
    await until(view, () => document.body.textContent === "done,inline,7");
    assert.deepEqual(host.noise, []);
  });
}
