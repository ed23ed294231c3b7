import type { Cause, Finding, Setup } from "../common/api.js";

/** A cause in the table of findings, with the values of its placeholders. */
export interface Detected {
  cause: Cause;
  values?: Record<string, string | number>;
  /** Errors that the view has logged, which may say why. */
  logged?: string[];
}

/** A value may be a whole data URL. Or it has a server's log after its first line, whose end says why it crashed. */
const MAX_LINE_LENGTH = 600;
const MAX_LINES = 40;

const shorten = (text: string): string => {
  const lines = text.split("\n");
  if (lines.length > MAX_LINES) lines.splice(1, lines.length - MAX_LINES, "…");
  return lines.map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line)).join("\n");
};

export const toFinding = (causes: Setup["causes"], found: Detected, tool: string, host: string): Finding => {
  const cause = causes[found.cause];
  if (!cause) throw Error(`synapsegen has a bug: the table of findings lacks ${found.cause}`);
  const values: Detected["values"] = { tool, host, ...found.values };
  const fill = (text: string): string => text.replace(/\{(\w+)\}/g, (all, name) => shorten(`${values[name] ?? all}`));
  const logged = (found.logged ?? []).map((error) => `\nThe view logged: ${shorten(error)}`);
  return { ...cause, text: fill(cause.text) + logged.join(""), remedy: fill(cause.remedy), tool, host };
};
