// The form's prefill. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { bundle } from "../support/browser.js";
import { build } from "../support/project.js";

const code = bundle(
  `export * from "./internal/host/preview/page/form-json.js"; export * from "./internal/host/preview/page/form-prefill.js";`,
  { format: "esm" },
);
const form = await import(`data:text/javascript,${encodeURIComponent(code)}`);

const prefillText = (schemaText) => {
  const args = new Map();
  form.prefill(form.parseJson(schemaText), args);
  return form.printJson(args, true);
};
const prefill = (schema) => JSON.parse(prefillText(JSON.stringify(schema)));
const needing = (value, more) => ({ type: "object", properties: { value }, required: ["value"], ...more });

test("a required key gets the value that the schema gives", () => {
  for (const [schema, value] of [
    [{ type: "integer", default: 5, examples: [6] }, 5],
    [{ type: "boolean", default: false }, false],
    [{ type: "string", default: null, examples: ["Oslo", "Rome"] }, "Oslo"],
    [{ anyOf: [{ type: "string" }, { type: "null" }], default: null }, null],
    [{ const: null }, null],
    [{ enum: ["c", "f"] }, "c"],
    [{ enum: ["c", "f"], default: "f" }, "f"],
    [{ oneOf: [{ const: 1 }, { const: 2 }] }, 1],
    [{ allOf: [{ $ref: "#/$defs/unit" }] }, "km"],
    [needing({ const: 1 }), { value: 1 }],
  ]) {
    assert.deepEqual(
      prefill(needing(schema, { $defs: { unit: { enum: ["km"] } } })),
      { value },
      JSON.stringify(schema),
    );
  }
  assert.equal(
    prefillText('{"required":["__proto__"],"properties":{"__proto__":{"default":1234567890123456789}}}'),
    '{"__proto__": 1234567890123456789}',
  );
});

test("no value is invented, and an optional key gets none", () => {
  for (const schema of [
    { type: "string", pattern: "^a+$", minLength: 2 },
    { type: "string", format: "date" },
    { type: "integer", minimum: 1, default: null },
    { type: "boolean" },
    { type: "array", items: { const: 1 }, minItems: 1 },
    needing({ type: "string" }),
  ]) {
    assert.deepEqual(prefill(needing(schema)), {}, JSON.stringify(schema));
  }
  assert.deepEqual(prefill(needing({ default: 1 }, { required: [] })), {});
});

test("a recursive object is prefilled once", () => {
  const properties = { tag: { const: 1 }, next: { anyOf: [{ $ref: "#" }, { type: "null" }] } };
  assert.deepEqual(prefill({ type: "object", properties, required: ["tag", "next"] }), { tag: 1 });
});

test("editing a value leaves the schema's default as it was", () => {
  const schema = form.parseJson('{"type":"array","default":["a"]}');
  form.startingValue(schema, [schema]).push("b");
  assert.deepEqual(form.startingValue(schema, [schema]), ["a"]);
});

test("a schema that is huge, endless or malformed still gets an answer", () => {
  const self = { $ref: "#/properties/value" };
  const levels = (make) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, make({ $ref: `#/$defs/${n + 1}` })]));
  for (const schema of [
    needing(self),
    needing({ anyOf: [self, self], oneOf: [self, self], not: self }),
    needing({ type: "array", minItems: 1e9, items: { type: "array", minItems: 1e9, items: { minLength: 1e9 } } }),
    needing(
      { $ref: "#/$defs/0" },
      { $defs: levels((next) => ({ properties: { a: next, b: next }, required: ["a", "b"] })) },
    ),
    needing({ $ref: "#/$defs/0" }, { $defs: levels((next) => ({ oneOf: [next, next] })) }),
    needing({ type: 3, required: true, properties: [], items: 1, enum: {}, anyOf: 1, multipleOf: 0, $ref: "#/%" }),
  ]) {
    assert.deepEqual(prefill(schema), {});
  }
});

test("each tool of the examples that opens a view succeeds with its prefill", async (t) => {
  for (const example of ["examples/forecast", "examples/tracker"]) {
    const client = new Client({ name: "prefill", version: "1" });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ command: build(example) }));
    const { tools } = await client.listTools();
    const opening = tools.filter(({ _meta }) => _meta?.ui?.resourceUri && _meta.ui.visibility?.join() !== "app");
    assert.ok(opening.length);
    for (const { name, inputSchema } of opening) {
      const result = await client.callTool({ name, arguments: prefill(inputSchema) });
      assert.ok(!result.isError, `${name}: ${JSON.stringify(result.content)}`);
    }
  }
});
