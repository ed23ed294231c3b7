// Reads an input schema of any common draft, within a fixed amount of work.
import { ExactNumber, type Json, type JsonObject, listOf } from "./form-json.js";

const TYPES = ["string", "integer", "number", "boolean", "array", "object", "null"];
const IMPLIED_TYPES = { properties: "object", required: "object", items: "array", minimum: "number" };
const MAX_STEPS = 100_000;
const MAX_UNIONS = 50;

/** Everything that applies to one value: a schema, with those that its $ref and allOf bring in. */
export class Shape {
  readonly parts: JsonObject[];
  constructor(parts: JsonObject[]) {
    this.parts = parts;
  }

  all(keyword: string): Json[] {
    return this.parts.map((part) => part.get(keyword)).filter((value) => value !== undefined);
  }

  text(keyword: string): string | undefined {
    return this.all(keyword).find((value) => typeof value === "string");
  }

  /** Returns the values of a numeric keyword, the least first. */
  amounts(...keywords: string[]): (number | bigint)[] {
    return keywords
      .flatMap((keyword) => this.all(keyword))
      .filter((value) => value instanceof ExactNumber)
      .map((value) => value.amount)
      .sort((a, b) => (a < b ? -1 : 1));
  }

  /** The types that every part allows, with null last. */
  get allowedTypes(): string[] {
    const lists = this.all("type").map((type) => [type].flat());
    return TYPES.filter((type) =>
      lists.every((list) => list.includes(type) || (type === "integer" && list.includes("number"))),
    );
  }

  /** The types that the author means. There are none if the schema says nothing of them. */
  get types(): string[] {
    if (this.all("type").length) return this.allowedTypes;
    const implied = Object.entries(IMPLIED_TYPES).find(([keyword]) => this.all(keyword).length);
    return implied ? [implied[1]] : [];
  }

  /** The only values allowed, if the schema lists them. */
  get choices(): Json[] | undefined {
    const constants = this.all("const");
    return constants.length ? constants : this.all("enum").find((values) => Array.isArray(values));
  }

  get required(): Set<string> {
    const keys = this.all("required").flatMap(listOf);
    return new Set(keys.filter((key) => typeof key === "string"));
  }

  get keys(): Set<string> {
    return new Set(this.all("properties").flatMap((members) => (members instanceof Map ? [...members.keys()] : [])));
  }

  property(key: string): Json[] {
    return this.parts.flatMap((part) => {
      const members = part.get("properties");
      const named = members instanceof Map ? members.get(key) : undefined;
      // A key may match one of patternProperties, which are never run.
      return [named ?? (part.has("patternProperties") ? true : (part.get("additionalProperties") ?? true))];
    });
  }

  item(index: number): Json[] {
    return this.parts.map((part) => {
      const items = part.get("items");
      if (Array.isArray(items)) return items[index] ?? part.get("additionalItems") ?? true;
      return listOf(part.get("prefixItems"))[index] ?? items ?? true;
    });
  }
}

/** Stands for the schema `false`. */
const NOTHING: JsonObject = new Map([["type", []]]);

/** One pass over a schema. Once its steps are spent it finds nothing more, so no schema can stall the page. */
export class SchemaReader {
  readonly root: Json;
  #steps = MAX_STEPS;

  constructor(root: Json) {
    this.root = root;
  }

  /** Reports whether there was that much work left. */
  spend(steps = 1): boolean {
    this.#steps -= steps;
    return this.#steps > 0;
  }

  shape(schemas: Json[]): Shape {
    const parts = new Set<JsonObject>();
    const queue = [...schemas];
    for (const schema of queue) {
      if (!this.spend()) break;
      if (schema === false) parts.add(NOTHING);
      if (!(schema instanceof Map) || parts.has(schema)) continue;
      parts.add(schema);
      const reference = schema.get("$ref");
      if (typeof reference === "string") queue.push(this.#resolve(reference));
      for (const part of listOf(schema.get("allOf"))) queue.push(part);
    }
    return new Shape([...parts]);
  }

  /** Yields a shape for each way to choose among the branches of anyOf and oneOf. */
  *variants(schemas: Json[], decided: Json[] = []): Generator<Shape> {
    const shape = this.shape(schemas);
    const union = [...shape.all("anyOf"), ...shape.all("oneOf")].find((branches) => !decided.includes(branches));
    if (union === undefined) yield shape;
    else if (decided.length < MAX_UNIONS) {
      for (const branch of listOf(union)) {
        if (!this.spend(shape.parts.length)) return;
        yield* this.variants([...schemas, branch], [...decided, union]);
      }
    }
  }

  /** A reference that leads nowhere, or out of the document, allows anything. */
  #resolve(reference: string): Json {
    if (!/^#(\/|$)/.test(reference) || !this.spend(reference.length >> 4)) return true;
    let node: Json | undefined = this.root;
    for (const segment of reference.split("/").slice(1)) {
      const key = unescapeSegment(segment);
      node = node instanceof Map ? (node.get(key) ?? node.get(segment)) : listOf(node)[Number(key)];
    }
    return node ?? true;
  }
}

const unescapeSegment = (segment: string): string => {
  const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
  try {
    return decodeURIComponent(key);
  } catch {
    return key; // Not every library escapes a percent sign.
  }
};
