// A log: whole lines, under the day that they belong to.

import { box, element } from "../common/dom.js";
import type { LogLine } from "../common/drawing.js";
import { timeText } from "../common/format.js";
import { lazy } from "../common/memo.js";
import { paged, scrolled } from "./long.js";
import { selector } from "./order.js";
import type { Place } from "./place.js";

const LINES_ON_A_PAGE = 200;

const toneOf = (level: string): string =>
  /^(err|fatal|crit|panic|alert|emerg|severe)/i.test(level) ? "bad" : /^warn/i.test(level) ? "warning" : "";

const clockOf = (time: string): string => time && timeText(time, "medium", true);

const drawLine = ({ time = "", level = "", text }: LogLine): HTMLElement =>
  element(
    "tr",
    { className: toneOf(level) },
    element("td", { className: "muted", title: time }, clockOf(time)),
    element("td", { className: "level" }, level),
    element("td", {}, text),
  );

const drawDays = (lines: LogLine[]): HTMLElement[] => {
  const days: { name: string; lines: LogLine[] }[] = [];
  for (const line of lines) {
    const last = days.at(-1);
    const name = line.time ? timeText(line.time) : (last?.name ?? "");
    if (name === last?.name) last.lines.push(line);
    else days.push({ name, lines: [line] });
  }
  return days.map(({ name, lines }) =>
    element("table", {}, name && element("caption", {}, name), element("tbody", {}, ...lines.map(drawLine))),
  );
};

export const drawLog = (lines: LogLine[], place: Place): HTMLElement => {
  const select = lazy(() =>
    selector(lines.map(({ time = "", level = "", text }) => ({ cells: [clockOf(time), level, text] }))),
  );
  const drawPage = (page: LogLine[], key: string): HTMLElement =>
    page.length > 0
      ? scrolled(key, "log mono", "Log", ...drawDays(page))
      : box("state muted", lines.length > 0 ? "Nothing matches the filter." : "Nothing to show.");
  const find = (filter: string): LogLine[] => select()(filter, -1, 1).map((index) => lines[index] as LogLine);
  return paged(place, lines, LINES_ON_A_PAGE, drawPage, find);
};
