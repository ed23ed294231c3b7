// An MCP server on no SDK, so that it can tell exactly what reached it. A JSON file holds its views.
// A call to any tool does what its argument `do` says. A view's `later` names tools for a second page of the list.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const views = JSON.parse(readFileSync(process.argv[2], "utf8"));
const tools = Object.entries(views).map(([name, { ui }]) => ({
  name,
  inputSchema: { type: "object" },
  _meta: { ui: { resourceUri: `ui://witness/${name}`, ...ui } },
}));
tools.push({ name: "act", inputSchema: { type: "object" } });
const secondPage = Object.values(views).flatMap(({ later = [] }) => later.map((name) => ({ ...tools.at(-1), name })));

const heard = [];
const waiting = [];
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const saying = (text) => ({ content: [{ type: "text", text }] });

const acts = {
  repeat: (_, line) => ({ ...saying(line), structuredContent: { n: 1 }, _meta: { "a/b": 1 }, unknown: true }),
  bare: () => ({}),
  history: () => saying(`[${heard}]`),
  large: () => ({ ...saying("large"), structuredContent: { text: "x".repeat(150_000) } }),
  fail: () => Promise.reject({ code: -32042, message: "database is down", data: { retryIn: 3 } }),
  wait({ _meta }) {
    for (const progressToken of _meta?.progressToken === undefined ? [] : ["another view's", _meta.progressToken]) {
      send({ method: "notifications/progress", params: { progressToken, progress: 1, total: 2 } });
    }
    return new Promise((resolve) => waiting.push(resolve));
  },
  finish() {
    for (const resolve of waiting.splice(0)) resolve(saying("waited"));
    return saying("finished");
  },
  slow: () => new Promise((resolve) => setTimeout(resolve, 1500, saying("saved"))),
  grow() {
    tools.push({ name: "grown", inputSchema: { type: "object" } });
    send({ method: "notifications/tools/list_changed" });
    send({ method: "notifications/resources/list_changed" });
    return saying("grown");
  },
};

const answers = {
  initialize: () => ({
    protocolVersion: "2025-11-25",
    serverInfo: { name: "witness", version: "1" },
    capabilities: { tools: { listChanged: true }, resources: { listChanged: true } },
  }),
  ping: () => ({}),
  "tools/list": (params) =>
    params?.cursor ? { tools: secondPage } : { tools, ...(secondPage.length && { nextCursor: "2" }) },
  "resources/list": () => ({ resources: [] }),
  "resources/read"({ uri }) {
    const { html = "a note", meta } = views[uri.split("/").pop()] ?? {};
    return { contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: html, _meta: { ui: meta } }] };
  },
  "tools/call": (params, line) => acts[params.arguments?.do ?? "repeat"](params, line),
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  heard.push(line);
  if (id === undefined) return;
  if (!answers[method]) return send({ id, error: { code: -32601, message: "Method not found" } });
  try {
    send({ id, result: await answers[method](params, line) });
  } catch (error) {
    send({ id, error });
  }
});
