// Lays out any value by its shape and its tags: as a table, as a record, or as itself.

import type { Field, Members, Node } from "../common/drawing.js";
import { indented, isContainer, isRecord } from "../common/json.js";
import { layout, type Shape } from "../common/layout.js";
import { buttonsOf } from "./actions.js";
import { fieldsOf, itemShape } from "./fields.js";
import { tableOf } from "./list.js";
import { lifted, summaryOf } from "./summary.js";
import { timedNode } from "./timed.js";
import { scalarOf, textNode } from "./value.js";

const MOST_ITEMS = 12;
const MOST_FIELDS = 60;
const LONG_TEXT = 500;
const LONG_TITLE = 180;
/** How many wrappers a list may be in, and still show at once. */
const WRAPPERS = 2;

/** A map is a list too, if its values are records of one kind or if it has too many keys for a record. */
const isTable = (value: unknown, shape: Shape): boolean => {
  if (!isContainer(value) || shape.record !== undefined) return false;
  if (Array.isArray(value)) return value.length > MOST_ITEMS || value.some(isContainer);
  const [first, ...others] = Object.values(value);
  const keys = isRecord(first) ? Object.keys(first) : [];
  const isAlike = (other: unknown): boolean =>
    isRecord(other) && 2 * keys.filter((key) => Object.hasOwn(other, key)).length > keys.length;
  return others.length >= MOST_FIELDS || (others.length > 0 && others.every(isAlike));
};

/** Finds a list inside its wrappers. */
const holdsTable = (value: unknown, shape: Shape, depth: number): boolean =>
  isTable(value, shape) ||
  (depth > 0 &&
    isRecord(value) &&
    fieldsOf(Object.keys(value), shape).some((field) => holdsTable(value[field.key], field, depth - 1)));

/** `shown` has the keys that a row of a table has shown already. */
const recordOf = (record: Members, shape: Shape, depth: number, shown?: Set<string>): Node => {
  const fields: Field[] = [];
  const folds: Node[] = [];
  const sections: { kind: "section"; title: string; children: Node[] }[] = [];
  let title: Node = null;
  for (const field of fieldsOf(Object.keys(record), shape)) {
    if (shown?.has(field.key)) continue;
    const { label } = field;
    const value = record[field.key];
    const content = (): Node => nodeOf(value, field, depth + 1);
    const isNested = isContainer(value) && Object.keys(value).length > 0 && (isRecord(value) || isTable(value, field));
    if (depth <= WRAPPERS && holdsTable(value, field, WRAPPERS - depth)) {
      sections.push({ kind: "section", title: label, children: [content()] });
    } else if (isNested || (typeof value === "string" && value.length > LONG_TEXT)) {
      folds.push({ kind: "fold", label, summary: summaryOf(value, field), content });
    } else if (field.title && !shown && value && !isContainer(value) && `${value}`.length < LONG_TITLE) {
      title = content();
    } else {
      fields.push({ label, value: content() });
    }
  }
  // A wrapper makes room for its list.
  const isBrief = sections.length === 1 && !title && fields.length < 5;
  const buttons = shown ? [] : buttonsOf(record, shape.record ?? -1);
  const lists = isBrief ? sections.flatMap(({ children }) => children) : sections;
  const kept = isBrief ? fields.filter(({ value }) => value !== null) : fields;
  return { kind: "stack", children: [{ kind: "record", title, fields: kept, buttons, isBrief }, ...folds, ...lists] };
};

const nodeOf = (value: unknown, shape: Shape, depth: number, shown?: Set<string>): Node => {
  if (typeof value === "string" && (value.includes("\n") || value.length > LONG_TEXT)) return textNode(value);
  if (!isContainer(value)) return scalarOf(value, shape);
  if (Object.keys(value).length === 0 && shape.record === undefined) return null;
  const inner = itemShape(shape);
  if (isTable(value, shape) && !shown) {
    const timed = inner.record === undefined && timedNode(value);
    return timed || tableOf(value, inner, (row, keys) => nodeOf(row, inner, WRAPPERS + 1, keys));
  }
  if (!Array.isArray(value) || shown) return recordOf(lifted(value, shape) as Members, shape, depth, shown);
  return { kind: "list", items: value.map((item) => scalarOf(item, inner)) };
};

/** What has no Go type is laid out by guesses, so it comes with the data itself. */
export const layOut = (data: unknown, shape: Shape = {}): Node => {
  const node = nodeOf(data, shape, 0);
  if (!isContainer(data) || layout.records?.length) return node;
  const raw: Node = {
    kind: "fold",
    label: "JSON",
    summary: "",
    content: () => ({ kind: "code", text: indented(data) }),
  };
  return { kind: "stack", children: [node, raw] };
};
