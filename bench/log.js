// Prints what the data view takes to show 100,000 lines of a log, a file and a diff, beside a plain <pre> of the same lines.
import { launch } from "../test/support/browser.js";
import { drawn, mount } from "../test/support/dataview.js";

const ROUNDS = 3;
const COUNT = 100_000;

const lines = Array.from({ length: COUNT }, (_, i) => ({
  time: new Date(Date.UTC(2026, 2, 1) + i * 250).toISOString(),
  level: i % 50 ? "info" : "error",
  text: `GET /orders/${i} answered in ${i % 900} ms`,
}));
const texts = lines.map(({ time, level, text }) => `${time} ${level} ${text}`);
const roots = [
  { kind: "log", lines },
  { kind: "code", text: texts.join("\n") },
  { kind: "diff", text: `--- /dev/null\n+++ b/orders.log\n@@ -0,0 +1,${COUNT} @@\n+${texts.join("\n+")}` },
];

/** Runs in the view. Each step is timed until its layout is done. */
async function steps([result, plain]) {
  const timed = async (step) => {
    const start = performance.now();
    step();
    while (!document.querySelector(".scroll")) await new Promise((resolve) => setTimeout(resolve));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
  const data = { jsonrpc: "2.0", method: "ui/notifications/tool-result", params: JSON.parse(result) };
  const figures = { show: await timed(() => dispatchEvent(new MessageEvent("message", { data, source: parent }))) };
  if (!document.querySelector(".scroll").textContent.includes("/orders/7 ")) throw Error("The lines were not drawn.");
  const input = document.querySelector("input");
  const filterBy = (value) => () => Object.assign(input, { value }).dispatchEvent(new Event("input"));
  if (input)
    Object.assign(figures, {
      "first filter": await timed(filterBy("e")),
      "next filter": await timed(filterBy("error")),
    });
  const pre = Object.assign(document.createElement("pre"), { textContent: plain });
  figures["plain pre"] = await timed(() => document.body.append(pre));
  return { ...figures, ratio: figures.show / figures["plain pre"] };
}

const browser = await launch();
const medians = {};
for (const root of roots) {
  const rounds = [];
  for (let i = 0; i < ROUNDS; i++) {
    const { host, view } = await mount(undefined, browser);
    rounds.push(await view.evaluate(steps, [JSON.stringify(drawn(root)), texts.join("\n")]));
    await host.close();
  }
  const median = (key) =>
    Number(
      rounds
        .map((figures) => figures[key])
        .sort((a, b) => a - b)
        [ROUNDS >> 1].toFixed(2),
    );
  medians[root.kind] = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, median(key)]));
}
await browser.close();
console.table(medians);
