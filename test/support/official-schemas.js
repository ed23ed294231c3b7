// Reads lines of {definition, call, answer}, and checks each against the official SDK's Zod schemas.
import { readFileSync } from "node:fs";
import * as core from "@modelcontextprotocol/core";
import * as apps from "@modelcontextprotocol/ext-apps";

const schemas = { ...core, ...apps };
const schemaOf = (name) => schemas[`McpUi${name}Schema`] ?? schemas[`${name}Schema`];
const results = {
  PingRequest: "EmptyResult",
  UpdateModelContextRequest: "EmptyResult",
  CreateMessageRequest: "CreateMessageResultWithTools",
};

let accepted = 0;
for (const line of readFileSync(0, "utf8").split("\n")) {
  const { definition, call, answer } = JSON.parse(line);
  const checks = [
    [core.JSONRPCMessageSchema, call],
    [schemaOf(definition), { method: call.method, params: call.params }],
  ];
  if (answer) {
    const result = results[definition] ?? definition.replace(/Request$/, "Result");
    checks.push([core.JSONRPCMessageSchema, answer], [schemaOf(result), answer.result]);
  }
  const errors = checks.flatMap(([schema, value]) => schema.safeParse(value).error?.issues ?? []);
  if (errors.length) console.log(line.slice(0, 400), JSON.stringify(errors).slice(0, 400));
  else accepted++;
}
console.log(`${accepted} accepted`);
