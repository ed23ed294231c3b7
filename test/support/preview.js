// Runs `synapsegen preview`, and works its page as an author would.
import { writeFileSync } from "node:fs";
import { after } from "node:test";
import { launch } from "./browser.js";
import { build, root, scratch, start } from "./project.js";

export const browser = await launch();
after(() => browser.close());
export const synapsegen = build("cmd/synapsegen");

/** Waits for an element of a view that is being replaced. Playwright gives up if the frame goes while it looks inside. */
export const appears = (locator) =>
  locator.waitFor().catch((error) => {
    if (locator.page().isClosed() || !/has been closed|detached/.test(error.message)) throw error;
    return appears(locator);
  });

/** Opens the page of a preview that is already running. */
export const openPreview = async (t, url) => {
  const page = await browser.open(t, url, { viewport: { width: 1280, height: 720 } });
  const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  // The stage is busy until the last view has gone.
  const staged = () => page.waitForSelector("#stage:not([aria-busy])", { state: "attached" });
  const choose = (tool) => page.check(`input[name=tool][value="${tool}"]`);
  const call = async (tool) => {
    if (tool) await choose(tool);
    await page.click("#run");
    await staged();
  };
  /** Waits until the view is shown, and gives its frame. */
  const view = async () => {
    const outer = await page.waitForSelector("#stage:not([aria-busy]) iframe:not(.concealed)");
    const inner = await (await outer.contentFrame()).waitForSelector("iframe", { state: "attached" });
    return inner.contentFrame();
  };
  /** Takes JSON text, or a value. */
  const setArguments = async (json) => {
    await page.click("#as-json");
    await page.fill("#arguments", typeof json === "string" ? json : JSON.stringify(json));
  };
  /** The findings on show. The text of each has its title and its remedy too. */
  const findings = () =>
    page.$$eval("#problems li", (items) => items.map((item) => ({ ...item.dataset, text: item.textContent })));
  return { page, shows, choose, call, view, setArguments, findings };
};

/** `options` are those of the process, such as `cwd`. */
export const preview = async (t, args, options) => {
  const { child, url } = await start(t, synapsegen, ["preview", ...args], options);
  return { child, url, ...(await openPreview(t, url)) };
};

/** Previews views-server.js. `args` are more flags for the command. */
export const withViews = (t, views, args = []) => {
  const file = `${scratch()}/views.json`;
  writeFileSync(file, JSON.stringify(views));
  return preview(t, [...args, "--", "node", root("test/support/views-server.js"), file]);
};
