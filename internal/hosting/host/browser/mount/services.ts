import type { CallToolResult } from "../../../../../out/ts/types.js";
import type { Events } from "../common/api.js";
import { frameText } from "../common/frame-text.js";
import * as wire from "../common/names.js";
import { type Channel, failureOf } from "./channel.js";
import type { MountOptions } from "./options.js";
import { asDelivered, MAX_STATE_BYTES, missingFeature } from "./profile.js";
import { blocksText, listAt, offeredFile, refuse, stringAt, type ViewRequest } from "./requests.js";

/** MCP's code for a sampling request that the user turned down. */
const DECLINED = -1;

const LIST_CHANGES: (string | null)[] = [wire.TOOLS_CHANGED, wire.RESOURCES_CHANGED, wire.PROMPTS_CHANGED];

/** postMessage carries a BigInt or a cycle, but no real host can pass one on. */
const jsonOf = (params: unknown): string => {
  try {
    return JSON.stringify(params) ?? "";
  } catch (error) {
    return refuse(`The params are not JSON: ${failureOf(error).message}`);
  }
};

/** Hears the result of each call of the view, as the server gave it. */
type ResultListener = (tool: string, result: CallToolResult) => void;

/** What the host does for a view: it passes a request to the server, or to the user. */
export class Services {
  readonly #options: MountOptions;
  readonly #channel: Channel;
  readonly #lifetime: AbortSignal;
  readonly #onResult: ResultListener;

  constructor(options: MountOptions, channel: Channel, lifetime: AbortSignal, onResult: ResultListener) {
    this.#onResult = onResult;
    this.#options = options;
    this.#channel = channel;
    this.#lifetime = lifetime;
  }

  answer(method: string, params: unknown, signal: AbortSignal): unknown {
    const text = jsonOf(params);
    const fields = Object(params);
    switch (method) {
      case wire.PING:
        return {};
      case wire.OPEN_LINK:
        return this.#show({ kind: "link", url: stringAt(params, wire.LINK_URL) });
      case wire.MESSAGE:
        return this.#show({ kind: "prompt", text: blocksText(listAt(params, wire.MESSAGE_BLOCKS)) });
      case wire.UPDATE_MODEL: {
        const blocks = fields[wire.MODEL_BLOCKS] === undefined ? [] : listAt(params, wire.MODEL_BLOCKS);
        return this.#show({ kind: "model-context", text: blocksText(blocks), state: fields[wire.MODEL_STATE] });
      }
      case wire.DOWNLOAD:
        return this.#show({ kind: "download", files: listAt(params, wire.DOWNLOAD_ITEMS).map(offeredFile) });
      case wire.SET_VIEW_STATE:
        return this.#saveViewState(fields[wire.NEW_VIEW_STATE]);
      case wire.SAMPLE:
        return this.#sample(params, signal);
      case wire.CALL_TOOL:
        return this.#callTool(fields[wire.TOOL_NAME], text, fields[wire.TOOL_ARGUMENTS], signal);
      default:
        return this.#options.connection.ask("forward", { from: "view", method, params: text }, signal);
    }
  }

  notified(method: string, params: unknown): void {
    if (method === wire.REQUEST_TEARDOWN) this.#show({ kind: "teardown" });
    if (method === wire.LOG) {
      const { [wire.LOG_LEVEL]: level, [wire.LOG_DATA]: data } = Object(params);
      const parts = [level, data].map((part) => (typeof part === "string" ? part : frameText(part)));
      this.#show({ kind: "log", text: parts.join(": ") });
    }
  }

  /** Passes on a notification of the server, if it concerns this view. */
  relay({ method, params }: Events["notification"]): void {
    const token = Object(params)[wire.PROGRESS_TOKEN];
    const awaited = (request: unknown): boolean => Object(request)._meta?.[wire.PROGRESS_TOKEN] === token;
    const concerns =
      method === wire.PROGRESS
        ? token !== undefined && this.#channel.running.some(awaited)
        : LIST_CHANGES.includes(method) && !missingFeature(this.#options.profile, method);
    if (concerns && this.#channel.ready) this.#channel.notify(method, params ?? undefined);
  }

  #show(request: ViewRequest): object {
    this.#options.listener.asked(request);
    return {};
  }

  #saveViewState(state: unknown): object {
    if (typeof state !== "object" || Array.isArray(state)) refuse(`"${wire.NEW_VIEW_STATE}" must be an object or null`);
    const text = JSON.stringify(state);
    const { size } = new Blob([text]);
    if (size > MAX_STATE_BYTES) refuse(`The state has ${size} bytes, and the host keeps at most ${MAX_STATE_BYTES}`);
    // A host stores JSON, so a Date comes back as a string.
    this.#options.viewState.value = JSON.parse(text);
    return this.#show({ kind: "view-state", state: this.#options.viewState.value });
  }

  async #sample(params: unknown, signal: AbortSignal): Promise<object> {
    const text = await this.#options.listener.sample(params, AbortSignal.any([signal, this.#lifetime])).catch(() => {
      throw { code: DECLINED, message: "The user declined the sampling request." };
    });
    return {
      [wire.SAMPLE_ROLE]: wire.ASSISTANT,
      [wire.SAMPLE_CONTENT]: { [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: text },
      [wire.SAMPLE_MODEL]: "synapsegen",
    };
  }

  async #callTool(name: string, params: string, args: unknown, signal: AbortSignal): Promise<CallToolResult> {
    const { connection, profile, strip } = this.#options;
    if (profile.echoes) this.#channel.notify(wire.TOOL_INPUT, args ? { [wire.INPUT]: args } : {});
    const query = { from: "view", method: wire.CALL_TOOL, params } as const;
    const given = (await connection.ask("forward", query, signal)) as CallToolResult;
    this.#onResult(name, given);
    const result = asDelivered(given, profile, strip);
    if (profile.echoes) this.#channel.notify(wire.TOOL_RESULT, result);
    return result;
  }
}
