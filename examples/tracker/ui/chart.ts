import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { ChartIssuesOutput as Chart, View } from "../mcpapps/ts/tools.js";
import { byId, choices, element } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { STATUSES } from "./shared/labels.js";

type Bar = NonNullable<Chart["bars"]>[number];

const view = connectUI<View<"chart_issues">>({ name: "tracker-chart", version: "1.0.0" });

const by = choices<Chart["by"]>("by", { area: "By area", priority: "By priority" });
const statuses = Object.entries(STATUSES);

/** The grouping that opened the view. The user's choice is saved under it, so it outranks no other call's. */
let opener: Chart["by"] | undefined;
let hasBars = false;

function load(): void {
  show(view.callTool("chart_issues", { by: by.value }).then(dataOf), render);
}

/** Starts from a grouping, and reads the chart, since the result that a host pushes may be hours old. */
function open(grouping: Chart["by"]): void {
  if (opener) return;
  opener = grouping;
  by.value = view.viewState<Record<string, Chart["by"]>>()[opener] ?? opener;
  load();
}

function render(chart: Chart): void {
  hasBars = true;
  const bars = chart.bars ?? [];
  const longest = Math.max(1, ...bars.map((bar) => bar.total));
  const total = bars.reduce((sum, bar) => sum + bar.total, 0);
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
by.onchange = () => {
  if (opener) view.setViewState({ [opener]: by.value });
  load();
};
byId("refresh", HTMLButtonElement).onclick = load;

view.onInput((input) => open(input.by ?? "area"));
view.onData((chart) => {
  open(chart.by);
  if (!hasBars && chart.by === by.value) render(chart); // until the newer one arrives
});
view.onError(sayError);
