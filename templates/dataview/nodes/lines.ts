// Series over time. The legend has their last values, or those at the time that the user points at.

import { box, button, element, fill, isolated, keyed, span } from "../common/dom.js";
import type { Chart, Series, Unit } from "../common/drawing.js";
import { timeText } from "../common/format.js";
import { amountText, fractionOf, type Range, rangeOf, timeTicks, valueTicks } from "./axes.js";
import { textWidth } from "./columns.js";
import type { Place } from "./place.js";
import { inRoom } from "./room.js";
import { nearest, paceOf, pathsOf, type Scale } from "./series.js";
import { svg } from "./svg.js";

/** The counts of these share no factor, so twenty series differ without their colours. */
const HUES = [255, 55, 150, 325, 25, 200, 100];
const DASHES = ["none", "6 4", "1 4", "10 4 1 4", "14 5"];
const MARKS = ["M-3 0a3 3 0 1 0 0-.1z", "M-3-3h6v6h-6z", "M0-4l4 7h-8z", "M0-4l4 4-4 4-4-4z"];

/** In pixels: the room around the plot, that of the labels under it, and that of the caption and the page's edge. */
const MARGIN = 8;
const AXIS = 24;
const AROUND = 38;
/** The least height of a plot, and its usual one. */
const LOWEST = 100;
const USUAL = 220;
/** The least room of a time's label, and the size of labels beside that of text. */
const TICK = 62;
const SMALL = 0.87;

const lineOf = (series: Series, i: number, unit: Unit | undefined) => {
  const style = `--hue:${HUES[i % HUES.length]};--dashes:${DASHES[i % DASHES.length]}`;
  const drawMark = (): SVGElement => svg("path", { class: "mark", d: MARKS[i % MARKS.length] as string });
  const [path, dots, mark] = [svg("path", { class: "line" }), svg("path", { class: "dots" }), drawMark()];
  const group = svg("g", { style }, path, dots, mark);
  const swatch = svg(
    "svg",
    { style, viewBox: "-16 -8 32 16" },
    svg("path", { class: "line", d: "M-15 0h30" }),
    drawMark(),
  );
  const reading = span("reading");
  const name = series.name || `Series ${i + 1}`;
  const pick = (): void => {
    entry.ariaPressed = `${group.classList.toggle("picked")}`;
  };
  const entry = button(swatch, pick, { className: "repeats", ariaPressed: "false" });
  entry.append(isolated(name), " ", reading);
  const range = rangeOf(series.values);
  const extremes = range.map((value) => amountText(Number.isFinite(value) ? value : null, unit));
  const last = series.values.map((value) => value !== null).lastIndexOf(true);
  return { ...series, ...paceOf(series), name, range, extremes, last, group, path, dots, mark, entry, reading };
};

