// What there is to show of a tool's result.

import { parseJSON } from "../../ts/data.js";
import { canonical } from "../../ts/echo.js";
import * as wire from "../../ts/wire.js";
import type { Node } from "../drawing.js";
import { isContainer, parseExactly } from "../json.js";
import { layout } from "../layout.js";
import * as names from "../names.js";
import { nodesIn } from "../walk.js";
import { buttonsOf } from "./actions.js";
import { nodeOf } from "./shape.js";

export interface Contents {
  data: unknown;
  /** The blocks that are not data. */
  blocks: Node[];
}

export const contentsOf = (result: wire.CallToolResult): Contents => {
  let structured = result[wire.STRUCTURED];
  const found: unknown[] = [];
  const blocks: Node[] = [];
  for (const block of [result[wire.RESULT_BLOCKS] ?? []].flat()) {
    if (block?.[names.IMAGE_KIND] === names.IMAGE_BLOCK) {
      const url = `data:${block[names.IMAGE_TYPE]};base64,${block[names.IMAGE_DATA]}`;
      blocks.push({ kind: "image", url, text: "A picture from the tool" });
    } else if (block?.[wire.BLOCK_TYPE] === wire.TEXT_BLOCK) {
      const text = block[wire.TEXT];
      // Servers often wrap their text in an object, since structured content has to be one.
      if (isContainer(structured) && Object.values(structured).every((part) => part === text)) structured = undefined;
      const hasLongNumber = /\d{16}/.test(text);
      const data = structured == null || hasLongNumber ? parseJSON(text) : undefined;
      if (structured != null) {
        // The text is a summary, or the same data before the host rounded it.
        if (data && canonical(data) === canonical(structured)) structured = parseExactly(text);
      } else if (isContainer(data)) found.push(hasLongNumber ? parseExactly(text) : data);
      else if (text && data !== null) blocks.push(text);
    } else if (block) blocks.push(nodeOf(block, {}));
  }
  return { data: structured ?? (found.length > 1 ? found : found[0]), blocks };
};

const isEmpty = (value: unknown): boolean => value == null || (isContainer(value) && Object.keys(value).length === 0);

/** The layout's tags and actions apply only to a result that `isOwn`: one of the tool that opened the view. */
export const resultNode = ({ data, blocks }: Contents, isOwn?: boolean): Node => {
  const isBlank = (isContainer(data) ? Object.values(data) : [data]).every(isEmpty);
  const body = isBlank ? null : nodeOf(data, (isOwn && layout.root) || {});
  const buttons = isOwn ? buttonsOf(data, undefined) : [];
  // On a record, the view's own buttons have that record as their subject.
  const [, record] = nodesIn(body);
  const isOnRecord = record?.kind === "record" && !!record.title;
  if (isOnRecord) record.buttons = [...buttons, ...(record.buttons ?? [])];
  const above = isOnRecord ? [] : buttons.map((each): Node => ({ kind: "button", ...each }));
  const children = [...above, ...blocks, body].filter((child) => child);
  return children.length > 1 ? { kind: "stack", children } : (children[0] ?? null);
};
