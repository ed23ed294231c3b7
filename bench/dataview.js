// Prints what the data view takes to show, sort and filter a long list, beside a plain table of all its rows.
import { devtoolsOf, launch } from "../test/support/browser.js";
import { issues } from "../test/support/data-results.js";
import { mount } from "../test/support/dataview.js";

const ROUNDS = 7;

/** Runs in the view. Each step is timed until its layout is done. */
function steps(rows) {
  const timed = (step) => {
    const start = performance.now();
    step();
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
  const sortBy = (label) => () =>
    [...document.querySelectorAll("th button")].find((b) => b.textContent === label).click();
  const filterBy = (value) => () =>
    Object.assign(document.querySelector("input"), { value }).dispatchEvent(new Event("input"));
  const data = { jsonrpc: "2.0", method: "ui/notifications/tool-result", params: { structuredContent: rows } };
  return {
    show: timed(() => dispatchEvent(new MessageEvent("message", { data, source: parent }))),
    "sort text": timed(sortBy("Title")),
    "sort dates": timed(sortBy("Updated at")),
    "first filter": timed(filterBy("u")),
    "next filter": timed(filterBy("undo")),
  };
}

function plainTable(rows) {
  const start = performance.now();
  const table = document.body.appendChild(document.createElement("table"));
  for (const row of rows) {
    const tr = table.appendChild(document.createElement("tr"));
    for (const value of Object.values(row)) tr.insertCell().textContent = JSON.stringify(value);
  }
  table.getBoundingClientRect();
  return performance.now() - start;
}

const browser = await launch();

const round = async (count, isFirst) => {
  const { host, view } = await mount(undefined, browser, { width: 1100 });
  const session = await devtoolsOf(host, view);
  const heap = async () => {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  };
  const before = await heap();
  const rows = await view.evaluateHandle((text) => JSON.parse(text), JSON.stringify(issues(count)));
  const figures = { ...(await view.evaluate(steps, rows)), "heap, MiB": (await heap()) - before };
  if (isFirst && count <= 10_000) figures["plain table"] = await view.evaluate(plainTable, rows);
  await host.close();
  return figures;
};

const medians = {};
for (const count of [1000, 10_000, 100_000]) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push(await round(count, i === 0));
  const median = (key) => {
    const values = rounds.flatMap((figures) => figures[key] ?? []).sort((a, b) => a - b);
    return Number(values[values.length >> 1].toFixed(1));
  };
  medians[count] = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(key)]));
}
await browser.close();
console.table(medians);
