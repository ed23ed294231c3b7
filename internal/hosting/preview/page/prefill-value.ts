// Finds the least value that a schema allows, by proposing candidates and judging each.
import { identityOf, type Json, type JsonObject, listOf } from "./form-json.js";
import { SchemaReader, type Shape } from "./form-schema.js";
import { fits } from "./prefill-fit.js";
import { numbers, strings } from "./prefill-scalars.js";

const MAX_DEPTH = 32;
const MAX_ITEMS = 1000;
const MAX_MISSES = 100;
/** A nested object costs more, since it is compared with each ancestor and judged again with it. */
const STEPS_PER_LEVEL = 5;

/** The objects and arrays that are being filled, the outermost first. */
type Ancestors = Shape[];

/** Returns a value with only its required keys. If none is found that fits, it returns the nearest try. */
export const prefillValue = (root: Json, schemas: Json[]): Json => first(new SchemaReader(root), schemas, []).value;

/** Returns arguments with only their required keys. */
export const prefillArguments = (root: Json): JsonObject => {
  const value = prefillValue(root, [root, new Map([["type", "object"]])]);
  return value instanceof Map ? value : new Map();
};

/** Gives earlier arguments the required keys that they lack, at any depth. Reports whether there were any. */
export const addRequired = (root: Json, args: JsonObject): boolean => {
  const reader = new SchemaReader(root);
  let added = false;
  const visit = (value: Json, schemas: Json[]): void => {
    if (!(value instanceof Map || Array.isArray(value))) return;
    const variants = [...reader.variants(schemas)].filter((variant) => variant.allowedTypes.join() !== "null");
    const shape = (variants.length === 1 && variants[0]) || reader.shape(schemas);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visit(item, shape.item(index));
      return;
    }
    for (const [key, member] of value) visit(member, shape.property(key));
    for (const key of shape.required) {
      if (value.has(key) || !reader.spend()) continue;
      value.set(key, first(reader, shape.property(key), [shape]).value);
      added = true;
    }
  };
  visit(args, [root]);
  return added;
};

const first = (reader: SchemaReader, schemas: Json[], ancestors: Ancestors): { value: Json; fits: boolean } => {
  const misses: Json[] = [];
  for (const value of values(reader, schemas, ancestors, misses)) return { value, fits: true };
  return { value: misses[0] ?? null, fits: false };
};

/** Yields distinct values that fit. Null comes last, since it leaves the user nothing to edit. */
function* values(reader: SchemaReader, schemas: Json[], ancestors: Ancestors, misses: Json[] = []): Generator<Json> {
  const seen = new Set<string>();
  for (const shape of reader.variants(schemas)) {
    for (const source of candidates(reader, shape, ancestors)) {
      let patience = MAX_MISSES;
      for (const value of source) {
        if (value === null) continue;
        const identity = identityOf(value);
        if (reader.spend(identity.length / 10) && !seen.has(identity) && fits(reader, value, schemas)) {
          seen.add(identity);
          patience = MAX_MISSES;
          yield value;
        } else {
          misses.push(value);
          if (!patience-- || !reader.spend()) break;
        }
      }
    }
  }
  if (fits(reader, null, schemas)) yield null;
}

/** Yields the sources of candidates, some of which never end. */
function* candidates(reader: SchemaReader, shape: Shape, ancestors: Ancestors): Generator<Iterable<Json>> {
  if (!reader.spend()) return;
  // An example of the whole arguments would bring optional keys with it.
  if (!shape.parts.some((part) => part === reader.root) || ancestors.length) {
    yield [...shape.all("default"), ...shape.all("examples").flatMap(listOf)];
  }
  const { choices, types } = shape;
  if (choices) {
    yield choices;
    return;
  }
  const canNest = ancestors.length < MAX_DEPTH && !ancestors.some((ancestor) => hasSameMembers(ancestor, shape));
  for (const type of types.length ? types : shape.allowedTypes) {
    if (type === "string") yield strings(reader, shape);
    if (type === "integer" || type === "number") yield numbers(shape);
    if (type === "boolean") yield [false, true];
    if (type === "array") yield canNest ? arrays(reader, shape, [...ancestors, shape]) : [[]];
    if (type === "object") yield canNest ? objects(reader, shape, [...ancestors, shape]) : [new Map()];
  }
}

/** Recognises recursion, whichever reference led to each shape. */
const hasSameMembers = (a: Shape, b: Shape): boolean => {
  const members = (shape: Shape): Json[] => ["properties", "items", "prefixItems"].flatMap((word) => shape.all(word));
  const [ours, theirs] = [members(a), members(b)];
  return ours.length > 0 && ours.length === theirs.length && ours.every((member, index) => member === theirs[index]);
};

function* arrays(reader: SchemaReader, shape: Shape, ancestors: Ancestors): Generator<Json[]> {
  const { tupleLength } = shape;
  // Zod needs every item of a tuple, though its schema does not always say so.
  const least = Math.min(shape.all("minItems").length ? shape.atLeast("minItems") : tupleLength, MAX_ITEMS);
  const unique = shape.all("uniqueItems").includes(true);
  const rest = values(reader, shape.item(tupleLength), ancestors);
  const items: Json[] = [];
  while (items.length < least) {
    const distinct = unique && items.length >= tupleLength ? rest.next().value : undefined;
    items.push(distinct === undefined ? first(reader, shape.item(items.length), ancestors).value : distinct);
  }
  yield items;
  const last = Math.max(least - 1, 0);
  for (const item of values(reader, shape.item(last), ancestors)) yield [...items.slice(0, last), item];
}

function* objects(reader: SchemaReader, shape: Shape, ancestors: Ancestors): Generator<JsonObject> {
  const members: JsonObject = new Map();
  const { required } = shape;
  const keys = new Set([...shape.keys, ...required]);
  const least = Math.min(shape.atLeast("minProperties"), MAX_ITEMS);
  for (let n = 1; keys.size < least; n++) keys.add(`key${n}`);
  reader.spend(keys.size + STEPS_PER_LEVEL * ancestors.length);

  let spare = least - required.size;
  let possible = true;
  for (const key of keys) {
    if (!required.has(key) && spare-- <= 0) continue;
    const member = first(reader, shape.property(key), ancestors);
    members.set(key, member.value);
    possible &&= member.fits;
  }
  yield members;
  if (!possible) return;

  // Each round changes or adds one key at a time.
  let sources = [...keys].map((key) => ({ key, source: values(reader, shape.property(key), ancestors) }));
  while (sources.length) {
    const round = sources;
    sources = [];
    for (const { key, source } of round) {
      const next = source.next();
      if (next.done) continue;
      sources.push({ key, source });
      yield new Map(members).set(key, next.value);
    }
  }
}
