// What there is to show of a tool's result.

import { parseJSON } from "../../ts/data.js";
import { canonical } from "../../ts/echo.js";
import * as wire from "../../ts/wire.js";
import type { Node } from "../common/drawing.js";
import { isContainer, member, parseExactly } from "../common/json.js";
import { layout } from "../common/layout.js";
import * as names from "../common/names.js";
import { nodesIn } from "../common/walk.js";
import { buttonsOf } from "./actions.js";
import { layOut } from "./shape.js";
import { textNode } from "./value.js";

export interface Contents {
  data: unknown;
  /** The blocks that are not data. */
  blocks: Node[];
}

const blockNode = (block: wire.ContentBlock): Node => {
  if (block[names.IMAGE_KIND] === names.IMAGE_BLOCK) {
    const url = `data:${block[names.IMAGE_TYPE]};base64,${block[names.IMAGE_DATA]}`;
    return { kind: "image", url, text: "A picture from the tool" };
  }
  const file = member(block, names.EMBEDDED);
  const text = member(file, names.FILE_TEXT);
  if (typeof text !== "string") return layOut(block);
  const title = `${member(file, names.FILE_URI)}`.replace(/.*\/(?=.)/, "");
  const shown = textNode(text);
  return { kind: "section", title, children: [typeof shown === "string" ? { kind: "code", text } : shown] };
};

export const contentsOf = (result: wire.CallToolResult): Contents => {
  let structured = result[wire.STRUCTURED];
  const found: unknown[] = [];
  const blocks: Node[] = [];
  for (const block of [result[wire.RESULT_BLOCKS] ?? []].flat()) {
    if (block?.[wire.BLOCK_TYPE] !== wire.TEXT_BLOCK) {
      if (block) blocks.push(blockNode(block));
      continue;
    }
    const text = `${block[wire.TEXT]}`;
    // Servers often wrap their text in an object, since structured content has to be one.
    if (isContainer(structured) && Object.values(structured).every((part) => part === text)) structured = undefined;
    const data = parseJSON(text);
    const hasLongNumber = /\d{16}/.test(text);
    if (!isContainer(data)) {
      // Text beside the data may say that a list was cut.
      if (data !== null && (structured == null || data !== structured)) blocks.push(textNode(text));
    } else if (structured == null) found.push(hasLongNumber ? parseExactly(text) : data);
    // It is the same data, from before the host rounded it.
    else if (hasLongNumber && canonical(data) === canonical(structured)) structured = parseExactly(text);
  }
  return { data: structured ?? (found.length > 1 ? found : found[0]), blocks };
};

const isEmpty = (value: unknown): boolean => value == null || (isContainer(value) && Object.keys(value).length === 0);

const HIDDEN = new Set(layout.records?.flat().flatMap(({ key, hide }) => (hide ? key : [])));

/** An action's answer has no known type, and is often the row itself, so it loses each key that any type hides. */
const withoutHidden = (value: unknown): unknown => {
  if (!isContainer(value) || HIDDEN.size === 0) return value;
  if (Array.isArray(value)) return value.map(withoutHidden);
  const shown = Object.entries(value).filter(([key]) => !HIDDEN.has(key));
  return Object.fromEntries(shown.map(([key, part]) => [key, withoutHidden(part)]));
};

/** The layout's tags and actions apply only to a result that `isOwn`: one of the tool that opened the view. */
export const resultNode = ({ data, blocks }: Contents, isOwn?: boolean): Node => {
  const isBlank = (isContainer(data) ? Object.values(data) : [data]).every(isEmpty);
  const body = isBlank ? null : isOwn ? layOut(data, layout.root) : layOut(withoutHidden(data));
  const buttons = isOwn ? buttonsOf(data, undefined) : [];
  // On a record, the view's own buttons have that record as their subject.
  const record = nodesIn(body).find(({ kind }) => kind !== "stack");
  const isOnRecord = record?.kind === "record" && !!record.title;
  if (isOnRecord) record.buttons = [...buttons, ...(record.buttons ?? [])];
  const above = isOnRecord ? [] : buttons.map((each): Node => ({ kind: "button", ...each }));
  const children = [...above, ...blocks, body].filter((child) => child);
  return children.length > 1 ? { kind: "stack", children } : (children[0] ?? null);
};
