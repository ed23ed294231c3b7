// JSON whose integers a browser would round.

import type { Members } from "./drawing.js";

export const isContainer = (value: unknown): value is Members => !!value && typeof value === "object";

export const isRecord = (value: unknown): value is Members => isContainer(value) && !Array.isArray(value);

/** Ignores what every object inherits, since a key may be "constructor". */
export const member = (value: unknown, key: string): unknown =>
  isContainer(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/** Returns a copy with `part` at the path. Undefined leaves the key out. */
export const withMember = (value: unknown, [key = "", ...rest]: string[], part: unknown): Members => {
  const inner = member(value, key);
  const next = rest.length > 0 && (part !== undefined || isContainer(inner)) ? withMember(inner, rest, part) : part;
  return { ...(value as Members), [key]: rest.length > 0 ? (next ?? inner) : next };
};

export const mayBeRounded = (value: unknown): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

/** Keeps each long integer as a bigint, where the browser shows the source. */
export const parseExactly = (text: string): unknown =>
  /\d{16}/.test(text)
    ? JSON.parse(text, (_key, value, { source = "" }: { source?: string } = {}) =>
        mayBeRounded(value) && /^-?\d+$/.test(source) ? BigInt(source) : value,
      )
    : JSON.parse(text);

/** A bigint can only have come from a browser that also has rawJSON. */
export const indented = (value: unknown): string =>
  JSON.stringify(value, (_key, part) => (typeof part === "bigint" ? Object(JSON).rawJSON(`${part}`) : part), 2);

export const TOO_LARGE = "A number is too large to be sent exactly.";

/** Returns undefined if a number in it may have been rounded, or would be: a tool would then act on something else. */
export const exactText = (value: unknown): string | undefined => {
  let isExact = true;
  const text = JSON.stringify(value, (_key, part) => {
    if (typeof part === "bigint" ? `${Number(part)}` !== `${part}` : mayBeRounded(part)) isExact = false;
    return typeof part === "bigint" ? Number(part) : part;
  });
  return isExact ? text : undefined;
};

/** A short name for a text, which does not give the text away. It is FNV-1a. */
export const hashOf = (text: string): string => {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
};
