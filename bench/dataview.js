// Prints what the page takes to show, sort and filter a long list, beside a plain table of all its rows.
import { devtoolsOf, launch } from "../test/support/browser.js";
import { issues } from "../test/support/data-results.js";
import { drawn, mount, storage } from "../test/support/dataview.js";

const ROUNDS = 5;

/** The table that a Go function would draw of the rows. */
const drawingOf = (rows) => ({
  kind: "table",
  columns: ["Title", "Status", "Updated at", "Cost", "Team", "ID"],
  rows: rows.map(({ id, title, status, updated_at, cost, owner }) => ({
    cells: [
      `${title} ${id}`,
      { kind: "badge", text: status },
      { kind: "time", value: updated_at },
      { kind: "money", value: cost, currency: "EUR" },
      owner?.team ?? null,
      `${id}`,
    ],
    open: { tool: "get", args: { id }, readOnly: true },
    buttons: [{ label: "Close", call: { tool: "close", args: { id }, confirm: true } }],
  })),
});

const RESULTS = {
  drawn: (rows) => drawn(drawingOf(rows)),
  "by shape": (rows) => ({ structuredContent: rows }),
};

/** Runs in the view. Each step is timed until its layout is done. */
async function steps(params) {
  const timed = async (step) => {
    const start = performance.now();
    step();
    while (!document.querySelector("th button")) await null;
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
  const sortBy = (label) => () =>
    [...document.querySelectorAll("th button")].find((b) => b.textContent === label).click();
  const filterBy = (value) => () =>
    Object.assign(document.querySelector("input"), { value }).dispatchEvent(new Event("input"));
  const data = { jsonrpc: "2.0", method: "ui/notifications/tool-result", params };
  return {
    show: await timed(() => dispatchEvent(new MessageEvent("message", { data, source: parent }))),
    "sort text": await timed(sortBy("Title")),
    "sort dates": await timed(sortBy("Updated at")),
    "first filter": await timed(filterBy("u")),
    "next filter": await timed(filterBy("undo")),
  };
}

function plainTable(rows) {
  const start = performance.now();
  const table = document.body.appendChild(document.createElement("table"));
  table.style.tableLayout = "auto";
  for (const row of rows) {
    const tr = table.appendChild(document.createElement("tr"));
    for (const value of Object.values(row)) tr.insertCell().textContent = JSON.stringify(value);
  }
  table.getBoundingClientRect();
  return performance.now() - start;
}

const browser = await launch();

const round = async (resultOf, count, isFirst) => {
  const { host, view } = await mount(undefined, browser, { width: 1250, before: storage() });
  const session = await devtoolsOf(host, view);
  const heap = async () => {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
  };
  const load = (value) => view.evaluateHandle((text) => JSON.parse(text), JSON.stringify(value));
  const before = await heap();
  const result = await load(resultOf(issues(count)));
  const figures = { ...(await view.evaluate(steps, result)), "heap, MiB": (await heap()) - before };
  if (isFirst && count <= 10_000) figures["plain table"] = await view.evaluate(plainTable, await load(issues(count)));
  await host.close();
  return figures;
};

const medians = {};
for (const [name, resultOf] of Object.entries(RESULTS)) {
  for (const count of [10_000, 100_000]) {
    const rounds = [];
    for (let i = 0; i < ROUNDS; i++) rounds.push(await round(resultOf, count, i === 0));
    const median = (key) => {
      const values = rounds.flatMap((figures) => figures[key] ?? []).sort((a, b) => a - b);
      return Math.round(values[values.length >> 1]);
    };
    medians[`${count} ${name}`] = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(key)]));
  }
}
await browser.close();
console.table(medians);
