import { textsOf } from "./data.js";
import type * as wire from "./wire.js";

/** A tool reported a failure inside its result. */
export class ToolCallError extends Error {
  override name = "ToolCallError";
  declare result: wire.CallToolResult;

  constructor(result: wire.CallToolResult) {
    super(textsOf(result)[0] ?? "The tool failed");
    this.result = result;
  }
}

/** The other errors differ only in name, so they share no class. A host's own error overrides the message. */
export const failure = (name: string, message: string, hostError?: object): Error =>
  Object.assign(Error(message), hostError, { name });

export const refusal = (hostError?: object): Error => failure("HostError", "The host refused", hostError);
