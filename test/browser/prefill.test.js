// The prefill, judged by Ajv and by real servers. It needs no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import Ajv7 from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { z } from "zod";
import { bundle } from "../support/browser.js";
import { build, root } from "../support/project.js";

const code = bundle(
  `export * from "./internal/hosting/preview/page/form-json.js"; export * from "./internal/hosting/preview/page/prefill-value.js";`,
  { format: "esm" },
);
const { parseJson, printJson, prefillArguments } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const prefillText = (schemaText) => printJson(prefillArguments(parseJson(schemaText)), true);
const prefill = (schema) => JSON.parse(prefillText(JSON.stringify(schema)));
const needing = (value, more) => ({ type: "object", properties: { value }, required: ["value"], ...more });

const [draft7, draft2020] = [Ajv7, Ajv2020].map((Ajv) => addFormats(new Ajv({ strict: false, logger: false })));
const validatorOf = (schema) => (schema.$schema?.includes("draft-07") ? draft7 : draft2020).compile(schema);
const assertValidAndMinimal = (schema) => {
  const args = prefill(schema);
  const validate = validatorOf(schema);
  assert.ok(validate(args), JSON.stringify({ schema, args, errors: validate.errors }));
  assert.deepEqual(Object.keys(args).sort(), [...(schema.required ?? [])].sort());
  return args;
};

test("each keyword gets the plainest value that fits", () => {
  for (const [schema, expected] of [
    [{ type: "integer", default: null }, 0],
    [{ type: "integer", default: 5 }, 5],
    [{ type: "string", minLength: 2, examples: ["x", "Oslo"] }, "Oslo"],
    [{ const: null }, null],
    [{ type: ["null", "array"] }, []],
    [{ allOf: [{ type: "number" }, { type: "integer", exclusiveMinimum: 2.5 }] }, 3],
    [{ type: "number", minimum: 1, exclusiveMinimum: true }, 2],
    [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
    [{ type: "integer", exclusiveMaximum: -7, multipleOf: 5 }, -10],
    [{ oneOf: [{ type: "integer" }, { type: "integer", maximum: 1 }] }, 2],
    [{ type: "array", items: { type: "boolean" }, minItems: 2, uniqueItems: true }, [false, true]],
    [{ type: "string", pattern: "^(?:ab|c)+-\\d{2}$", minLength: 7 }, "abab-11"],
    [{ anyOf: [{ $ref: "#" }, { type: "null" }] }, null],
  ]) {
    assert.deepEqual(prefill(needing(schema)), { value: expected }, JSON.stringify(schema));
  }
  assert.equal(
    prefillText(
      '{"required":["__proto__"],"properties":{"__proto__":{"exclusiveMinimum":1234567890123456788,"type":"integer"}}}',
    ),
    '{"__proto__": 1234567890123456789}',
  );
});

test("a schema that is huge, endless or malformed still gets an answer", () => {
  const self = { $ref: "#/properties/value" };
  const levels = (make) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, make({ $ref: `#/$defs/${n + 1}` })]));
  for (const schema of [
    needing(self),
    needing({ anyOf: [self, self], oneOf: [self, self], not: self }),
    needing({ type: "array", minItems: 1e9, items: { type: "array", minItems: 1e9, items: { minLength: 1e9 } } }),
    needing({ type: "string", pattern: "^((a+)+){999999}$", examples: [`${"a".repeat(99)}!`] }),
    needing(
      { $ref: "#/$defs/0" },
      { $defs: levels((next) => ({ properties: { a: next, b: next }, required: ["a", "b"] })) },
    ),
    needing({ $ref: "#/$defs/0" }, { $defs: levels((next) => ({ oneOf: [next, next] })) }),
    needing({ type: 3, required: true, properties: [], items: 1, enum: {}, anyOf: 1, multipleOf: 0, $ref: "#/%" }),
  ]) {
    assert.deepEqual(Object.keys(prefill(schema)), ["value"]);
  }
});

