// Bars from zero, each between its label and its value, in pages that keep to the host's height.

import { box, element, fill } from "../common/dom.js";
import type { Chart } from "../common/drawing.js";
import { amountText, fractionOf, rangeOf } from "./axes.js";
import { textWidth } from "./columns.js";
import { pagerOf } from "./pager.js";
import type { Place } from "./place.js";
import { inRoom } from "./room.js";
import { drawBar } from "./svg.js";
import { drawValue } from "./value.js";

/** In pixels: the height of a line, and that of the pager and the page's edge. */
const LINE = 24;
const AROUND = 46;
const FEWEST_ON_A_PAGE = 3;
/** How many labels are measured. */
const SAMPLE = 1000;

export const drawBars = ({ bars, unit }: Chart & { kind: "bars" }, place: Place): HTMLElement => {
  if (bars.length === 0) return box("state muted", "No data.");
  const range = rangeOf([0, ...bars.map(({ value }) => value)]);
  const rows = element("dl", { className: "bars" });
  let size = 0;
  const drawRows = (): void => {
    const drawn = turn(bars, size).flatMap(({ label, value }) => {
      const bar = drawBar("", fractionOf(0, range), fractionOf(value ?? 0, range));
      const amount = element("span", { className: "amount", title: `${value ?? ""}` }, amountText(value, unit));
      return [element("dt", {}, drawValue(label)), element("dd", {}, bar, amount)];
    });
    fill(rows, ...drawn);
  };
  const { controls, turn } = pagerOf(place, bars.length, drawRows);
  return inRoom(box("", box("bar tools", box("bar pager", ...controls)), rows), (width, height) => {
    // Long labels stand above their bars.
    const [, widest] = rangeOf(bars.slice(0, SAMPLE).map(({ label }) => textWidth(label)));
    const isStacked = rows.classList.toggle("stacked", widest > width * 0.45);
    // Breaks between words may nearly double a label's lines, and its bar takes one more.
    const lines = isStacked ? 2 * Math.ceil(widest / width) : 1;
    size = Math.max(FEWEST_ON_A_PAGE, Math.floor((height - AROUND) / LINE / lines));
    drawRows();
  });
};
