// How a record or a list reads on one line.

import type { Members, Node } from "../common/drawing.js";
import { cut, isNothing, textOf } from "../common/format.js";
import { isContainer, member } from "../common/json.js";
import type { Shape } from "../common/layout.js";
import { fieldsOf, itemShape } from "./fields.js";
import { scalarOf } from "./value.js";

/** A record with no Go type may have its name and its state one level down, as a Kubernetes object does. */
export const lifted = (value: unknown, shape: Shape): unknown => {
  const { name, namespace } = Object(member(value, "metadata"));
  const { phase, state } = Object(member(value, "status"));
  if (shape.record !== undefined || shape.values || !(name || phase || state)) return value;
  const found = Object.entries({ name, phase, state, namespace }).filter(([, part]) => typeof part === "string");
  return { ...Object.fromEntries(found), ...(value as Members) };
};

/** Calls `visit` with each single value inside another, but for hidden fields. */
export const eachValue = (value: unknown, shape: Shape, visit: (value: Node) => unknown): void => {
  if (!isContainer(value)) visit(scalarOf(value, shape));
  else if (Array.isArray(value)) for (const item of value) eachValue(item, itemShape(shape), visit);
  else for (const field of fieldsOf(Object.keys(value), shape)) eachValue(value[field.key], field, visit);
};

const nameOf = (value: unknown, shape: Shape): string => {
  if (!isContainer(value)) return textOf(scalarOf(value, shape));
  const record = lifted(value, shape) as Members;
  const title = !Array.isArray(value) && fieldsOf(Object.keys(record), shape).find((field) => field.title);
  return title && !isContainer(record[title.key]) ? nameOf(record[title.key], title) : "";
};

/** The most characters of a summary, and the most parts that can fit in them. */
const LINE = 80;
const PARTS = 20;

const partsOf = (value: Members, shape: Shape): string[] => {
  if (Array.isArray(value)) {
    const names = value.slice(0, PARTS).map((item) => nameOf(item, itemShape(shape)));
    return names.every((name) => name) ? names : [value.length === 1 ? "1 item" : `${value.length} items`];
  }
  return fieldsOf(Object.keys(value).slice(0, PARTS), shape)
    .filter(({ key }) => !isNothing(value[key]))
    .map((field) => `${field.label}: ${nameOf(value[field.key], field) || "…"}`);
};

/** A record reads as its name, and a list as the names in it. Any other value comes with its label. */
export const summaryOf = (value: unknown, shape: Shape): string => {
  return cut(nameOf(value, shape) || (isContainer(value) ? partsOf(value, shape).join(", ") : ""), LINE);
};
