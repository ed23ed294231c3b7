// Decides which control shows a schema, and what is said beside it.
import { identityOf, type Json, printJson, typeOf, Unfinished } from "./form-json.js";
import type { SchemaReader, Shape } from "./form-schema.js";

export type Kind = "choice" | "string" | "number" | "object" | "array" | "json";

export interface FieldType {
  kind: Kind;
  shape: Shape;
  choices: Json[];
  nullable: boolean;
}

const MAX_CHOICES = 1000;
const MAX_PROSE = 1000;

export const clip = (text: string, length = MAX_PROSE): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

export const fieldTypeOf = (reader: SchemaReader, schemas: Json[]): FieldType => {
  const all = [...reader.variants(schemas)];
  const variants = all.filter((variant) => variant.allowedTypes.some((type) => type !== "null"));
  const shape = (variants.length === 1 && variants[0]) || reader.shape(schemas);
  const nullable = all.some((variant) => variant.types.includes("null"));
  const types = shape.types.filter((type) => type !== "null");

  const listed = variants.map((variant) => variant.choices ?? (types.join() === "boolean" ? [false, true] : undefined));
  const count = listed.reduce((sum, choices) => sum + (choices?.length ?? Infinity), 0);
  if (count > 0 && count <= MAX_CHOICES && reader.spend(count * 20)) {
    const choices = [...listed.flatMap((choices) => choices ?? []), ...(nullable ? [null] : [])];
    const distinct = new Map(choices.map((choice) => [identityOf(choice), choice]));
    return { kind: "choice", shape, choices: [...distinct.values()], nullable: false };
  }
  return { kind: kindOf(types, shape), shape, choices: [], nullable };
};

const kindOf = (types: string[], shape: Shape): Kind => {
  if (types.length && types.every((type) => type === "integer" || type === "number")) return "number";
  const type = types.join();
  if (type === "string" || type === "array") return type;
  return type === "object" && shape.keys.size ? type : "json";
};

/** Reports whether the field's own control can show the value without changing it. */
export const canShow = ({ kind, choices }: FieldType, value: Json): boolean => {
  if (kind === "choice") return choices.map(identityOf).includes(identityOf(value));
  if (kind === "number") return value instanceof Unfinished || ["integer", "number"].includes(typeOf(value));
  // A textarea turns a carriage return into a line feed.
  if (kind === "string") return typeof value === "string" && !value.includes("\r");
  return kind === typeOf(value);
};

const LIMITS = {
  minimum: "≥ %",
  exclusiveMinimum: "> %",
  maximum: "≤ %",
  exclusiveMaximum: "< %",
  multipleOf: "multiple of %",
  minLength: "length ≥ %",
  maxLength: "length ≤ %",
  minItems: "items ≥ %",
  maxItems: "items ≤ %",
};

/** Returns the type and the limits in a few words, such as "integer, ≥ 1". */
export const summaryOf = ({ kind, shape }: FieldType): string => {
  if (kind === "choice") return "";
  const types = shape.types.filter(
    (type) => type !== "null" && !(type === "integer" && shape.types.includes("number")),
  );
  const limits = Object.entries(LIMITS).flatMap(([keyword, words]) =>
    shape
      .amounts(keyword)
      // Zod gives every integer these limits.
      .filter((amount) => Math.abs(Number(amount)) !== Number.MAX_SAFE_INTEGER)
      .map((amount) => words.replace("%", `${amount}`)),
  );
  const pattern = shape.text("pattern");
  const form = shape.text("format") ?? (pattern && `matches ${pattern}`);
  return clip([types.join(" or "), form, ...limits].filter(Boolean).join(", "), 120);
};

/** Returns what an empty control says. */
export const placeholderOf = ({ shape }: FieldType): string => {
  const fallback = shape.all("default")[0] ?? null;
  return fallback === null ? "left out" : `left out (default ${clip(printJson(fallback, true), 60)})`;
};
