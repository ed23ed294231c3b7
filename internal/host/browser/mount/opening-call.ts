import { textWithDigits } from "../common/digits.js";
import * as wire from "../common/names.js";
import type { CallToolResult } from "../common/types.js";
import type { CallState } from "../diagnosis/calls.js";
import { type Channel, failureOf } from "./channel.js";
import type { MountOptions } from "./options.js";
import { partialInputs } from "./partial-input.js";
import { asDelivered } from "./profile.js";

const STREAM_STEP_MS = 80;

/** No real host stands between a tool and its stand-in, so that gets as text the digits which a host would lose. */
const withExactText = (result: CallToolResult): CallToolResult => {
  const text = textWithDigits(result[wire.STRUCTURED]);
  const block = { [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: text ?? "" } as const;
  return text ? { ...result, [wire.RESULT_BLOCKS]: [...(result[wire.RESULT_BLOCKS] ?? []), block] } : result;
};

/** Makes the opening call, and gives the view its input and then one outcome. */
export class OpeningCall {
  readonly #options: MountOptions;
  readonly #channel: Channel;
  readonly #report: (state: CallState) => void;
  readonly #controller = new AbortController();
  #open = false;
  #holding: boolean;
  #release: (() => void) | undefined;

  constructor(options: MountOptions, channel: Channel, report: (state: CallState) => void) {
    this.#options = options;
    this.#channel = channel;
    this.#report = report;
    this.#holding = options.hold;
  }

  /** The call does not wait for the view to be `ready`, but streaming does. */
  async run(ready: Promise<void>): Promise<void> {
    const { opening, profile, strip, tool } = this.#options;
    if (opening.kind === "none") return;
    const { signal } = this.#controller;
    this.#open = true;
    this.#report({ phase: "pending" });
    try {
      const input = this.#sendInput(JSON.parse(opening.args), ready);
      const result = opening.kind === "replay" ? opening.result : await this.#call(opening.args);
      if (this.#holding && !signal.aborted) {
        await new Promise<void>((release) => {
          this.#release = release;
          this.#report({ phase: "held", result });
        });
      }
      signal.throwIfAborted();
      this.#report({ phase: "done", result, stale: opening.kind === "replay" && !!opening.stale });
      await input;
      this.#end(wire.TOOL_RESULT, asDelivered(tool.addCommand ? withExactText(result) : result, profile, strip));
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      this.#end(wire.TOOL_CANCELLED, { [wire.REASON]: failure.message });
      this.#report({ phase: "failed", failure });
    }
  }

  release(): void {
    this.#holding = false;
    this.#release?.();
  }

  /** Tells the server and the view, unless the view already has its outcome. */
  cancel(reason: string): void {
    if (!this.#open) return;
    this.#end(wire.TOOL_CANCELLED, { [wire.REASON]: reason });
    this.#report({ phase: "cancelled" });
  }

  #end(method: string, params: unknown): void {
    const told = method !== wire.TOOL_CANCELLED || this.#options.profile.toolCancelled;
    if (this.#open && told) this.#channel.notify(method, params);
    this.#open = false;
    this.#controller.abort();
  }

  async #call(args: string): Promise<CallToolResult> {
    const { connection, tool } = this.#options;
    const quote = JSON.stringify;
    const params = `{${quote(wire.TOOL_NAME)}:${quote(tool.name)},${quote(wire.TOOL_ARGUMENTS)}:${args}}`;
    const query = { from: "host", method: wire.CALL_TOOL, params } as const;
    return (await connection.ask("forward", query, this.#controller.signal)) as CallToolResult;
  }

  async #sendInput(args: unknown, ready: Promise<void>): Promise<void> {
    if (this.#options.partial && this.#options.profile.partialInput) {
      await ready;
      for (const partial of partialInputs(args)) {
        if (!this.#open) return;
        this.#channel.notify(wire.TOOL_INPUT_PARTIAL, { [wire.PARTIAL_INPUT]: partial });
        await new Promise((resolve) => setTimeout(resolve, STREAM_STEP_MS));
      }
    }
    if (this.#open) this.#channel.notify(wire.TOOL_INPUT, { [wire.INPUT]: args });
  }
}
