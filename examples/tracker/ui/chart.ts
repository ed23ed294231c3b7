import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { ChartIssuesOutput as Chart, View } from "../mcpapps/ts/tools.js";
import { byId, choices, element } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { STATUSES } from "./shared/labels.js";

type Bar = NonNullable<Chart["bars"]>[number];

const view = connectUI<View<"chart_issues">>({ name: "tracker-chart", version: "1.0.0" });

const by = choices<Chart["by"]>("by", { area: "By area", priority: "By priority" });
const statuses = Object.entries(STATUSES);

function load(): void {
  show(view.callTool("chart_issues", { by: by.value }).then(dataOf), render);
}

function render(chart: Chart): void {
  const bars = chart.bars ?? [];
  const longest = Math.max(1, ...bars.map((bar) => bar.total));
  const total = bars.reduce((sum, bar) => sum + bar.total, 0);
  by.value = chart.by;
  byId("bars", HTMLElement).replaceChildren(...bars.map((bar) => row(bar, longest)));
  say(`${total} issues in all`);
}

function row(bar: Bar, longest: number): HTMLElement {
  const segments = statuses.flatMap(([status, label]) => {
    const count = bar.counts[status];
    if (!count) return [];
    const segment = element("span", { className: status, role: "img", title: `${label}: ${count}` }, `${count}`);
    segment.style.width = `${(100 * count) / longest}%`;
    return segment;
  });
  return element(
    "li",
    { id: `bar-${bar.name}` },
    element("span", { className: "name" }, bar.name),
    element("div", { className: "bar" }, ...segments),
    element("strong", {}, `${bar.total}`),
  );
}

byId("legend", HTMLElement).append(
  ...statuses.map(([status, label]) => element("span", { className: `status ${status}` }, label)),
);
by.onchange = load;
byId("refresh", HTMLButtonElement).onclick = load;

view.onInput((input) => {
  by.value = input.by ?? "area";
});
view.onData(render);
view.onError(sayError);
