import { textsOf } from "./data.js";
import type * as wire from "./wire.js";

/** A tool reported a failure inside its result. */
export class ToolCallError extends Error {
  declare result: wire.CallToolResult;

  constructor(result: wire.CallToolResult) {
    super(textsOf(result)[0]);
    this.name = "ToolCallError";
    this.result = result;
  }
}

/** The other errors differ only in name, so they share no class. */
export const failure = (name: string, details?: object): Error =>
  Object.assign(Error(), { message: name }, details, { name });
