// Tools and results that the official clients take or refuse. A row changes a healthy server:
//
//   tool     members to set in the tool's definition
//   field    the schema of the one property of its outputSchema, and `value` what the result has there
//   result   the whole result
//   version  the protocol version that the host takes the server to speak
//   finds    as in finding-cases/index.js
//   twin     the fields to replace for a server that both clients accept
const text = [{ type: "text", text: "called" }];
const input = (more) => ({ inputSchema: { type: "object", ...more } });
const output = (more) => ({ outputSchema: { type: "object", ...more } });
const block = (it) => ({ result: { content: [it] } });
const row = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
const format = (name, value, good, cause = "structured-mismatch") => ({
  field: { type: "string", format: name },
  value,
  finds: { [cause]: RegExp(name) },
  twin: { value: good },
});
const pattern = (bad, good) => ({
  field: { type: "string", pattern: bad },
  value: "a-1",
  finds: { "output-schema-pattern": /JavaScript does not allow/ },
  twin: { field: { type: "string", pattern: good } },
});
const invalid = (tool, says, twin = {}) => ({ tool, finds: { "definition-invalid": says }, twin: { tool: twin } });

export const verdicts = {
  "no input schema": invalid({ inputSchema: undefined }, /inputSchema.*missing/),
  "empty input schema": invalid({ inputSchema: {} }, /inputSchema\.type/),
  "nil properties": invalid(input({ properties: null }), /inputSchema\.properties/, input({ properties: {} })),
  "nil required": invalid(input({ required: null }), /inputSchema\.required/, input({ required: [] })),
  "nil annotations": invalid({ annotations: null }, /annotations/, { annotations: {} }),
  "hint as text": invalid({ annotations: { readOnlyHint: "true" } }, /readOnlyHint/),
  "nil output schema": invalid({ outputSchema: null }, /outputSchema/),
  "icon with no source": invalid({ icons: [{}] }, /icons\[0\]\.src/, { icons: [{ src: "data:," }] }),
  "any in the input": {
    tool: input({ properties: { filter: true } }),
    finds: { "property-not-object": /inputSchema\.properties\.filter is true.*type any/ },
    twin: { tool: input({ properties: { filter: { items: true } }, additionalProperties: false }) },
  },
  "any in the output": { field: true, value: 1, finds: { "property-not-object": /outputSchema/ }, twin: { field: {} } },
  "output of no type": {
    tool: { outputSchema: {} },
    finds: { "output-schema-not-object": /missing/ },
    twin: { tool: output() },
  },
  "unknown type": {
    field: { type: "int" },
    value: 1,
    finds: { "output-schema-invalid": /outputSchema\.properties\.x\.type/ },
    twin: { field: { type: "integer" } },
  },
  "old dialect": {
    tool: output({ $schema: "http://json-schema.org/draft-04/schema#" }),
    finds: { "output-schema-dialect": /draft-04/ },
    twin: { tool: output({ $schema: "http://json-schema.org/draft-07/schema#" }) },
  },
  "lost reference": {
    field: { $ref: "#/$defs/Row" },
    value: { n: 1 },
    finds: { "output-schema-unresolved": /Row/ },
    twin: { field: undefined, tool: output({ properties: { x: { $ref: "#/$defs/Row" } }, $defs: { Row: row } }) },
  },
  "reference to a file": { field: { $ref: "row.json" }, value: 1, finds: { "output-schema-unresolved": /outside/ } },
  "Go's flags": pattern("(?i)^A", "^(?!b)[aA]"),
  "needless escape": pattern("a\\-1", "a[\\-]\\d"),

  "nil content": { result: { content: null }, finds: { "result-invalid": /content.*null/ } },
  "block with no text": {
    result: { content: [...text, { type: "text" }] },
    finds: { "result-invalid": /content\[1\]\.text/ },
    twin: { result: { content: [...text, { type: "text", text: "" }] } },
  },
  "unknown block": { ...block({ type: "json", text: "1" }), finds: { "result-invalid": /content\[0\]\.type/ } },
  "data URL as an image": {
    ...block({ type: "image", mimeType: "image/png", data: "data:image/png;base64,YQ==" }),
    finds: { "result-invalid": /content\[0\]\.data.*base64/ },
    twin: block({ type: "image", mimeType: "image/png", data: "YQ\n==" }),
  },
  "empty time of a block": {
    ...block({ ...text[0], annotations: { lastModified: "" } }),
    finds: { "result-invalid": /lastModified/ },
    twin: block({ ...text[0], annotations: { lastModified: "0001-01-01T00:00:00Z" } }),
  },
  "slice as the data": {
    result: { content: text, structuredContent: [1] },
    finds: { "structured-not-object": /\[1\]/ },
    twin: { result: { content: text, structuredContent: { rows: [1] } } },
  },
  "slice for newer clients": {
    version: "2026-07-28",
    result: { content: text, structuredContent: [1] },
    finds: { "structured-too-new": /Version 1/ },
    twin: { result: { content: text, structuredContent: {} } },
  },
  "nil as the data": { result: { content: text, structuredContent: null }, finds: { "structured-not-object": /null/ } },
  "no data": {
    tool: output(),
    result: { content: text },
    finds: { "structured-missing": /structuredContent/ },
    twin: { tool: {} },
  },
  "nil slice": {
    field: { type: "array" },
    value: null,
    finds: { "structured-null": /structuredContent\.x is null.*nil slice/ },
    twin: { field: { type: "array", nullable: true } },
  },
  "omitted zero in each row": {
    field: { type: "array", items: row },
    value: [{ n: 1 }, {}, {}],
    finds: { "structured-omitted": /x\[1\].*'n'.*omitempty/ },
    twin: { value: [{ n: 0 }] },
  },
  "unset enum": { field: { enum: ["open"] }, value: "", finds: { "structured-zero": /zero/ }, twin: { value: "open" } },
  "zero time as a date": format("date", "0001-01-01T00:00:00Z", "2026-01-26", "structured-zero"),
  "unset link": format("uri", "", "urn:a", "structured-zero"),
  "time with no zone": format("date-time", "2026-01-26T10:00:00", "2026-01-26 10:00:00+0100"),
  "Go's duration": format("duration", "1h0m0s", "PT1H"),
  "in a union": {
    field: { anyOf: [{ type: "null" }, row] },
    value: { n: "4" },
    finds: { "structured-mismatch": /structuredContent\.x\.n is "4"/ },
    twin: { value: null },
  },
  "extra key": {
    field: { ...row, additionalProperties: false },
    value: { n: 1, more: 2 },
    finds: { "structured-mismatch": /more/ },
    twin: { field: row },
  },
};
