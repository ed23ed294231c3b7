// The data view under a scripted host.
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

/** Mounts the view and, if there is `data` or a `result`, delivers it. The view's own tool is the read-only `list`. */
export const mount = async (t, browser, options = {}) => {
  const { data, result = data === undefined ? undefined : resultOf(data), layout = {}, width = 720 } = options;
  const { context, capabilities = {}, readOnly = true, before = "" } = options;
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
  const pushes = JSON.stringify(result ? [toolInput({ query: "all" }), toolResult(result)] : []);
  await host.evaluate((pushes) => JSON.parse(pushes).forEach(send), pushes);
  await seen();

  const answered = new Set();
  return {
    ...mounted,
    text: () => view.locator("main").innerText(),
    column: (n) => view.locator(`tbody tr:not(.below) td:nth-child(${n})`).allInnerTexts(),
    press: (name) => view.getByRole("button", { name, exact: true }).first().click(),
    /** Waits for the next request of a method, answers it, and returns its parameters. */
    async answer(method, reply) {
      const find = ([method, ids]) => got.find((message) => message.method === method && !ids.includes(message.id));
      const { id, params } = await until(host, find, [method, [...answered]]);
      answered.add(id);
      await send({ id, ...reply });
      await seen();
      return params;
    },
    sent: async (method) => {
      await seen();
      return host.evaluate((method) => got.filter((message) => message.method === method).map((m) => m.params), method);
    },
  };
};
