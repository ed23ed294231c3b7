// Prints the tools as Zod itself converts them. With "serve", it lists them through the official SDK.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const place = z.object({ city: z.string() });
const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree).optional();
  },
});

const shapes = Object.entries({
  nested: z.object({ owner: z.object({ name: z.string(), address: place }), stops: z.array(place) }),
  optional: z.object({ query: z.string().min(1), limit: z.int().optional() }),
  nullable: z.object({ note: z.string().nullable(), place: place.nullable() }),
  recursive: tree,
  enum: z.object({ unit: z.enum(["c", "f"]) }),
  map: z.object({ scores: z.record(z.string(), z.number()), free: z.record(z.string(), z.unknown()) }),
  union: z.object({
    id: z.union([z.string(), z.number()]),
    figure: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("circle"), radius: z.number() }),
      z.object({ kind: z.literal("square"), side: z.number() }),
    ]),
  }),
  tuple: z.object({ pair: z.tuple([z.string(), z.number()]) }),
  defaulted: z.object({ limit: z.number().default(10) }),
  loose: z.looseObject({ name: z.string() }),
});

if (process.argv[2] === "serve") {
  const server = new McpServer({ name: "zod", version: "1" });
  for (const [name, shape] of shapes) {
    server.registerTool(name, { inputSchema: shape, outputSchema: shape }, () => ({ content: [] }));
  }
  await server.connect(new StdioServerTransport());
} else {
  const tools = shapes.map(([name, shape]) => ({
    name,
    inputSchema: z.toJSONSchema(shape, { io: "input" }),
    outputSchema: z.toJSONSchema(shape, { io: "output" }),
  }));
  console.log(JSON.stringify({ tools }));
}
