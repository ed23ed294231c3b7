// Judges a candidate for the prefill. The user's own arguments are for the server to judge.
import { ExactNumber, identityOf, type Json, type JsonObject, listOf, typeOf } from "./form-json.js";
import type { SchemaReader, Shape } from "./form-schema.js";

const MAX_DEPTH = 100;

/** Reports whether the schemas allow the value. No pattern is run, since one can take for ever. */
export const fits = (reader: SchemaReader, value: Json, schemas: Json[], depth = 0): boolean => {
  const shape = reader.shape(schemas);
  if (depth > MAX_DEPTH || !reader.spend() || !shape.allowedTypes.includes(typeOf(value))) return false;

  const memberFits = (member: Json, within: Json[]): boolean => fits(reader, member, within, depth + 1);
  const matches = (schema: Json): boolean => memberFits(value, [schema]);
  const isAmong = (choices: Json[]): boolean => {
    const identity = identityOf(value);
    return choices.some((choice) => {
      const other = identityOf(choice);
      return reader.spend(0.1 + other.length / 100) && other === identity;
    });
  };
  const meetsCondition = (part: JsonObject): boolean => {
    const condition = part.get("if");
    return condition === undefined || matches(part.get(matches(condition) ? "then" : "else") ?? true);
  };

  return (
    shape.all("const").every((constant) => isAmong([constant])) &&
    shape.all("enum").every((choices) => isAmong(listOf(choices))) &&
    meetsLimits(reader, value, shape) &&
    (!Array.isArray(value) || value.every((item, index) => memberFits(item, shape.item(index)))) &&
    (!(value instanceof Map) || [...value].every(([key, member]) => memberFits(member, shape.property(key)))) &&
    shape.all("anyOf").every((branches) => listOf(branches).some(matches)) &&
    shape.all("oneOf").every((branches) => listOf(branches).filter(matches).length === 1) &&
    !shape.all("not").some(matches) &&
    shape.parts.every(meetsCondition)
  );
};

const meetsLimits = (reader: SchemaReader, value: Json, shape: Shape): boolean => {
  const within = (size: number | bigint, least: string, most: string): boolean =>
    shape.amounts(least).every((limit) => size >= limit) && shape.amounts(most).every((limit) => size <= limit);

  if (typeof value === "string") {
    return reader.spend(value.length / 100) && within([...value].length, "minLength", "maxLength");
  }
  if (Array.isArray(value)) {
    const unique = !shape.all("uniqueItems").includes(true) || new Set(value.map(identityOf)).size === value.length;
    return unique && within(value.length, "minItems", "maxItems");
  }
  if (value instanceof Map) {
    const required = [...shape.required];
    return (
      reader.spend(required.length / 10) &&
      required.every((key) => value.has(key)) &&
      within(value.size, "minProperties", "maxProperties")
    );
  }
  if (!(value instanceof ExactNumber)) return true;

  const { amount } = value;
  // In draft 4, exclusiveMinimum is a flag on minimum.
  const exclusive = (keyword: string, flagged: string): (number | bigint)[] =>
    shape.amounts(shape.all(keyword).includes(true) ? flagged : keyword);
  return (
    within(amount, "minimum", "maximum") &&
    exclusive("exclusiveMinimum", "minimum").every((limit) => amount > limit) &&
    exclusive("exclusiveMaximum", "maximum").every((limit) => amount < limit) &&
    // Servers divide in floating point, where 0.3 is no multiple of 0.1.
    shape.amounts("multipleOf").every((step) => Number.isInteger(Number(amount) / Number(step)))
  );
};
