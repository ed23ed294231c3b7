import type { ResultWith } from "./api.js";
import * as wire from "./wire.js";

/** Returns undefined for text that is not JSON. */
export const parseJSON = (text: string | null | undefined): unknown => {
  try {
    return JSON.parse(text as string);
  } catch {
    return undefined;
  }
};

/** Hosts send what they like, so neither the list nor a block in it is taken on trust. */
export const textsOf = (result: wire.CallToolResult): string[] =>
  [result[wire.RESULT_BLOCKS] as wire.TextContent[] | undefined]
    .flat()
    .flatMap((block) => (block?.[wire.BLOCK_TYPE] === wire.TEXT_BLOCK ? block[wire.TEXT] : []));

/** Some hosts strip structured content, so servers repeat it as JSON in a text block. */
export const dataInText = (result: wire.CallToolResult): unknown =>
  textsOf(result)
    .map(parseJSON)
    .find((data) => data != null) ??
  (textsOf(result).join("\n") || null);

/** Returns a result's data: the structured content, else the first text block that is JSON, else the text. */
export const dataOf = <Data = unknown>(result: ResultWith<Data>): Data | null =>
  result[wire.STRUCTURED] ?? (dataInText(result as wire.CallToolResult) as Data | null);
