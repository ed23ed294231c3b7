// Which fields a value has, in what order, and under what labels.

import type { Key, Shape } from "../common/layout.js";
import { layout } from "../common/layout.js";
import { memo } from "../common/memo.js";

const wordsOf = (key: string): string =>
  key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();

const verbatim = (key: string): string => (key.trim() ? key : `"${key}"`);

/** Turns created_at and createdAt into "Created at". A key that is no such name stays as it is. */
export const labelOf = (key: string): string =>
  /^[A-Z]?[a-z][a-zA-Z_]*$/.test(key)
    ? wordsOf(key).replace(/\b(u?id|ur[il]|ip)\b|^./g, (part) => part.toUpperCase())
    : verbatim(key);

const IDENTIFIER = /\b(\w?ids?|year|number|no|code|zip|port|version|phone|key|sku|serial|account)$|^id\b/;
const TIME = /\b(time|timestamp|ts|at|date|created|updated|start|end)$/;

/** The keys that may name a record, the likeliest first, and those that say how it is. */
const TITLES = ["title", "name", "login"];
const STATES = ["status", "state", "phase", "health", "severity", "conclusion"];

export type Field = Key & { label: string };

const guessed = (key: string): Field => ({
  key,
  label: labelOf(key),
  badge: STATES.includes(key.toLowerCase()),
  ...(IDENTIFIER.test(wordsOf(key)) && { format: "plain" }),
  ...(TIME.test(wordsOf(key)) && { format: "epoch" }),
});

/** Returns the fields to show for some keys: those of the Go type in its order, and then the others. */
export const fieldsOf = memo((keys: string[], shape: Shape): readonly Field[] => {
  // A map's keys are data, so nothing is read into them.
  if (shape.values) return keys.map((key) => ({ ...shape.values, key, label: verbatim(key) }));
  const typed = layout.records?.[shape.record ?? -1];
  const rest = new Set(keys);
  const take = (key: string): boolean => rest.delete(key);
  const tagged = typed?.find((key) => key.title && !key.hide)?.key;
  const visible = keys.filter((key) => !typed?.some((other) => other.key === key && other.hide));
  const title = tagged ?? TITLES.flatMap((name) => visible.filter((key) => key.toLowerCase() === name))[0];
  // The title leads, but a guess does not change the order of a struct.
  const leading = typed
    ? [tagged ?? [], typed.map(({ key }) => key)]
    : [title ?? ["id", "number"], "number", STATES, "id", TITLES];
  const ordered = [...leading.flat().filter(take), ...rest].filter((key) => visible.includes(key));
  return ordered.map((key) => ({
    ...guessed(key),
    ...typed?.find((other) => other.key === key),
    title: key === title,
  }));
});

/** The items of a list or a map are shown as its own field says, such as in its currency. */
export const itemShape = ({ items, values, format, badge }: Shape): Shape =>
  items || values ? { ...(format && { format }), ...(items ?? values) } : { ...(format && { format }), badge: !!badge };
