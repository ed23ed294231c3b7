// Laying out megabytes of text blocks a page for seconds, so the page shows excerpts.

import { frameText } from "../../browser/common/frame-text.js";

const TEXT_LIMIT = 20_000;
const STRING_LIMIT = 2_000;

export const excerpt = (text: string, limit = TEXT_LIMIT): string =>
  text.length > limit
    ? `${text.slice(0, limit)}… (${(text.length - limit).toLocaleString("en")} more characters)`
    : text;

/** Indents JSON text. Long strings are cut first, so that the keys after them still show. */
export const indented = (json: string): string =>
  excerpt(
    JSON.stringify(
      JSON.parse(json),
      (_, value) => (typeof value === "string" ? excerpt(value, STRING_LIMIT) : value),
      2,
    ),
  );

export const jsonExcerpt = (value: unknown): string => indented(frameText(value));
