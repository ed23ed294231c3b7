// Prints bytes and time to first data for both clients and the official App, in one run.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { launch, officialView, script, until } from "../test/support/browser.js";
import { bridged } from "../test/support/hosts.js";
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
await browser.close();

const median = (name) => times[name].sort((a, b) => a - b)[ROUNDS >> 1];
const rows = Object.entries(clients).map(([name, { code, shipped = code }]) => [
  name,
  {
    bytes: Buffer.byteLength(shipped),
    "gzip -9": execFileSync("gzip", ["-9"], { input: shipped }).length,
    "ms to first data": Math.round(median(name)),
    "x official": Number((median(name) / median("official App")).toFixed(2)),
  },
]);
console.table(Object.fromEntries(rows));