export const drawLines = ({ series, unit }: Chart & { kind: "lines" }, place: Place): HTMLElement => {
  const lines = series.map((each, i) => lineOf(each, i, unit));
  const drawn = lines.filter(({ last }) => last >= 0);
  if (drawn.length === 0) return box("state muted", "No data.");
  const times = Float64Array.from(new Set(series.flatMap((each) => each.times))).sort();
  const [start, end] = [times[0], times.at(-1)] as Range;
  const period: Range = start < end ? [start, end] : [start - 60_000, end + 60_000];
  const range = rangeOf(drawn.flatMap((line) => line.range));
  const isWhole = series.every(({ values }) => values.every((value) => Number.isInteger(value ?? 0)));
  const ticks = valueTicks(range, isWhole, unit);
  const scale = rangeOf([...range, ...ticks.map(({ at }) => at)]);
  const timeStyle = times.some((time) => time % 60_000) ? "medium" : "short";

  let [left, right, bottom] = [0, 0, 0];
  const x: Scale = (time) => left + fractionOf(time, period) * (right - left);
  const y: Scale = (value) => bottom - fractionOf(value, scale) * (bottom - MARGIN);

  const caption = box("muted caption");
  const cursor = svg("path", { class: "cursor" });
  /** Reads the values at one of the times, or else the last of each series. */
  const read = (index?: number): void => {
    const time = times[index ?? -1];
    const when = timeText(new Date(time ?? end).toISOString(), timeStyle);
    caption.textContent = time === undefined ? `Latest as of ${when}` : when;
    cursor.setAttribute("d", time === undefined ? "" : `M${x(time)} ${MARGIN}V${bottom}`);
    const readings = lines.map(({ name, times, values, usual, last, mark, reading }) => {
      const i = time === undefined ? last : nearest(times, time);
      const at = times[i] as number;
      const value = Math.abs(at - (time ?? at)) <= usual / 2 ? values[i] : null;
      mark.style.cssText = value == null ? "display:none" : `translate:${x(at)}px ${y(value)}px`;
      reading.title = `${value ?? ""}`;
      reading.textContent = amountText(value, unit);
      return `${name} ${value == null ? "no value" : reading.textContent}`;
    });
    slider.value = `${index ?? times.length - 1}`;
    slider.ariaValueText = `${caption.textContent}: ${readings.join(", ")}`;
  };

  // An unseen slider takes the keyboard and screen readers through every point.
  const follow = (): void => read(slider.valueAsNumber);
  const slider = element("input", { type: "range", max: `${times.length - 1}`, ariaLabel: "Time in the chart" });
  Object.assign(keyed(slider, place.key), { oninput: follow, onfocus: follow, onblur: () => read() });
  const summary = lines.map(({ name, extremes }) => `${name}, lowest ${extremes.join(", highest ")}`).join("; ");
  const picture = svg("svg", { role: "img", "aria-label": `Line chart: ${summary}` });
  const plot = box("plot", picture, slider);
  plot.onpointerdown = plot.onpointermove = ({ clientX }) => {
    const fraction = fractionOf(clientX - plot.getBoundingClientRect().left, [left, right]);
    read(nearest(times, start + fraction * (end - start)));
  };
  // A finger leaves when it is lifted, which is when the values can be seen.
  plot.onpointerleave = ({ pointerType }) => pointerType === "touch" || read();
  const legend = box("legend", ...lines.map(({ entry }, i) => keyed(entry, `${place.key} ${i}`)));

  const drawPlot = (width: number, height: number): void => {
    const widthOf = (label: string): number => textWidth(label) * SMALL;
    left = Math.max(...ticks.map(({ label }) => widthOf(label))) + MARGIN;
    [right, bottom] = [width - MARGIN, height - AXIS];
    const levels = ticks.flatMap(({ at, label }) => [
      svg("path", { class: at ? "grid" : "grid zero", d: `M${left} ${Math.round(y(at)) + 0.5}H${right}` }),
      svg("text", { x: left - MARGIN, y: y(at) + 4, "text-anchor": "end" }, label),
    ]);
    let taken = 0;
    const least = ((period[1] - period[0]) * TICK) / Math.max(right - left, TICK);
    const moments = timeTicks(period, least).flatMap(({ at, label }) => {
      const tick = svg("path", { class: "grid", d: `M${Math.round(x(at)) + 0.5} ${MARGIN}V${bottom + 4}` });
      const from = Math.max(0, Math.min(x(at) - widthOf(label) / 2, width - widthOf(label)));
      if (from < taken) return tick;
      taken = from + widthOf(label) + 4;
      return [tick, svg("text", { x: from, y: height - 6 }, label)];
    });
    for (const line of drawn) {
      const [path, dots] = pathsOf(line, line.longest, x, y);
      line.path.setAttribute("d", path);
      line.dots.setAttribute("d", dots);
    }
    picture.style.height = `${height}px`;
    fill(picture, ...levels, ...moments, cursor, ...drawn.map(({ group }) => group));
  };

  return inRoom(box("", plot, caption, legend), (width, height) => {
    // Values have room of their own, so that nothing moves as they change.
    const [, amount] = rangeOf(drawn.flatMap(({ extremes }) => extremes.map((text) => textWidth(`${text}.00`))));
    const [, name] = rangeOf(lines.map(({ name }) => textWidth(name)));
    const room = height - AROUND;
    legend.style.cssText = `--amount:${amount}px;--name:${name}px;max-height:${Math.max(room / 2, 2 * AXIS)}px`;
    const tallest = Math.min(room - legend.offsetHeight, width * 0.7, Math.max(USUAL, room / 2));
    drawPlot(width, Math.round(Math.max(LOWEST, tallest)));
    read();
  });
};
