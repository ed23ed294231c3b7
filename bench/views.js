// Prints the size and build time of one view with `synapsegen bundle`, and on the official SDK with Vite, in one run.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, until } from "../test/support/browser.js";
import { bridged } from "../test/support/hosts.js";
import { build, root, run, scratch } from "../test/support/project.js";

const ROUNDS = 7;
const synapsegen = build("cmd/synapsegen");
const vite = root("node_modules/vite/bin/vite.js");
const builders = {
  "synapsegen bundle": (out) =>
    run(synapsegen, ["bundle", "--out", out, "view.html"], { cwd: root("bench/views/ours") }),
  "official SDK with Vite": (out) =>
    run(process.execPath, [vite, "build", "--outDir", out], { cwd: root("bench/views/official") }),
};

const results = Object.fromEntries(Object.keys(builders).map((name) => [name, { times: [] }]));
// Round 0 is not counted: it fills the file cache.
for (let round = 0; round <= ROUNDS; round++) {
  for (const [name, buildInto] of Object.entries(builders)) {
    const out = scratch();
    const started = performance.now();
    buildInto(out);
    if (round) results[name].times.push(performance.now() - started);
    results[name].html = readFileSync(join(out, "view.html"), "utf8");
  }
}

// A figure counts only for a page that works.
const browser = await launch();
try {
  const roll = (pips) => ({ content: [], structuredContent: { pips } });
  for (const { html } of Object.values(results)) {
    const { host, view } = await bridged(undefined, browser, html, { push: roll(3), callServer: () => roll(5) });
    await until(view, () => document.querySelector("output")?.value === "You rolled 3");
    await view.click("button");
    await until(view, () => document.querySelector("output").value === "You rolled 5");
    await host.evaluate(() => bridge.setHostContext({ styles: { variables: { "--color-text-primary": "red" } } }));
    await until(view, () => getComputedStyle(document.body).color === "rgb(255, 0, 0)");
  }
} finally {
  await browser.close();
}

const figures = Object.entries(results).map(([name, { html, times }]) => ({
  name,
  bytes: Buffer.byteLength(html),
  gzipped: execFileSync("gzip", ["-9"], { input: html }).length,
  time: times.sort((a, b) => a - b)[ROUNDS >> 1],
}));
const official = figures.at(-1);
console.table(
  figures.map(({ name, bytes, gzipped, time }) => ({
    "built by": name,
    bytes,
    "gzip -9": gzipped,
    "size x official": Number((gzipped / official.gzipped).toFixed(3)),
    "ms to build": Math.round(time),
    "time x official": Number((time / official.time).toFixed(3)),
  })),
);
