// Prints verdict-cases.js as JSON, with what each official client says to each row and to its twin.
import { Client } from "@modelcontextprotocol/client";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { verdicts } from "./verdict-cases.js";

const asSent = (value) => JSON.parse(JSON.stringify(value));

const serverOf = ({ tool, field, value, result }) => ({
  tool: {
    name: "a",
    inputSchema: { type: "object" },
    outputSchema: field && { type: "object", properties: { x: field } },
    ...tool,
  },
  result: result ?? { content: [{ type: "text", text: "called" }], structuredContent: { x: value } },
});

/** It answers with what no SDK's server would send. */
const transportTo = ({ tool, result }) => ({
  start: async () => {},
  close: async () => {},
  async send({ id, method }) {
    const answers = {
      initialize: {
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "a", version: "1" },
      },
      "tools/list": { tools: [tool] },
      "tools/call": result,
    };
    if (id !== undefined) setImmediate(() => this.onmessage(asSent({ jsonrpc: "2.0", id, result: answers[method] })));
  },
});

const refusals = async (server) => {
  const said = [];
  for (const client of [OlderClient, Client].map((It) => new It({ name: "test", version: "1" }))) {
    await client.connect(transportTo(server));
    await client
      .listTools()
      .then(() => client.callTool({ name: "a" }))
      .catch(({ message }) => said.push(message));
  }
  return said;
};

const judged = [];
for (const [name, row] of Object.entries(verdicts)) {
  for (const it of [{ ...row, name }, row.twin && { ...row, ...row.twin, name: `${name}, mended`, finds: {} }]) {
    if (!it) continue;
    const server = serverOf(it);
    const finds = Object.entries(it.finds).map(([cause, { source }]) => ({ cause, says: source }));
    judged.push({ name: it.name, version: it.version, ...server, finds, refusals: await refusals(server) });
  }
}
console.log(JSON.stringify(judged));
