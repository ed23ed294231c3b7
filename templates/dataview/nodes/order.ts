// Which rows of a table show, and in what order.

import type { Node, Row } from "../drawing.js";
import { lazy } from "../memo.js";
import { instantOf, textOf } from "./format.js";

type SortKey = number | string | undefined;

const sortKey = (node: Node | undefined): SortKey => {
  if (!node || typeof node === "string" || !("value" in node)) return textOf(node) || undefined;
  return node.kind === "time" || node.kind === "date" ? instantOf(node.value) : Number(node.value);
};

const DECIMAL = /^-?\d{1,15}(\.\d+)?$/;

/** Text sorts as numbers only if all of it can, so that 1.10 comes after 1.9 where there is a 1.9.1. */
const keysOf = (cells: (Node | undefined)[]): SortKey[] => {
  const keys = cells.map(sortKey);
  const isNumeric = keys.every((key) => typeof key !== "string" || DECIMAL.test(key));
  return isNumeric ? keys.map((key) => (key === undefined ? key : Number(key))) : keys;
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
export const selector = (rows: Row[]): ((filter: string, column: number, direction: number) => number[]) => {
  const texts = lazy(() => rows.map((row) => `${row.cells.map(wordsOf).join(" ")} ${row.words ?? ""}`.toLowerCase()));
  let sortedBy = "";
  let order = [...rows.keys()];
  return (filter, column, direction) => {
    if (sortedBy !== `${column} ${direction}`) {
      sortedBy = `${column} ${direction}`;
      order = [...rows.keys()];
      const keys = column < 0 ? undefined : keysOf(rows.map(({ cells }) => cells[column]));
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
