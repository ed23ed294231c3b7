// Lists whose items are in time: series and logs.

import type { LogLine, Node, Series } from "../common/drawing.js";
import { instantOf } from "../common/format.js";
import { isContainer, isRecord, member } from "../common/json.js";
import { fieldsOf } from "./fields.js";
import { summaryOf } from "./summary.js";
import { timeOf } from "./value.js";

/** Gives what `read` makes of every item of a list, or undefined as soon as one does not fit. */
const everyItem = <Item>(list: unknown, read: (item: unknown) => Item | undefined): Item[] | undefined => {
  const items: Item[] = [];
  const fits = (item: unknown): unknown => {
    const made = read(item);
    return made && items.push(made);
  };
  return Array.isArray(list) && list.length > 0 && list.every(fits) ? items : undefined;
};

/** Prometheus writes its numbers as text. */
const NUMBER = /^([-+]?(Inf|[\d.]+(e[-+]?\d+)?)|NaN|null)$/;

const pointOf = (pair: unknown): { time: number; value: number | null } | undefined => {
  const [at, value, more] = Array.isArray(pair) ? pair : [];
  const time = more === undefined && NUMBER.test(`${value}`) && timeOf(at, true);
  return time
    ? { time: instantOf(time.value), value: Number.isFinite(Number(`${value}`)) ? Number(value) : null }
    : undefined;
};

const seriesOf = (list: unknown, name: string): Series | undefined => {
  const points = everyItem(list, pointOf)?.sort((a, b) => a.time - b.time);
  return points && { name, times: points.map(({ time }) => time), values: points.map(({ value }) => value) };
};

/** A record with one series in it, which the rest of it names. */
const namedSeries = (record: unknown): Series | undefined => {
  const entries = isRecord(record) ? Object.entries(record) : [];
  const [found, another] = entries.flatMap(([key, part]) => seriesOf(part, key) ?? []);
  if (!found || another) return undefined;
  const names = entries.flatMap(([key, part]) => (key === found.name ? [] : summaryOf(part, {}) || []));
  return { ...found, name: names.join(", ") || found.name };
};

const LINES = ["line", "message", "msg", "log"];
const LEVELS = ["level", "severity"];

/** Beside its time and its text, a line may have only a level and nested labels. */
const lineOf = (record: unknown): LogLine | undefined => {
  if (!isContainer(record)) return undefined;
  const line: Partial<LogLine> = {};
  for (const { key, format } of fieldsOf(Object.keys(record), {})) {
    const part = record[key];
    const time = !line.time && timeOf(part, format === "epoch");
    if (time) line.time = time.value;
    else if (LINES.includes(key) && typeof part === "string" && line.text === undefined) line.text = part;
    else if (LEVELS.includes(key)) line.level = `${part}`;
    else if (isContainer(part))
      line.level ??= LEVELS.map((level) => member(part, level) as string).find((level) => level);
    else return undefined;
  }
  return line.time && line.text !== undefined ? (line as LogLine) : undefined;
};

export const timedNode = (list: unknown): Node | undefined => {
  const single = seriesOf(list, "Value");
  const series = single ? [single] : everyItem(list, namedSeries);
  if (series) return { kind: "lines", series };
  const lines = everyItem(list, lineOf);
  return lines && { kind: "log", lines };
};
