// Prints what a chart takes to show, and to read a value from, beside one plain polyline of all its points.
import { launch } from "../test/support/browser.js";
import { drawn, mount } from "../test/support/dataview.js";

const ROUNDS = 5;
const POINTS = 100_000;

/** Noise is the worst case for both, since no two points are in line. */
const linesOf = (count) => ({
  kind: "lines",
  series: Array.from({ length: count }, (_, line) => ({
    name: `Series ${line}`,
    times: Array.from({ length: POINTS / count }, (_, i) => Date.UTC(2026, 0) + i * 15_000),
    values: Array.from({ length: POINTS / count }, (_, i) => line + Math.sin(i * i)),
  })),
});

/** Runs in the view. */
function show(text) {
  const data = { jsonrpc: "2.0", method: "ui/notifications/tool-result", params: JSON.parse(text) };
  dispatchEvent(new MessageEvent("message", { data, source: parent }));
}

function point() {
  document.querySelector(".plot").dispatchEvent(new PointerEvent("pointermove", { clientX: 300 }));
}

/** What the timing itself costs. */
function idle() {}

function polyline(text) {
  const values = JSON.parse(text)._meta["synapsegen/drawing"].root.series.flatMap((series) => series.values);
  const top = values.reduce((a, b) => Math.max(a, b)) + 1;
  const points = values.map((value, i) => `${(i * 700) / values.length},${(220 * (value + 1)) / top}`);
  document.querySelector("main").innerHTML =
    `<svg width=700 height=220><polyline fill=none stroke=blue points="${points}"/></svg>`;
}

const browser = await launch();

/** Each step is timed until a screenshot has it, since painting is most of the work and is not on the page's thread. */
const round = async (text, steps) => {
  const { host, view } = await mount(undefined, browser);
  await host.evaluate(() => Object.assign(document.querySelector("iframe").style, { height: "600px" }));
  await host.screenshot();
  const figures = {};
  for (const step of steps) {
    const sent = await view.evaluateHandle((text) => text, text);
    const start = performance.now();
    await view.evaluate(step, sent);
    await host.screenshot({ timeout: 0 });
    figures[step.name] = performance.now() - start;
  }
  await host.close();
  return figures;
};

const medians = {};
for (const count of [1, 20]) {
  const text = JSON.stringify(drawn(linesOf(count)));
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) rounds.push(await round(text, [show, point, idle]));
  const median = (key) => Math.round(rounds.map((figures) => figures[key]).sort((a, b) => a - b)[ROUNDS >> 1]);
  const peer = Math.round((await round(text, [polyline])).polyline);
  const ratio = Number((median("show") / peer).toFixed(3));
  medians[`${POINTS} points in ${count} series`] = {
    show: median("show"),
    point: median("point"),
    idle: median("idle"),
    polyline: peer,
    ratio,
  };
}
await browser.close();
console.table(medians);
