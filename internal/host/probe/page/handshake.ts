// What the host says of itself.

import * as wire from "../../browser/common/names.js";
import type { Facts } from "./api.js";

export type Context = Record<string, unknown>;

/** The wire's names, by those of a profile. */
export const MODES = { inline: wire.INLINE, fullscreen: wire.FULLSCREEN, pip: wire.PIP };
const CAPABILITIES = {
  message: wire.CAN_MESSAGE,
  modelContext: wire.CAN_UPDATE_MODEL,
  download: wire.CAN_DOWNLOAD,
  sampling: wire.CAN_SAMPLE,
  viewState: wire.CAN_KEEP_STATE,
  logging: wire.CAN_LOG,
  readResources: wire.CAN_READ_RESOURCES,
};

export const namesWhere = (names: Record<string, string>, holds: (name: string) => boolean): string[] =>
  Object.entries(names).flatMap(([ours, theirs]) => (holds(theirs) ? ours : []));

export const variablesOf = (context: Context): Record<string, unknown> =>
  Object(Object(context[wire.STYLES])[wire.VARIABLES]);

const kindOfVariables = (context: Context): string => {
  const values = Object.values(variablesOf(context)).filter(Boolean);
  if (!values.length) return "none";
  return values.some((value) => `${value}`.includes("var(")) ? "references" : "colors";
};

/** `context` is that of the greeting, with the changes since. */
export const describeHandshake = (greeting: Record<string, unknown>, context: Context): Facts => {
  const capabilities = Object(greeting[wire.HOST_CAPABILITIES]);
  const modes = context[wire.MODES];
  const sparse = !Object.keys({ ...capabilities, ...Object(greeting[wire.HOST_CONTEXT]) }).length;
  return {
    sparse,
    // An empty answer leaves out what the host has along with what it lacks.
    ...(!sparse && {
      advertises: namesWhere(CAPABILITIES, (key) => Boolean(capabilities[key])),
      toolInfo: Boolean(context[wire.TOOL_INFO]),
    }),
    styleVariables: kindOfVariables(context),
    modes: Array.isArray(modes) ? namesWhere(MODES, (mode) => modes.includes(mode)) : undefined,
  };
};
