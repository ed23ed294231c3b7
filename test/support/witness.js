// Previews witness-server.js, with views that keep every frame that they get.
import { readFileSync, writeFileSync } from "node:fs";
import { officialView, until } from "./browser.js";
import { pageWith } from "./hosts.js";
import { preview } from "./preview.js";
import { root, scratch } from "./project.js";

// `ask` sends a request past the client, and gives the whole answer.
const before = `window.got = [];
  addEventListener("message", ({ data }) => got.push(data));
  window.paramsOf = (end) => got.filter(({ method }) => method?.endsWith(end)).map(({ params }) => params);
  window.greeting = () => got.find(({ result }) => result?.hostInfo).result;
  window.context = () => Object.assign({}, greeting().hostContext, ...paramsOf("host-context-changed"));
  window.ask = (method, params, id = "raw" + Math.random()) => new Promise((resolve) => {
    addEventListener("message", ({ data }) => data.id === id && resolve(data));
    parent.postMessage({ jsonrpc: "2.0", id, method, ...(params && { params }) }, "*");
  });`;

/** A view on connect(), which is left in `app`. */
export const ourPage = (capabilities = {}, setup = "") =>
  pageWith({
    before,
    start: `Synapse.connect({ name: "v", version: "1", capabilities: ${JSON.stringify(capabilities)} })
      .then((app) => { window.app = app; ${setup} });`,
  });

export const officialPage = (setup = "") => pageWith({ before, client: "", start: officialView(setup) });

export const withWitness = async (t, views, args = []) => {
  const file = `${scratch()}/views.json`;
  writeFileSync(file, JSON.stringify(views));
  const all = await preview(t, [...args, "--", "node", root("test/support/witness-server.js"), file]);
  const { page, choose, setArguments, call, view } = all;
  return {
    ...all,
    /** Calls a tool, and gives its view once that has its input. */
    async open(tool, json = {}) {
      await choose(tool);
      await setArguments(json);
      await call();
      const frame = await view();
      await until(frame, () => paramsOf("tool-input").length);
      return frame;
    },
    /** The file of the frames so far, and its lines. */
    async transcript() {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
      const path = await download.path();
      return { path, lines: readFileSync(path, "utf8").trim().split("\n").map(JSON.parse) };
    },
  };
};

export const ask = (frame, method, params) => frame.evaluate((both) => ask(...both), [method, params]);

export const act = (frame, what) => ask(frame, "tools/call", { name: "act", arguments: { do: what } });

/** Waits for the first notification whose method ends so, and gives its params. */
export const pushed = async (frame, end) => {
  await until(frame, (end) => paramsOf(end).length, end);
  return frame.evaluate((end) => paramsOf(end)[0], end);
};
