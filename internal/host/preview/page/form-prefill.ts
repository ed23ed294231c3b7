// Prefills only what the schema gives, since an invented value would look like a typed one, and be sent.
import { fieldTypeOf } from "./form-field-type.js";
import { type Json, type JsonObject, listOf, parseJson, printJson, Unfinished } from "./form-json.js";
import { SchemaReader, type Shape } from "./form-schema.js";

const MAX_DEPTH = 32;

/** Gives the arguments each required key that they lack and the schema has a value for. Reports whether there was one. */
export const prefill = (root: Json, args: JsonObject): boolean => addRequired(new SchemaReader(root), args, [root], []);

/** Returns what a field starts with when the user adds it: the schema's value, or else an empty one. */
export const startingValue = (root: Json, schemas: Json[]): Json => {
  const reader = new SchemaReader(root);
  const given = givenValue(reader, schemas, []);
  if (given !== undefined && given !== null) return given;
  const { kind, shape, choices } = fieldTypeOf(reader, schemas);
  if (kind === "choice") return copy(choices[0] ?? null);
  if (kind === "string") return "";
  if (kind === "array") return [];
  return shape.types.includes("object") ? new Map() : new Unfinished("");
};

/** The fields edit a value in place, which must not change the schema. */
const copy = (value: Json): Json => {
  const parsed = parseJson(printJson(value, true));
  return parsed instanceof Error ? value : parsed;
};

/** `ancestors` are the shapes of the objects that are being made around this value. */
const givenValue = (reader: SchemaReader, schemas: Json[], ancestors: Shape[]): Json | undefined => {
  const { shape, nullable, choices } = fieldTypeOf(reader, schemas);
  const suggested = [...shape.all("const"), ...shape.all("default"), ...shape.all("examples").flatMap(listOf)];
  // Some libraries write a default of null for a type that does not allow it.
  const allowed = suggested.filter((value) => value !== null || nullable || choices.includes(null));
  const listed = [...reader.variants(schemas)].flatMap((variant) => variant.choices?.slice(0, 1) ?? []);
  const [given] = [...allowed, ...listed];
  if (given !== undefined) return copy(given);

  const properties = shape.all("properties");
  const recursive = ancestors.some((ancestor) => ancestor.all("properties").some((it) => properties.includes(it)));
  if (recursive || ancestors.length >= MAX_DEPTH) return undefined;
  const members: JsonObject = new Map();
  return addRequired(reader, members, schemas, ancestors) ? members : undefined;
};

const addRequired = (reader: SchemaReader, value: Json, schemas: Json[], ancestors: Shape[]): boolean => {
  if (!(value instanceof Map || Array.isArray(value))) return false;
  const { shape } = fieldTypeOf(reader, schemas);
  let added = false;
  for (const [key, member] of value.entries()) {
    if (addRequired(reader, member, typeof key === "number" ? shape.item(key) : shape.property(key), [])) added = true;
  }
  if (Array.isArray(value)) return added;
  for (const key of shape.required) {
    if (value.has(key) || !reader.spend()) continue;
    const given = givenValue(reader, shape.property(key), [...ancestors, shape]);
    if (given === undefined) continue;
    value.set(key, given);
    added = true;
  }
  return added;
};