test("random schemas that have a solution get one", () => {
  let seed = 15;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  const pick = (...options) => options[below(options.length)];
  const scalar = () => {
    const low = below(200) - 100;
    return pick(
      {
        type: pick("integer", "number"),
        [pick("minimum", "exclusiveMinimum")]: low,
        maximum: low + 40,
        multipleOf: pick(1, 3, 7, 0.5, 0.1),
      },
      { type: "number", exclusiveMinimum: low / 8, exclusiveMaximum: low / 8 + 0.01 },
      { type: "string", minLength: below(6), maxLength: 6, default: pick(null, "far too long", "a") },
      {
        type: "string",
        format: pick("date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid"),
      },
      {
        type: "string",
        pattern: pick("\\S", "^[a-f0-9]{8}$", "^#?\\w+(\\.\\w+)*$", "^\\p{Lu}[^a-z]+$"),
        minLength: below(8),
      },
      { type: "string", enum: [1, "a", "b", "c"] },
    );
  };
  const object = (depth, $defs) => {
    const keys = ["a", "b", "c"].slice(below(3));
    const properties = Object.fromEntries(keys.map((key) => [key, any(depth + 1, $defs)]));
    return { type: "object", properties, required: keys.slice(below(2)), additionalProperties: false };
  };
  const any = (depth, $defs) => {
    if (depth > 3) return scalar();
    const inner = () => any(depth + 1, $defs);
    return pick(
      scalar,
      () => object(depth, $defs),
      () => ({ type: pick("array", ["null", "array"]), items: inner(), minItems: below(3) }),
      () => ({ type: "array", items: scalar(), minItems: below(4), uniqueItems: true }),
      () => ({ allOf: [inner(), { description: "wrapped" }] }),
      () => ({ anyOf: [{ $ref: "#" }, inner()], default: null }),
      () => ({
        oneOf: [0, 1].map((tag) =>
          needing(inner(), { allOf: [{ properties: { tag: { const: tag } }, required: ["tag"] }] }),
        ),
      }),
      () => ({ $ref: `#/$defs/all/prefixItems/${$defs.all.prefixItems.push(inner()) - 1}` }),
    )();
  };
  for (let round = 0; round < 200; round++) {
    const $defs = { all: { prefixItems: [true] } };
    assertValidAndMinimal({ ...object(0, $defs), $defs });
  }
});

test("Pydantic's schema", () => {
  assertValidAndMinimal(JSON.parse(readFileSync(root("test/browser/testdata/pydantic-schemas.json"), "utf8")));
});

test("Zod accepts the prefill of its own schemas", () => {
  const shape = z.object({
    texts: z.tuple([z.email(), z.uuid(), z.url(), z.iso.datetime(), z.iso.date(), z.iso.time(), z.ipv4(), z.ulid()]),
    prefixed: z.string().startsWith("id_").min(6),
    count: z.int().positive(),
    tags: z.array(z.string().min(1)).min(2),
    both: z.intersection(z.object({ a: z.string() }), z.object({ b: z.number() })),
  });
  for (const target of ["draft-7", "draft-2020-12"])
    shape.parse(prefill(z.toJSONSchema(shape, { io: "input", target })));
});

const connect = async (t, command, ...args) => {
  const client = new Client({ name: "prefill", version: "1" });
  t.after(() => client.close());
  await client.connect(new StdioClientTransport({ command, args }));
  const { tools } = await client.listTools();
  assert.ok(tools.length);
  return { client, tools };
};

test("the schemas that the official SDK, go-sdk and mcp-go list", async (t) => {
  for (const command of [
    ["node", root("test/tooltypes/testdata/zod.js"), "serve"],
    [build("test/servers/schemas/gosdk")],
    [build("test/servers/schemas/mcpgo")],
  ]) {
    for (const tool of (await connect(t, ...command)).tools) assertValidAndMinimal(tool.inputSchema);
  }
});

test("every first call of the examples succeeds", async (t) => {
  for (const example of ["examples/forecast", "examples/tracker"]) {
    const { client, tools } = await connect(t, build(example));
    for (const { name, inputSchema } of tools) {
      const result = await client.callTool({ name, arguments: assertValidAndMinimal(inputSchema) });
      assert.ok(!result.isError, `${name}: ${JSON.stringify(result.content)}`);
    }
  }
});
