// The data view under a scripted host.
import axe from "axe-core";
import { script, until } from "./browser.js";
import { resultOf } from "./data-results.js";
import { scripted, toolInput, toolResult } from "./hosts.js";
import { build, run, scratch } from "./project.js";

const generate = () => {
  const out = `${scratch()}/mcpapps`;
  run(build("cmd/synapsegen"), ["generate", "--out", out, "--targets", "dataview"]);
  return script("dataview", out);
};

const code = generate();

const pageOf = (layout) =>
  `<!doctype html><html lang="en"><head><title>Result</title></head><body><script type="application/json" id="synapse-ui-data">` +
  `${JSON.stringify(layout).replaceAll("<", "\\u003c")}</script><script>${code}</script>`;

// biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
const shows = ([source, flags]) => RegExp(source, flags).test(document.body.innerText);

/** A result that comes with its drawing, as one of Views does. */
export const drawn = (root, { id = "first", ...tool } = {}) => ({
  content: [{ type: "text", text: "A summary." }],
  _meta: {
    "synapsegen/tool": { name: "list", title: "Things", readOnly: true, at: new Date().toISOString(), ...tool },
    "synapsegen/drawing": { id, root },
  },
});

/** Stands in for the session storage that the sandbox forbids. The page's writes go to `stored`. */
export const storage = (stored = {}) =>
  `window.stored = ${JSON.stringify(stored)}; Object.defineProperty(window, "sessionStorage",
    { value: { getItem: (key) => stored[key] ?? null, setItem: (key, text) => { stored[key] = text; } } });`;

/**
 * Mounts the view and, if there is `data`, a drawing's `root` or a `result`, delivers it. The view's own tool is the
 * read-only `list`.
 */
export const mount = async (t, browser, options = {}) => {
  const { data, root, layout = {}, width = 720, input = { query: "all" } } = options;
  const { result = root === undefined ? (data === undefined ? undefined : resultOf(data)) : drawn(root) } = options;
  const { context, capabilities = {}, readOnly = true, before = root === undefined ? "" : storage() } = options;
  const tool = { name: "list", title: "Things", annotations: { readOnlyHint: readOnly } };
  const hostContext = { locale: "en-US", timeZone: "UTC", theme: "light", toolInfo: { tool }, ...context };
  const html = pageOf(layout).replace("<head>", `<head><script>${before}</script>`);
  const mounted = await scripted(t, browser, html, { welcome: { hostCapabilities: capabilities, hostContext } });
  const { host, view, send, seen } = mounted;
  await host.evaluate(
    ([width, theme]) => {
      document.documentElement.style.colorScheme = theme;
      document.querySelector("iframe").style.width = `${width}px`;
    },
    [width, hostContext.theme],
  );
  await until(view, (width) => innerWidth === width, width);
  await view.evaluate(() => void Object.assign(window, { seen: [] }));
  // As text, since Playwright drops a key named __proto__.
  const pushes = JSON.stringify(result ? [toolInput(input), toolResult(result)] : []);
  await host.evaluate((pushes) => JSON.parse(pushes).forEach(send), pushes);
  await seen();

  const answered = new Set();
  const button = (name) =>
    view.getByRole("button", { name, exact: true }).or(view.getByRole("menuitem", { name })).first();
  const sent = async (method) => {
    await seen();
    return host.evaluate((method) => got.filter((message) => message.method === method).map((m) => m.params), method);
  };
  return {
    ...mounted,
    text: () => view.locator("main").innerText(),
    column: (n) => view.locator(`tbody tr:not(.below) td:nth-child(${n})`).allInnerTexts(),
    button,
    press: (name) => button(name).click(),
    /** Waits until the page's text matches. */
    shows: (pattern) => until(view, shows, [pattern.source, pattern.flags]),
    calls: async () => (await sent("tools/call")).map(({ name }) => name),
    /** Waits for the next request of a method, answers it, and returns its parameters. */
    async answer(method, reply) {
      const find = ([method, ids]) => got.find((message) => message.method === method && !ids.includes(message.id));
      const { id, params } = await until(host, find, [method, [...answered]]);
      answered.add(id);
      await send({ id, ...reply });
      await seen();
      return params;
    },
    sent,
  };
};

export const violations = async (view) => {
  await view.evaluate(axe.source);
  const found = await view.evaluate(async () => {
    // The page is transparent, and axe would take what is behind it for white.
    document.documentElement.style.background = "Canvas";
    return (await axe.run({ rules: { "target-size": { enabled: true } } })).violations;
  });
  return found.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
};

/** A drawing of rows, each with what `extra` gives it. */
export const tableOf = (names, extra = () => ({}), more = {}) => ({
  kind: "table",
  columns: ["Name"],
  rows: names.map((name, i) => ({ cells: [name], ...extra(name, i) })),
  ...more,
});

export const answerOf = (words) => ({ result: { content: [{ type: "text", text: words }] } });
export const refusalOf = (words) => ({ result: { ...answerOf(words).result, isError: true } });
