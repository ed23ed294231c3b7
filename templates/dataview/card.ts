// Lays out any value: as a table, as a card, or as itself.

import { actionsFor } from "./actions.js";
import { inline, LINE, lineOf, pair } from "./cell.js";
import { box, type Child, element, muted } from "./dom.js";
import { type Container, fieldsOf, isContainer, itemShape, labelOf } from "./fields.js";
import { format } from "./format.js";
import type { Shape } from "./layout.js";
import { table } from "./table.js";

const MOST_ITEMS = 12;
const MOST_FIELDS = 60;
const LONG_TEXT = 500;

const isRecord = (value: unknown): value is Container => isContainer(value) && !Array.isArray(value);

/** A map is a list too, if its values are records of one kind or if it has too many keys for a card. */
const isTable = (value: unknown, shape: Shape): boolean => {
  if (!isContainer(value) || shape.record !== undefined) return false;
  const values = Object.values(value);
  if (Array.isArray(value)) return values.length > MOST_ITEMS || values.some(isContainer);
  const [first, ...others] = values;
  const keys = isRecord(first) ? Object.keys(first) : [];
  const isAlike = (other: unknown): boolean =>
    isRecord(other) && 2 * keys.filter((key) => Object.hasOwn(other, key)).length > keys.length;
  return values.length > MOST_FIELDS || (others.length > 0 && others.every(isAlike));
};

/** Finds a list inside its wrappers. */
const holdsTable = (value: unknown, shape: Shape, depth: number): boolean =>
  isTable(value, shape) ||
  (depth > 0 && isRecord(value) && Object.values(value).some((part) => holdsTable(part, {}, depth - 1)));

/** What is inside is laid out only when it opens, so depth costs nothing. */
const folded = (label: string, line: string, content: () => Node): HTMLElement => {
  const details = element("details", {}, element("summary", {}, label, " ", muted(line)));
  details.addEventListener("toggle", () => details.append(box("nested", content())), { once: true });
  return details;
};

const card = (record: Container, shape: Shape, path: string[], shown?: Set<string>): Node => {
  const facts = element("dl", {});
  const parts: Node[] = [];
  const sections: Element[] = [];
  const isTop = !shown && path.length < 3;
  let heading: Child;
  for (const field of fieldsOf(Object.keys(record), shape)) {
    if (shown?.has(field.key)) continue;
    const value = record[field.key];
    const content = (): Node => draw(value, field, [...path, field.key]);
    const size = isContainer(value) ? Object.keys(value).length : 0;
    if (isTop && holdsTable(value, field, 2 - path.length)) {
      sections.push(element("section", {}, element("h2", {}, labelOf(field)), content()));
    } else if (
      size ? isRecord(value) || isTable(value, field) : typeof value === "string" && value.length > LONG_TEXT
    ) {
      parts.push(folded(labelOf(field), lineOf(value, field), content));
    } else if (field.title && !heading && !shown && value && !isContainer(value) && `${value}`.length < 3 * LINE) {
      heading = element("h2", { className: "title" }, content());
    } else {
      facts.append(pair(field, content()));
    }
  }
  // A wrapper makes room for its list.
  if (sections.length === 1 && !heading && facts.childElementCount < 5) {
    facts.className = "brief";
    sections[0]?.firstElementChild?.classList.add("unseen");
  }
  const actions = shown ? undefined : actionsFor(record, shape.record ?? -1);
  return box("card", heading, facts.firstChild && facts, ...parts, ...sections, actions?.buttons, actions?.panel);
};

/** `shown` has the keys that a row of a table has shown already. */
export const draw = (value: unknown, shape: Shape, path: string[], shown?: Set<string>): Node => {
  if (!isContainer(value)) return box("text", inline(value, shape, format(value, shape)));
  if (Object.keys(value).length === 0) return muted("None");
  if (isTable(value, shape)) return table(value, itemShape(shape), path);
  if (!Array.isArray(value)) return card(value, shape, path, shown);
  const items = value.map((item) => element("li", {}, draw(item, itemShape(shape), path)));
  return element("ul", { className: "items" }, ...items);
};
