import type { CallToolResult, Implementation, ResourceMeta, Tool } from "../../../out/ts/types.js";

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: unknown;
  resourceUri: string;
  forModel: boolean;
  definition: Tool;
}

export interface Mounted {
  id: string;
  url: string;
  html: string;
  mimeType: string;
  meta: ResourceMeta | null;
  allow: string;
  /** The entries of the CSP that were left out. */
  faults: { text: string; warning: boolean }[];
}

export type Sender = "host" | "view";

/** The routes of api.go: what each takes, and what it gives. */
interface Routes {
  tools: [object, { server: Implementation | null; tools: ListedTool[] }];
  call: [{ tool: string; arguments: unknown; from: "page" | "view" }, CallToolResult];
  forward: [{ method: string; params: object }, object];
  mount: [{ tool: string }, Mounted];
  check: [{ view: string; from: Sender; frame: unknown }, { path: string; text: string; warning: boolean }[]];
  restart: [object, null];
  /** Rejects when the server ends. */
  watch: [object, never];
}

/** Rejects with a JSON-RPC error object. */
export const ask = async <R extends keyof Routes>(
  route: R,
  query: Routes[R][0],
  signal: AbortSignal | null = null,
): Promise<Routes[R][1]> => {
  const response = await fetch(`/api/${route}`, { method: "POST", body: JSON.stringify(query), signal });
  const { result, error } = await response.json();
  if (error) throw error;
  return result;
};
