import type { Position } from "../common/inspector-api.js";

export interface InspectedPage {
  html: string;
  /** Turns a position that the browser reports into one in the page without the inspector. */
  asServed(at: Position): Position;
}

/** Everything up to the end of the doctype. Only space, comments and an XML declaration may precede it. */
const PROLOGUE = /^(?:\s|<!--(?:(?!-->).)*-->|<\?[^>]*>)*<!doctype[^>]*>/is;

/** Puts the inspector and the host's `style`, which are one line, ahead of all the page's scripts, styles and policies. */
export const withInspector = (html: string, inspector: string, sandbox: string, style: string): InspectedPage => {
  const prologue = PROLOGUE.exec(html)?.[0] ?? "";
  const added = `<script data-sandbox="${sandbox}">${inspector.trim()}</script>${style}`;
  const line = prologue.split("\n").length;
  return {
    html: prologue + added + html.slice(prologue.length),
    asServed: (at) => (at.file || at.line !== line ? at : { ...at, column: Math.max(1, at.column - added.length) }),
  };
};
