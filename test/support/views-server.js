// An MCP server on the official TypeScript SDK. Each of its tools has one of the views in a JSON file.
// Beside its html, an entry may give the tool's `result`, an `error` to fail with, or a `delay` in milliseconds.
// `raw` is a result as JSON text, for what JavaScript cannot hold.
// `held` keeps the result back until the tool "release" is called. `readHangs` never gives the view, and
// `crashesOnRead` counts the read of it that stops the server. So does a call of the tool "crash".
// `freezesOnRead` counts the read after which the server answers nothing at all.
// From a client that does not declare the extension, `gated` withholds the "link", the "page" or the "list" of tools.
import { EventEmitter, once } from "node:events";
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

const calls = new EventEmitter();
const crash = () => {
  console.error("a line of the log\n".repeat(400));
  console.error("<b>out of memory</b>");
  process.exit(7);
};

const withholds = ({ gated }, what) =>
  gated === what && !server.getClientCapabilities().extensions?.["io.modelcontextprotocol/ui"];
const listed = () => {
  if (Object.values(views).some((view) => withholds(view, "list"))) throw Error("views are required");
  return Object.entries(views);
};

server.setRequestHandler(types.ListToolsRequestSchema, ({ params }) => ({
  ...(!params?.cursor && listed().some(([, view]) => view.secondPage) && { nextCursor: "2" }),
  tools: listed()
    .filter(([, view]) => !view.secondPage === !params?.cursor)
    .map(([name, { visibility, viewless, inputSchema = { type: "object" }, outputSchema }]) => ({
      name,
      description: "<img src=x>",
      inputSchema,
      outputSchema,
      annotations: views[name].annotations,
      _meta:
        viewless || withholds(views[name], "link") ? {} : { ui: { resourceUri: `ui://views/${name}`, visibility } },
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
  const view = views[uri.split("/").pop()];
  const { html, mimeType = MIME_TYPE, meta } = view;
  if (view.crashesOnRead && --view.crashesOnRead === 0) crash();
  if (view.freezesOnRead && --view.freezesOnRead === 0) process.kill(process.pid, "SIGSTOP");
  if (view.readHangs) return new Promise(() => {});
  if (!html || withholds(view, "page")) throw Error("no such file");
  return { contents: [{ uri, mimeType, blob: Buffer.from(html).toString("base64"), _meta: { ui: meta } }] };
});
server.setRequestHandler(types.CallToolRequestSchema, async ({ params: { name } }, { requestId }) => {
  if (name === "crash") crash();
  if (name === "release") calls.emit("release");
  const { result, raw, error, delay, held } = views[name];
  if (raw) return new Promise(() => console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(requestId)},"result":${raw}}`));
  if (held) await once(calls, "release");
  if (delay) await setTimeout(delay, undefined, { ref: false });
  if (error) throw Error(error);
  return result ?? { content: [{ type: "text", text: "called" }], structuredContent: { name } };
});
await server.connect(new StdioServerTransport());
