// An MCP server whose tools a test can change while it runs. It reads them from tools.json in the folder given,
// and appends each call to calls.txt there. A tool may be `readOnly`, have more `meta`, or be `stuck` in "read" or "call".
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const MIME_TYPE = "text/html;profile=mcp-app";
const folder = process.argv[2];
const tools = () => JSON.parse(readFileSync(`${folder}/tools.json`, "utf8"));
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const uriOf = (name) => `ui://desk/${name}`;

const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true }, resources: {} },
    serverInfo: { name: "desk", version: `${process.pid}` },
  }),
  ping: () => ({}),
  "tools/list": () => ({
    tools: Object.entries(tools()).map(([name, { description, readOnly, meta, inputSchema = { type: "object" } }]) => ({
      outputSchema: tools()[name].outputSchema,
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: !!readOnly },
      _meta: { ui: { resourceUri: uriOf(name), ...meta } },
    })),
  }),
  "resources/list": () => ({
    resources: Object.keys(tools()).map((name) => ({ name, uri: uriOf(name), mimeType: MIME_TYPE })),
  }),
  "resources/read": ({ uri }) => {
    const { html, stuck } = tools()[uri.split("/").pop()];
    return stuck === "read" ? undefined : { contents: [{ uri, mimeType: MIME_TYPE, text: html }] };
  },
  "tools/call": ({ name, arguments: args }) => {
    appendFileSync(`${folder}/calls.txt`, `${name} ${JSON.stringify(args)}\n`);
    return tools()[name].stuck === "call"
      ? undefined
      : { content: [{ type: "text", text: name }], structuredContent: { name, pid: process.pid } };
  },
};

tools(); // A file that does not parse keeps the server from starting.
process.on("SIGHUP", () => send({ method: "notifications/tools/list_changed" }));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = answers[method]?.(params);
  if (result) send({ id, result });
  else if (!answers[method]) send({ id, error: { code: -32601, message: "no such method" } });
}
