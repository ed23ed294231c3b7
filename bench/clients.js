// Prints bytes, time to first data and the cost of following the height for both clients and the official App, in one run.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { devtoolsOf, launch, officialView, script, until } from "../test/support/browser.js";
import { bridged, scripted } from "../test/support/hosts.js";
import { root } from "../test/support/project.js";

const ROUNDS = 21;
const ARRIVED = "() => { window.arrivedAt ??= performance.timeOrigin + performance.now(); }";
const selfContained = readFileSync(
  root("node_modules/@modelcontextprotocol/ext-apps/dist/src/app-with-deps.js"),
  "utf8",
);
const clients = {
  "synapse-ui.iife.js": { code: script("synapse-ui"), start: `SynapseUI.connectUI().onData(${ARRIVED})` },
  "synapse.iife.js": {
    code: script("synapse"),
    start: `Synapse.connect({ name: "", version: "", on: { "tool-result": ${ARRIVED} } })`,
  },
  "official App": {
    code: officialView(`app.ontoolresult = ${ARRIVED}`, "/app-with-deps"),
    shipped: selfContained,
    start: "",
  },
};

const browser = await launch();
const times = Object.fromEntries(Object.keys(clients).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, { code, start }] of Object.entries(clients)) {
    const html = `<!doctype html><script>${code}</script><script>${start}</script><p>view`;
    const { host, view } = await bridged(undefined, browser, html, { push: { content: [], structuredContent: {} } });
    times[name].push((await until(view, () => window.arrivedAt)) - (await host.evaluate(() => mountedAt)));
    await host.close();
  }
}

const LARGE_PAGE = `<h1 id="title">0</h1><main>${"<p><b>name</b> <i>value</i> <u>unit</u></p>".repeat(2500)}</main>`;
const LAYOUTS = { "in the flow": "", "at 100%": "html,body{height:100%;margin:0}" };

/** Mounts a page of 10,000 elements. Returns the way to change one text, which tells the main thread's time in ms. */
const mountLarge = async ({ code, start }, style) => {
  const html = `<!doctype html><style>${style}</style>${LARGE_PAGE}<script>${code}</script><script>${start}</script>`;
  const { host, view } = await scripted(undefined, browser, html);
  const session = await devtoolsOf(host, view);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  return async (text) => {
    await host.bringToFront(); // a tab in the background is not painted
    await sleep(100);
    const before = await busy();
    await view.evaluate((text) => title.replaceChildren(text), text);
    await sleep(100);
    return (await busy()) - before;
  };
};

const changes = {};
for (const [layout, style] of Object.entries(LAYOUTS)) {
  const views = [];
  for (const [name, client] of Object.entries(clients)) views.push([name, await mountLarge(client, style)]);
  await sleep(1000);
  changes[layout] = Object.fromEntries(views.map(([name]) => [name, []]));
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [name, change] of views) changes[layout][name].push(await change(`${round}`));
  }
}
await browser.close();

const median = (samples) => samples.sort((a, b) => a - b)[ROUNDS >> 1];
const ratio = (samples, name) => Number((median(samples[name]) / median(samples["official App"])).toFixed(2));
const rows = Object.entries(clients).map(([name, { code, shipped = code }]) => [
  name,
  {
    bytes: Buffer.byteLength(shipped),
    "gzip -9": execFileSync("gzip", ["-9"], { input: shipped }).length,
    "ms to first data": Math.round(median(times[name])),
    "x official": ratio(times, name),
  },
]);
console.table(Object.fromEntries(rows));
console.table(
  Object.entries(changes).flatMap(([layout, samples]) =>
    Object.keys(clients).map((client) => ({
      "page of 10,000 elements": layout,
      client,
      "ms per text change": Number(median(samples[client]).toFixed(1)),
      "x official": ratio(samples, client),
    })),
  ),
);
