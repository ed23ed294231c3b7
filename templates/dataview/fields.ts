// Which fields a value has, in what order, and under what labels.

import type { Field, Shape } from "./layout.js";
import { layout } from "./layout.js";
import { memo } from "./memo.js";

export type Container = { [key: string]: unknown };

export const isContainer = (value: unknown): value is Container => !!value && typeof value === "object";

/** Ignores what every object inherits, since a key may be "constructor". */
export const member = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;

const wordsOf = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();

/** Turns created_at and createdAt into "Created at". A key that is no such name stays as it is. */
export const labelOf = ({ key, label }: Field): string =>
  label ??
  (/^[A-Z]?[a-z][a-zA-Z_]*$/.test(key)
    ? wordsOf(key).replace(/\b(u?id|ur[il]|ip)\b|^./g, (part) => part.toUpperCase())
    : key.trim() || `"${key}"`);

const IDENTIFIER = /\b(\w?ids?|year|number|no|code|zip|port|version|phone|key|sku|serial|account)$|^id\b/;

/** The keys that lead a record which has no Go type, in this order. */
const LEADING = ["id", "number", "title", "name", "status", "state"];

const guessField = (key: string): Field => ({ key, ...(IDENTIFIER.test(wordsOf(key)) && { format: "plain" }) });

/** Returns the fields to show for some keys: those of the Go type in its order, and then the others. */
export const fieldsOf = memo((keys: string[], shape: Shape): readonly Field[] => {
  const typed = layout.records?.[shape.record ?? -1];
  const rest = new Set(keys);
  const take = (key: string): boolean => rest.delete(key);
  const title = rest.has("title") ? "title" : "name";
  const first: Field[] =
    typed?.filter(({ key, hide }) => take(key) && !hide) ??
    LEADING.filter(take).map((key) => ({ key, title: key === title, badge: key.startsWith("stat") }));
  return [...first, ...[...rest].map((key) => ({ ...shape.values, key }))].map((field) => ({
    ...guessField(field.key),
    ...field,
  }));
});

/** The items of a list are shown as the list's own field says, such as in its currency. */
export const itemShape = ({ record: _, items, values, ...own }: Shape): Shape => ({ ...own, ...(items ?? values) });
