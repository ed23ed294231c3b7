import type { Event, Prepared } from "../common/api.js";
import { frameText } from "../common/frame-text.js";
import * as wire from "../common/names.js";
import type { Diagnosis } from "../diagnosis/diagnosis.js";
import { type Channel, failureOf } from "./channel.js";
import { Chat } from "./chat.js";
import type { MountOptions } from "./options.js";
import { MAX_STATE_BYTES, missingFeature } from "./profile.js";
import { listAt, offeredFile, refuse, stringAt, type ViewRequest } from "./requests.js";
import { ServerRequests } from "./server-requests.js";

/** MCP's code for a sampling request that the user turned down. */
const DECLINED = -1;

/** A data URL may be of any length. */
const MAX_QUOTED = 100;

const LIST_CHANGES: (string | null)[] = [wire.TOOLS_CHANGED, wire.RESOURCES_CHANGED, wire.PROMPTS_CHANGED];

/** postMessage carries a BigInt or a cycle, but no real host can pass one on. */
const requireJSON = (params: unknown): void => {
  try {
    JSON.stringify(params);
  } catch (error) {
    refuse(`The params are not JSON: ${failureOf(error).message}`);
  }
};

/** What the host does for a view: it passes a request to the server, or to the user. */
export class Services {
  readonly #options: MountOptions;
  readonly #channel: Channel;
  readonly #lifetime: AbortSignal;
  readonly #diagnosis: Diagnosis;
  readonly #chat: Chat;
  readonly #server: ServerRequests;

  constructor(options: MountOptions, view: Prepared, channel: Channel, lifetime: AbortSignal, diagnosis: Diagnosis) {
    this.#options = options;
    this.#channel = channel;
    this.#lifetime = lifetime;
    this.#diagnosis = diagnosis;
    this.#chat = new Chat(options, diagnosis);
    this.#server = new ServerRequests(options, view.unseenTools, channel, diagnosis);
  }

  answer(method: string, params: unknown, signal: AbortSignal): unknown {
    requireJSON(params);
    switch (method) {
      case wire.PING:
        return {};
      case wire.OPEN_LINK:
        return this.#openLink(stringAt(params, wire.LINK_URL));
      case wire.MESSAGE:
        return this.#chat.prompt(params);
      case wire.UPDATE_MODEL:
        return this.#chat.updateContext(params);
      case wire.DOWNLOAD:
        return this.#show({ kind: "download", files: listAt(params, wire.DOWNLOAD_ITEMS).map(offeredFile) });
      case wire.SET_VIEW_STATE:
        return this.#saveViewState(Object(params)[wire.NEW_VIEW_STATE]);
      case wire.SAMPLE:
        return this.#sample(params, signal);
      case wire.CALL_TOOL:
        return this.#server.callTool(params, signal);
      default:
        return this.#server.forward(method, params, signal);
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
  relay({ method, params }: Required<Event>["notification"]): void {
    const token = Object(params)[wire.PROGRESS_TOKEN];
    const awaited = (request: unknown): boolean => Object(request)._meta?.[wire.PROGRESS_TOKEN] === token;
    const concerns =
      method === wire.PROGRESS
        ? this.#options.profile.progress && token !== undefined && this.#channel.running.some(awaited)
        : LIST_CHANGES.includes(method) && !missingFeature(this.#options.profile, method);
    if (concerns && this.#channel.ready) this.#channel.notify(method, params ?? undefined);
  }

  #show(request: ViewRequest): object {
    this.#options.listener.asked(request);
    return {};
  }

  #openLink(url: string): object {
    const isWeb = ["http:", "https:"].includes(URL.parse(url)?.protocol ?? "");
    if (isWeb || this.#options.profile.links === "any") return this.#show({ kind: "link", url });
    this.#diagnosis.shortfall({ cause: "link-not-web", values: { url: url.slice(0, MAX_QUOTED) } });
    return { [wire.LINK_FAILED]: true };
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
}
