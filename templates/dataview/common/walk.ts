// Finding things in a drawing.

import type { Button, Call, Node, Table } from "./drawing.js";

const partsOf = (node: Exclude<Node, string | null>): Node[] => {
  if ("children" in node) return node.children;
  if ("fields" in node) return node.fields.map(({ value }) => value);
  return "items" in node ? node.items : [];
};

/** A node and all inside it, but for what is in a table's rows or in a fold. */
export const nodesIn = (node: Node): Exclude<Node, string | null>[] =>
  node && typeof node === "object" ? [node, ...partsOf(node).flatMap(nodesIn)] : [];

export const tablesIn = (node: Node): Table[] => nodesIn(node).filter((part) => part.kind === "table");

/** Every call that a drawing offers, with the words that lead to it. */
export function* buttonsIn(root: Node): Generator<Button & { title?: Node | undefined }> {
  const labelled = (label: string, call: Call | undefined): Button[] => (call ? [{ label, call }] : []);
  for (const node of nodesIn(root)) {
    if ("call" in node) yield node;
    if (node.kind === "record") yield* node.buttons ?? [];
    if (node.kind !== "table") continue;
    yield* labelled("More", node.more);
    for (const { cells, open, buttons = [] } of node.rows) {
      for (const each of [...labelled("Open", open), ...buttons]) yield { ...each, title: cells[node.title ?? 0] };
      for (const cell of cells) if (cell && typeof cell === "object") yield* buttonsIn(cell);
    }
  }
}
