// JSON that survives editing: a number keeps its digits, and an object keeps any key, in order.

export class ExactNumber {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }

  /** A bigint where a number would round. The two compare exactly with < and >. */
  get amount(): number | bigint {
    const rounded = Number(this.text);
    return Number.isSafeInteger(rounded) || !/^-?\d{1,100}$/.test(this.text) ? rounded : BigInt(this.text);
  }
}

/** What a field holds while its text is not yet JSON. */
export class Unfinished {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

/** A null that the toggle has put in a field, with what the field held before. */
export class Nulled {
  readonly before: Json | undefined;
  constructor(before: Json | undefined) {
    this.before = before;
  }
}

export type Json = null | boolean | string | ExactNumber | Unfinished | Nulled | Json[] | JsonObject;
export type JsonObject = Map<string, Json>;

const MAX_NESTING = 500;

/** Returns the value, or the reason why the text is not JSON. */
export const parseJson = (text: string): Json | Error => {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s,:[\]{}]+/g;
  const next = (): string => tokens.exec(text)?.[0] ?? "";
  const read = (token: string, depth: number): Json => {
    if (depth > MAX_NESTING) throw Error(`It is nested more than ${MAX_NESTING} levels deep.`);
    if (token === "[") {
      const items: Json[] = [];
      for (let item = next(); item !== "]"; item = next()) items.push(read(item, depth + 1));
      return items;
    }
    if (token === "{") {
      const members: JsonObject = new Map();
      for (let key = next(); key !== "}"; key = next()) members.set(JSON.parse(key), read(next(), depth + 1));
      return members;
    }
    return /^[-\d]/.test(token) ? new ExactNumber(token) : JSON.parse(token);
  };
  try {
    JSON.parse(text); // It judges the grammar, so `read` need not.
    return read(next(), 0);
  } catch (error) {
    return error as Error;
  }
};

/** Prints one member to a line, or with `compact` everything on one line. */
export const printJson = (value: Json, compact = false, margin = ""): string => {
  if (value instanceof ExactNumber) return value.text;
  // As it stands, text such as `1, "b": 2` would read as JSON with another meaning.
  if (value instanceof Unfinished) return `<unfinished: ${value.text}>`;
  if (value instanceof Nulled) return "null";
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = `${margin}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Array.isArray(value)
    ? value.map((item) => printJson(item, compact, inner))
    : [...value].map(([key, item]) => `${JSON.stringify(key)}: ${printJson(item, compact, inner)}`);
  if (compact || !members.length) return `${open}${members.join(", ")}${close}`;
  return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${margin}${close}`;
};

/** Returns text that two values share exactly when JSON Schema calls them equal. */
export const identityOf = (value: Json): string => {
  if (value instanceof ExactNumber) return `${value.amount}`;
  if (Array.isArray(value)) return `[${value.map(identityOf)}]`;
  if (!(value instanceof Map)) return printJson(value);
  return `{${[...value].map(([key, item]) => JSON.stringify(key) + identityOf(item)).sort()}}`;
};

/** Returns the narrowest of JSON Schema's types that the value has. */
export const typeOf = (value: Json): string => {
  if (value === null || value instanceof Nulled) return "null";
  if (value instanceof ExactNumber) return Number.isInteger(Number(value.text)) ? "integer" : "number";
  if (value instanceof Unfinished) return "unfinished";
  return Array.isArray(value) ? "array" : typeof value;
};

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

/** Returns the keys and item numbers that lead to the first unfinished value. */
export const findUnfinished = (value: Json): string[] | undefined => {
  if (value instanceof Unfinished) return [];
  if (!(value instanceof Map || Array.isArray(value))) return undefined;
  for (const [key, member] of value.entries()) {
    const path = findUnfinished(member);
    if (path) return [typeof key === "number" ? `item ${key + 1}` : key, ...path];
  }
  return undefined;
};
