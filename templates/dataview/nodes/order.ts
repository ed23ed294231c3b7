// Which rows of a table show, and in what order.

import type { Node, Row } from "../common/drawing.js";
import { instantOf, textOf } from "../common/format.js";
import { lazy } from "../common/memo.js";

type SortKey = number | string | undefined;

const sortKey = (node: Node | undefined): SortKey => {
  if (!node || typeof node === "string" || !("value" in node)) return textOf(node) || undefined;
  return node.kind === "time" || node.kind === "date" ? instantOf(node.value) : Number(node.value);
};

const powers = (base: number, prefixes: string, suffix = ""): [string, number][] =>
  [...prefixes].map((prefix, i) => [prefix + suffix, base ** (i + 1)]);

/** A column's amounts are all in one of these, which tells a minute from a thousandth. */
const UNITS = [
  new Map(Object.entries({ ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 })),
  new Map([
    ...powers(1000, "KMGTP"),
    ...powers(1024, "KMGTP", "i"),
    ...Object.entries({ "": 1, "%": 1, m: 1e-3, k: 1e3 }),
  ]),
];

/** Reads such as "1.5", "512 MiB" and "1h30m". It gives NaN for any other text. */
const amountOf = (text: string, units: Map<string, number>): number => {
  if (!/^-?(\d{1,15}(\.\d+)? ?([a-zµ%]+ ?|$))+$/i.test(text)) return Number.NaN;
  const parts = [...text.matchAll(/([\d.]+) ?([^\d\sB]*)/g)];
  const sum = parts.reduce((sum, [, digits, unit = ""]) => sum + Number(digits) * (units.get(unit) ?? Number.NaN), 0);
  return text.startsWith("-") ? -sum : sum;
};

/** Text sorts as amounts only if all of it can, and never under a label that says that 1.10 comes after 1.9. */
const keysOf = (cells: (Node | undefined)[], label: string): SortKey[] => {
  const keys = cells.map(sortKey);
  const reads = (units: Map<string, number>): boolean =>
    keys.every((key) => typeof key !== "string" || !Number.isNaN(amountOf(key, units)));
  const units = !/version|release/i.test(label) && UNITS.find(reads);
  return units ? keys.map((key) => (typeof key === "string" ? amountOf(key, units) : key)) : keys;
};

const collator = new Intl.Collator(undefined, { numeric: true });

/** Numbers and times come before text. What is missing comes last, in either direction. */
const compare = (a: SortKey, b: SortKey, direction: number): number => {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  if (typeof a === "string") return direction * (typeof b === "string" ? collator.compare(a, b) : 1);
  return direction * (typeof b === "string" ? -1 : a - b);
};

/** A value is found as it reads and as it came. */
const wordsOf = (node: Node): string =>
  node && typeof node === "object" && "value" in node ? `${textOf(node)} ${node.value}` : textOf(node);

/** Returns the way to choose among some rows, which gives their indexes. It keeps what is costly to work out. */
export const selector = (
  rows: Row[],
  columns: string[] = [],
): ((filter: string, column: number, direction: number) => number[]) => {
  const texts = lazy(() => rows.map((row) => `${row.cells.map(wordsOf).join(" ")} ${row.words ?? ""}`.toLowerCase()));
  let sortedBy = "";
  let order = [...rows.keys()];
  return (filter, column, direction) => {
    if (sortedBy !== `${column} ${direction}`) {
      sortedBy = `${column} ${direction}`;
      order = [...rows.keys()];
      const keys =
        column < 0
          ? undefined
          : keysOf(
              rows.map(({ cells }) => cells[column]),
              columns[column] ?? "",
            );
      if (keys) order.sort((a, b) => compare(keys[a], keys[b], direction));
    }
    const words = filter.toLowerCase().split(/\s+/);
    return filter ? order.filter((index) => words.every((word) => texts()[index]?.includes(word))) : order;
  };
};

/** The rows of the page that has the row at `index`. The page before gives up a row rather than leave the last alone. */
export const pageAround = (index: number, count: number, size: number): { first: number; end: number } => {
  const boundary = (at: number): number => (at > 0 && at === count - 1 ? at - 1 : Math.min(at, count));
  const row = Math.max(0, Math.min(index, count - 1));
  const page = Math.floor(row / size);
  const start = (row >= boundary((page + 1) * size) && count > 0 ? page + 1 : page) * size;
  return { first: boundary(start), end: boundary(start + size) };
};
