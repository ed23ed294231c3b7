import type { Cause, Finding } from "../common/api.js";

/** A cause in the table of findings, with the values of its placeholders. */
export interface Suspect {
  cause: string;
  values?: Record<string, string | number>;
}

/** A value may be a whole data URL, or a server's stack trace. */
const LONGEST_VALUE = 600;

const shorten = (text: string): string => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);

export const raise = (causes: Record<string, Cause>, suspect: Suspect, tool: string, host: string): Finding => {
  const cause = causes[suspect.cause];
  if (!cause) throw Error(`synapsegen has a bug: the table of findings lacks ${suspect.cause}`);
  const values: Suspect["values"] = { tool, host, ...suspect.values };
  const fill = (text: string): string => text.replace(/\{(\w+)\}/g, (all, name) => shorten(`${values[name] ?? all}`));
  return { ...cause, text: fill(cause.text), remedy: fill(cause.remedy), tool, host };
};
