// The digits of integers that JSON.parse rounds, where the browser shows the source.

/** By the object or the list that holds each, and its key there. */
const sources = new WeakMap<object, Map<string, string>>();

function keep(this: object, key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  if (/^-?\d+$/.test(source) && !Number.isSafeInteger(value)) {
    sources.set(this, (sources.get(this) ?? new Map<string, string>()).set(key, source));
  }
  return value;
}

/** Gives what JSON.parse does. */
export const parseKeepingDigits = (text: string): unknown => JSON.parse(text, /\d{16}/.test(text) ? keep : undefined);

/** Returns the exact JSON of a part of what was parsed, or undefined if nothing in it was rounded. */
export const textWithDigits = (value: unknown): string | undefined => {
  let isRounded = false;
  function restore(this: object, key: string, part: unknown): unknown {
    const source = sources.get(this)?.get(key);
    isRounded ||= !!source;
    return source ? Object(JSON).rawJSON(source) : part;
  }
  const text = JSON.stringify(value, restore);
  return isRounded ? text : undefined;
};
