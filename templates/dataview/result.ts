// What there is to show of a tool's result.

import { parseJSON } from "../ts/data.js";
import { canonical } from "../ts/echo.js";
import * as wire from "../ts/wire.js";
import { element } from "./dom.js";
import { isContainer } from "./fields.js";
import * as names from "./names.js";

export interface Contents {
  data: unknown;
  /** The blocks that are not data: pictures as elements, and the rest as values. */
  blocks: unknown[];
}

/** Keeps every digit of an integer that a browser would round, where the browser shows the source. */
const parseExactly = (text: string): unknown =>
  JSON.parse(text, (_key, value, { source = "" }: { source?: string } = {}) =>
    /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value,
  );

export const contentsOf = (result: wire.CallToolResult): Contents => {
  let structured = result[wire.STRUCTURED];
  const found: unknown[] = [];
  const blocks: unknown[] = [];
  for (const block of [result[wire.RESULT_BLOCKS] ?? []].flat()) {
    if (block?.[names.IMAGE_KIND] === names.IMAGE_BLOCK) {
      const src = `data:${block[names.IMAGE_TYPE]};base64,${block[names.IMAGE_DATA]}`;
      blocks.push(element("img", { src, alt: "A picture from the tool" }));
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
    } else if (block) blocks.push(block);
  }
  return { data: structured ?? (found.length > 1 ? found : found[0]), blocks };
};
