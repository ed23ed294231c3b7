interface Schema {
  $ref?: string;
  type?: string | string[];
  default?: unknown;
  const?: unknown;
  examples?: unknown[];
  enum?: unknown[];
  minimum?: number;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema | null>;
  required?: string[];
}

/** Returns starting arguments: each key that is required or has a suggestion, or else all keys. */
export const prefill = (root: unknown, schema: Schema = Object(root), depth = 0): unknown => {
  if (depth > 6) return null;
  const suggested = schema.default ?? schema.examples?.[0] ?? schema.const ?? schema.enum?.[0];
  if (suggested !== undefined) return suggested;
  const target = `${schema.$ref}`.startsWith("#")
    ? `${schema.$ref}`
        .split("/")
        .slice(1)
        .reduce((node: unknown, key) => Object(node)[key], root)
    : (schema.anyOf ?? schema.oneOf)?.[0];
  if (target) return prefill(root, target, depth + 1);

  switch ([schema.type ?? "object"].flat().find((type) => type !== "null")) {
    case "string":
      return "";
    case "number":
    case "integer":
      return schema.minimum ?? 0;
    case "boolean":
      return false;
    case "array":
      return [];
    case "object": {
      const required = [schema.required ?? []].flat();
      const wanted = Object.entries(schema.properties ?? {}).filter(
        ([key, part]) =>
          (depth === 0 && !required.length) ||
          required.includes(key) ||
          (part?.default ?? part?.examples) !== undefined,
      );
      return Object.fromEntries(wanted.map(([key, part]) => [key, prefill(root, part ?? {}, depth + 1)]));
    }
    default:
      return null;
  }
};
