// Bars from zero, each between its label and its value, in pages that keep to the host's height.

import { box, button, element, fill, keyed } from "../dom.js";
import type { Chart, Unit } from "../drawing.js";
import { roomHeight } from "../host.js";
import { amountText, fractionOf, rangeOf } from "./axes.js";
import { followFont, textWidth } from "./columns.js";
import { NOTHING, numberText } from "./format.js";
import { pageAround } from "./order.js";
import { fitted, type Place } from "./place.js";
import { drawBar } from "./svg.js";

/** In pixels: the height of a row whose label has one line, or two, and that of the pager and the page's edge. */
const ROW = 24;
const TALL_ROW = 44;
const AROUND = 46;
const FEWEST_ON_A_PAGE = 3;
/** The most of the width that labels take, and how many of them are measured. */
const LABELS = 0.45;
const SAMPLE = 1000;

export const drawBars = (
  bars: (Chart & { kind: "bars" })["bars"],
  unit: Unit | undefined,
  place: Place,
): HTMLElement => {
  if (bars.length === 0) return box("state muted", "No data.");
  const range = rangeOf([0, ...bars.map(({ value }) => value)]);
  const rows = element("dl", { className: "bars" });
  const count = element("span", { className: "muted", role: "status" });
  let page = { first: 0, end: 0 };
  let size = 0;

  const show = (index: number): void => {
    page = pageAround(index, bars.length, size);
    const drawn = bars.slice(page.first, page.end).flatMap(({ label, value }) => {
      const bar = drawBar("", fractionOf(0, range), fractionOf(value ?? 0, range));
      const amount = element("span", { className: "amount", title: `${value ?? ""}` }, amountText(value, unit));
      return [element("dt", { dir: "auto", title: label }, label || NOTHING), element("dd", {}, bar, amount)];
    });
    fill(rows, ...drawn);
    count.textContent = `${numberText(page.first + 1)}–${numberText(page.end)} of ${numberText(bars.length)}`;
    previous.hidden = next.hidden = count.hidden = page.end - page.first === bars.length;
    previous.ariaDisabled = `${page.first === 0}`;
    next.ariaDisabled = `${page.end >= bars.length}`;
  };
  const turn = (name: string, to: () => number): HTMLElement => {
    const className = `icon repeats ${name.toLowerCase()}`;
    return keyed(
      button("", () => show(to()), { className, ariaLabel: name }),
      `${place.key} ${name}`,
    );
  };
  const [previous, next] = [turn("Previous", () => page.first - 1), turn("Next", () => page.end)];

  let drawnFor = "";
  const chart = box("", box("bar tools", box("bar pager", count, previous, next)), rows);
  return fitted(chart, () => {
    if (drawnFor === `${chart.clientWidth} ${roomHeight()}`) return;
    drawnFor = `${chart.clientWidth} ${roomHeight()}`;
    const room = roomHeight() - Math.min(chart.getBoundingClientRect().top + scrollY, roomHeight() / 3) - AROUND;
    followFont();
    const wraps = bars.slice(0, SAMPLE).some(({ label }) => textWidth(label) > chart.clientWidth * LABELS);
    rows.classList.toggle("wraps", wraps);
    size = Math.max(FEWEST_ON_A_PAGE, Math.floor(room / (wraps ? TALL_ROW : ROW)));
    show(page.first);
  });
};
