import type { Profile, Sender } from "../common/api.js";
import { inlineHeight } from "../common/inline-height.js";
import type { Snapshot } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import type { Calls } from "./calls.js";
import type { Detected } from "./findings.js";

/** A view that measures its body leaves out the margins around it. */
const MARGINS_PX = 64;

/** Follows a view's frames, to know how far it has come. */
export class Progress {
  /** The proxy has been given the page. */
  served = false;
  /** The last height that the host accepted. */
  height: number | undefined;
  /** The first result that the view was sent. */
  delivered: object | undefined;
  /** The view was sent some argument. */
  hadInput = false;
  readonly #calls: Calls;
  #initialize: { id: unknown; refusal?: string } | undefined;
  #ready = false;
  #sizeDropped = false;
  #resized = false;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  onFrame(from: Sender, frame: unknown, dropped: boolean): void {
    const { id, method, params, result, error } = Object(frame);
    if (dropped) this.#sizeDropped ||= method === wire.SIZE_CHANGED;
    else if (from === "view") this.#fromView(id, method, Object(params));
    else if (method === wire.RESOURCE_READY) this.served = true;
    else if (method === wire.TOOL_INPUT) this.hadInput = Object.keys(Object(params?.[wire.INPUT])).length > 0;
    else if (method === wire.TOOL_RESULT) this.delivered ??= Object(params);
    else if (method === undefined) {
      if (error && this.#initialize && this.#initialize.id === id) this.#initialize.refusal = `${error.message}`;
      this.#calls.answered(id, result, error);
    }
  }

  /** The next step that a host waits for before it shows the view. */
  get missing(): Detected | undefined {
    const names = { initialize: wire.INITIALIZE, initialized: wire.INITIALIZED, sizeChanged: wire.SIZE_CHANGED };
    if (!this.#initialize) return { cause: "handshake-none", values: names };
    const { refusal } = this.#initialize;
    if (refusal) return { cause: "handshake-refused", values: { ...names, refusal } };
    if (!this.#ready) return { cause: "handshake-unfinished", values: names };
    if (this.height === undefined) return { cause: this.#sizeDropped ? "size-early" : "size-none", values: names };
    return undefined;
  }

  /** A view that has sent several heights follows its content, and may stop short of it on purpose. */
  outgrown({ height: frame, contentHeight }: Snapshot, profile: Profile): Detected | undefined {
    const { height = 0 } = this;
    const asAsked = Math.abs(inlineHeight(profile, height) - frame) <= 1;
    if (this.#resized || !asAsked || inlineHeight(profile, contentHeight) <= frame + MARGINS_PX) return undefined;
    return { cause: "size-outgrown", values: { height, contentHeight, sizeChanged: wire.SIZE_CHANGED } };
  }

  #fromView(id: unknown, method: unknown, params: Record<string, unknown>): void {
    const height = params[wire.HEIGHT];
    if (method === wire.INITIALIZE) this.#initialize = { id };
    else if (method === wire.INITIALIZED) this.#ready = true;
    else if (method === wire.SIZE_CHANGED && typeof height === "number") {
      this.#resized ||= height !== (this.height ?? height);
      this.height = height;
    } else if (method === wire.CANCELLED) this.#calls.drop(params[wire.CANCELLED_ID]);
    else if (id === undefined) return;
    else if (method === wire.CALL_TOOL) this.#calls.startTool(id, `${params[wire.TOOL_NAME]}`);
    else if (method === wire.READ_RESOURCE) this.#calls.start(id, `${params[wire.RESOURCE_URI]}`);
  }
}
