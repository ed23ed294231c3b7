// A bundled page behaves as its sources do: Chromium loads both, and must see the same DOM, styles, globals and console.
// To add a page, put a file in ./corpus. ../support/corpus.js has the format. PAGES=regexp picks some of them,
// and SEEDS=number sets how many pages of random styles are added.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../support/chromium.js";
import { corpus } from "../support/corpus.js";
import { watchPage } from "../support/observe.js";
import { build, run, scratch } from "../support/project.js";
import { randomStyles } from "../support/random-styles.js";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
};

const random = Array.from({ length: Number(process.env.SEEDS ?? 12) }, (_, i) => [`random-${i}`, randomStyles(i)]);
const pages = [...Object.entries(corpus), ...random].filter(([name]) => name.match(process.env.PAGES ?? ""));

const dir = scratch();
for (const [name, { html, files }] of pages) {
  for (const [path, data] of Object.entries({ ...files, [`${name}.html`]: html })) {
    mkdirSync(dirname(join(dir, name, path)), { recursive: true });
    writeFileSync(join(dir, name, path), data);
  }
}
const sources = pages.map(([name]) => `${name}/${name}.html`);
run(build("cmd/synapsegen"), ["bundle", "--out", "bundled", ...sources], { cwd: dir });

/** Opens a tab with a server of its own, and returns a function that observes one page of a folder. */
const visitor = async (browser) => {
  let served;
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
    response.setHeader("cache-control", "no-store");
    try {
      const data = readFileSync(join(dir, served, path));
      response.setHeader("content-type", `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`).end(data);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  after(() => server.close());
  const tab = await browser.open("about:blank");
  await tab.addInitScript(watchPage);
  return async (folder, name) => {
    served = folder;
    await tab.goto(`http://127.0.0.1:${server.address().port}/${name}.html`);
    return JSON.parse(await tab.evaluate(() => observePage()));
  };
};

const differences = (source, bundled) =>
  Object.keys({ ...source, ...bundled }).flatMap((where) => {
    const [want = ["(absent)"], got = ["(absent)"]] = [source[where], bundled[where]];
    if (want.join("\n") === got.join("\n")) return [];
    const only = (lines, others) => lines.filter((line) => !others.includes(line)).map((line) => line.slice(0, 300));
    const lines = [...only(want, got).map((line) => `source  ${line}`), ...only(got, want).map((l) => `bundled ${l}`)];
    return [where, ...(lines.length ? lines.slice(0, 12) : [`source  ${want}`, `bundled ${got}`])].join("\n  ");
  });

const browser = await launchChromium();
after(() => browser.close());
const [visitSource, visitBundled] = [await visitor(browser), await visitor(browser)];

for (const [name] of pages) {
  test(name, async () => {
    const [source, bundled] = await Promise.all([visitSource(name, name), visitBundled("bundled", name)]);
    // A page that breaks by mistake would break alike in both, and show nothing.
    if (!name.includes("throws")) assert.doesNotMatch(source.console.join("\n"), /^uncaught/m);
    const found = differences(source, bundled);
    assert.ok(!found.length, `${found.length} differences:\n${found.slice(0, 4).join("\n")}`);
  });
}
