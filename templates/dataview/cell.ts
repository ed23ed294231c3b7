// A value on one line.

import { openLink } from "../ts/requests.js";
import { box, type Child, element, muted } from "./dom.js";
import { fieldsOf, isContainer, itemShape, labelOf } from "./fields.js";
import { format, isNothing, NOTHING, parseTime } from "./format.js";
import { request } from "./host.js";
import type { Field, Shape } from "./layout.js";
import { say } from "./page.js";

/** Calls `visit` with each single value inside another, but for hidden fields, until it returns true. */
export const someValue = (value: unknown, shape: Shape, visit: (value: unknown, shape: Shape) => unknown): boolean => {
  if (!isContainer(value)) return !isNothing(value) && !!visit(value, shape);
  if (Array.isArray(value)) return value.some((item) => someValue(item, itemShape(shape), visit));
  return fieldsOf(Object.keys(value), shape).some((field) => someValue(value[field.key], field, visit));
};

/** The most characters of a value that a row shows. The rest are in its details. */
export const LINE = 60;

/** What is nested reads as the first values in it, and a list of records as its length. */
export const lineOf = (value: unknown, shape: Shape): string => {
  if (Array.isArray(value) && isContainer(value[1])) return `${value.length} items`;
  let text = "";
  someValue(value, shape, (part, partShape) => {
    text += (text && ", ") + format(part, partShape);
    return text.length > LINE;
  });
  return text.length > LINE ? `${text.slice(0, LINE).replace(/\p{Cs}$/u, "")}…` : text || NOTHING;
};

/** Shows a value as `text`, with the element that its kind calls for. */
export const inline = (value: unknown, shape: Shape, text: string): Node | string => {
  if (text === NOTHING) return muted(text);
  if (typeof value === "string" && /^https?:\/\/\S+$/i.test(value)) {
    const onclick = (event: Event): void => {
      event.preventDefault();
      openLink(request, value).catch(() => say(`The host did not open ${value}`, true));
    };
    return element("a", { href: value, onclick }, text);
  }
  if (parseTime(value)) return element("time", { title: value as string }, text);
  return shape.badge ? element("span", { className: "badge" }, text) : text;
};

export const pair = (field: Field, value: Child): HTMLElement =>
  box("", element("dt", { title: field.key }, labelOf(field)), element("dd", {}, value));
