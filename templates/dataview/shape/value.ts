// What a single value of JSON is taken for, and how anything else reads on one line.

import type { Node, Value } from "../drawing.js";
import { isContainer } from "../json.js";
import type { Shape } from "../layout.js";
import { textOf } from "../nodes/format.js";
import { ZERO_TIME } from "../nodes/typing.js";
import { isWebURL } from "../nodes/value.js";
import { fieldsOf, itemShape } from "./fields.js";

const ISO_TIME = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;

const timeOf = (text: string): Value | undefined => {
  const [, date, day, clock] = ISO_TIME.exec(text) ?? [];
  // Some browsers would take 30 February for a day in March.
  if (!date || (Number(day) > 28 && new Date(date).getUTCDate() !== Number(day))) return undefined;
  return clock ? { kind: "time", value: `${date}T${clock}` } : { kind: "date", value: date };
};

export const isNothing = (value: unknown): boolean => value == null || value === "" || value === ZERO_TIME;

export const scalarOf = (value: unknown, shape: Shape): Value => {
  if (isNothing(value)) return null;
  const text = typeof value === "boolean" ? (value ? "Yes" : "No") : `${value}`;
  if (shape.badge) return { kind: "badge", text };
  if (shape.currency && !Number.isNaN(Number(text))) return { kind: "money", value: text, currency: shape.currency };
  if (typeof value === "string") return timeOf(value) ?? (isWebURL(value) ? { kind: "link", text, url: value } : text);
  if (typeof value === "boolean" || shape.format === "plain") return text;
  if (shape.format === "duration") return { kind: "duration", value: Number(value) / 1e9 };
  return typeof value === "number" ? { kind: "number", value, isUnrounded: true } : text;
};

/** Calls `visit` with each single value inside another, but for hidden fields, until it returns true. */
export const someValue = (value: unknown, shape: Shape, visit: (value: Node) => unknown): boolean => {
  if (!isContainer(value)) return !isNothing(value) && !!visit(scalarOf(value, shape));
  if (Array.isArray(value)) return value.some((item) => someValue(item, itemShape(shape), visit));
  return fieldsOf(Object.keys(value), shape).some((field) => someValue(value[field.key], field, visit));
};

/** The most characters of a summary. */
const LINE = 60;

/** What is nested reads as the first values in it, and a list of records as its length. */
export const summaryOf = (value: unknown, shape: Shape): string => {
  if (Array.isArray(value) && isContainer(value[1])) return `${value.length} items`;
  let text = "";
  someValue(value, shape, (part) => {
    text += (text && ", ") + textOf(part);
    return text.length > LINE;
  });
  return text.length > LINE ? `${text.slice(0, LINE).replace(/\p{Cs}$/u, "")}…` : text;
};
