// An MCP server on the official TypeScript SDK. Each of its tools has one of the views in a JSON file.
// Beside its html, an entry may give the tool's `result`, an `error` to fail with, or a `delay` in milliseconds.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as types from "@modelcontextprotocol/sdk/types.js";

const MIME_TYPE = "text/html;profile=mcp-app";

const views = JSON.parse(readFileSync(process.argv[2], "utf8"));
const server = new Server(
  { name: "<i>views</i>", version: `${process.pid}` },
  { capabilities: { tools: {}, resources: {} } },
);

server.setRequestHandler(types.ListToolsRequestSchema, () => ({
  tools: Object.entries(views).map(([name, { visibility, viewless, inputSchema = { type: "object" } }]) => ({
    name,
    description: "<img src=x>",
    inputSchema,
    _meta: viewless ? {} : { ui: { resourceUri: `ui://views/${name}`, visibility } },
  })),
}));
server.setRequestHandler(types.ListResourcesRequestSchema, () => ({
  resources: Object.entries(views).map(([name, { listedMeta, mimeType = MIME_TYPE }]) => ({
    name,
    mimeType,
    uri: `ui://views/${name}`,
    _meta: { ui: listedMeta },
  })),
}));
server.setRequestHandler(types.ReadResourceRequestSchema, ({ params: { uri } }) => {
  const { html, mimeType = MIME_TYPE, meta } = views[uri.split("/").pop()];
  if (!html) throw Error("no such file");
  return { contents: [{ uri, mimeType, blob: Buffer.from(html).toString("base64"), _meta: { ui: meta } }] };
});
server.setRequestHandler(types.CallToolRequestSchema, async ({ params: { name } }) => {
  if (name === "crash") {
    console.error("<b>out of memory</b>");
    process.exit(7);
  }
  const { result, error, delay } = views[name];
  if (delay) await setTimeout(delay, undefined, { ref: false });
  if (error) throw Error(error);
  return result ?? { content: [{ type: "text", text: "called" }], structuredContent: { name } };
});
await server.connect(new StdioServerTransport());
