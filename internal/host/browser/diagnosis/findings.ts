import type { Cause, Finding, Setup } from "../common/api.js";

/** A cause in the table of findings, with the values of its placeholders. */
export interface Detected {
  cause: Cause;
  values?: Record<string, string | number>;
  /** Errors that the view has logged, which may say why. */
  logged?: string[];
}

/** A value may be a whole data URL, or a server's stack trace. */
const MAX_VALUE_LENGTH = 600;

const shorten = (text: string): string =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;

export const toFinding = (causes: Setup["causes"], found: Detected, tool: string, host: string): Finding => {
  const cause = causes[found.cause];
  if (!cause) throw Error(`synapsegen has a bug: the table of findings lacks ${found.cause}`);
  const values: Detected["values"] = { tool, host, ...found.values };
  const fill = (text: string): string => text.replace(/\{(\w+)\}/g, (all, name) => shorten(`${values[name] ?? all}`));
  const logged = (found.logged ?? []).map((error) => `\nThe view logged: ${shorten(error)}`);
  return { ...cause, text: fill(cause.text) + logged.join(""), remedy: fill(cause.remedy), tool, host };
};
