import * as wire from "../common/names.js";
import type { CallToolResult } from "../common/types.js";
import type { Diagnosis } from "../diagnosis/diagnosis.js";
import { type Channel, failureOf } from "./channel.js";
import type { MountOptions } from "./options.js";
import { asDelivered, LISTINGS } from "./profile.js";
import { refuse } from "./requests.js";

/** The one code of a host that keeps none of the server's. */
const SERVER_ERROR = -32000;

/** Only these can fail at the server. Any other is unknown to the host itself. */
const PASSED_ON = [wire.CALL_TOOL, wire.READ_RESOURCE, ...LISTINGS];

/** Passes a view's requests to the server and the answers back, less what the profile loses on the way. */
export class ServerRequests {
  readonly #options: MountOptions;
  readonly #unseenTools: string[];
  readonly #channel: Channel;
  readonly #diagnosis: Diagnosis;

  constructor(options: MountOptions, unseenTools: string[], channel: Channel, diagnosis: Diagnosis) {
    this.#options = options;
    this.#unseenTools = unseenTools;
    this.#channel = channel;
    this.#diagnosis = diagnosis;
  }

  async forward(method: string, params: unknown, signal: AbortSignal): Promise<unknown> {
    const { connection, profile } = this.#options;
    try {
      return await connection.ask("forward", { from: "view", method, params: JSON.stringify(params) ?? "" }, signal);
    } catch (error) {
      if (profile.serverErrors || !PASSED_ON.includes(method)) throw error;
      throw { code: SERVER_ERROR, message: failureOf(error).message };
    }
  }

  async callTool(params: unknown, signal: AbortSignal): Promise<CallToolResult> {
    const { profile, strip } = this.#options;
    const { [wire.TOOL_NAME]: name, [wire.TOOL_ARGUMENTS]: args } = Object(params);
    if (this.#unseenTools.includes(name))
      refuse(`"${name}" is past the first page of tools, and the host reads no more.`);
    if (profile.echoes) this.#channel.notify(wire.TOOL_INPUT, args ? { [wire.INPUT]: args } : {});
    const given = (await this.forward(wire.CALL_TOOL, this.#asPassedOn(params), signal)) as CallToolResult;
    this.#diagnosis.judgeResult(name, given);
    const result = asDelivered(given, profile, strip);
    if (profile.echoes) this.#channel.notify(wire.TOOL_RESULT, result);
    return result;
  }

  #asPassedOn(params: unknown): unknown {
    const { callMeta, progress } = this.#options.profile;
    const { _meta, ...rest } = Object(params);
    if (callMeta || !_meta) return params;
    // The official SDK adds a token to every call, and a call does as well with no progress.
    const { [wire.PROGRESS_TOKEN]: token, ...own } = _meta;
    const keys = Object.keys(own).join(", ");
    if (keys)
      this.#diagnosis.shortfall({ cause: "call-meta-dropped", values: { name: `${rest[wire.TOOL_NAME]}`, keys } });
    return progress && token !== undefined ? { ...rest, _meta: { [wire.PROGRESS_TOKEN]: token } } : rest;
  }
}
