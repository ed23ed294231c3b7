// The opening call, and the requests that the view makes of the server.

import type { Failure, Profile } from "../common/api.js";
import { frameText } from "../common/frame-text.js";
import * as wire from "../common/names.js";
import type { CallToolResult } from "../common/types.js";
import { EchoLoop } from "./echo-loop.js";
import type { Detected } from "./findings.js";

export type CallState =
  | { phase: "none" | "pending" | "cancelled" }
  | { phase: "held" | "done"; result: CallToolResult; stale?: boolean }
  | { phase: "failed"; failure: Failure };

/** A call is mentioned after the first, and no longer waited for after the second. */
const SLOW_MS = 3000;
const HUNG_MS = 20_000;

/** A view that has had this many answers to the same request is polling, and may never stop. */
const POLLING_ANSWERS = 3;

/** The key of the opening call, which no id of the view's can equal. */
const OPENING = Symbol();

const textOf = (result: unknown): string => {
  const blocks = [Object(result)[wire.RESULT_BLOCKS]].flat();
  return blocks.flatMap((block) => Object(block)[wire.TEXT] ?? []).join("\n") || "(no text)";
};

const hasContent = (result: unknown): boolean => {
  const blocks: unknown = Object(result)[wire.RESULT_BLOCKS];
  return Array.isArray(blocks) && blocks.some((block) => `${Object(block)[wire.TEXT] ?? "not text"}`.trim());
};

export class Calls {
  readonly #tool: string;
  readonly #profile: Profile;
  readonly #callerHasDeadline: boolean;
  readonly #running = new Map<unknown, { name: string; since: number }>();
  /** By what was called, so that a later success takes a failure back. */
  readonly #outcomes = new Map<unknown, Detected | undefined>();
  readonly #answers = new Map<string, number>();
  readonly #echoLoop = new EchoLoop();
  #opening: CallState = { phase: "none" };
  /** The seconds that a caller waited before it gave up. */
  #gaveUpAfter: number | undefined;

  constructor(tool: string, profile: Profile, callerHasDeadline: boolean) {
    this.#tool = tool;
    this.#profile = profile;
    this.#callerHasDeadline = callerHasDeadline;
  }

  get opening(): CallState {
    return this.#opening;
  }

  set opening(state: CallState) {
    this.#opening = state;
    if (state.phase === "pending") this.start(OPENING, this.#tool);
    else this.drop(OPENING);
    this.#outcomes.set(OPENING, this.#judgeOpening(state));
  }

  start(id: unknown, name: string): void {
    this.#running.set(id, { name, since: performance.now() });
  }

  startTool(id: unknown, name: string): void {
    if (this.#profile.echoes) this.#echoLoop.called(name);
    this.start(id, name);
  }

  drop(id: unknown): void {
    this.#running.delete(id);
  }

  /** Takes the host's answer to any request of the view. */
  answered(id: unknown, result: unknown, error: unknown): void {
    const name = this.#running.get(id)?.name;
    if (name === undefined) return;
    this.drop(id);
    this.#answers.set(name, (this.#answers.get(name) ?? 0) + 1);
    const text = error ? `${Object(error).message}` : Object(result)[wire.TOOL_FAILED] && textOf(result);
    this.#outcomes.set(
      name,
      text ? { cause: "tool-own-failed", values: { name, text } } : this.#tooLarge(name, result),
    );
  }

  endRound(): void {
    this.#echoLoop.endRound(this.#running.size > 0);
  }

  /** Counts each call that is still running as hung, and says whether there is one. */
  giveUp(seconds: number): boolean {
    this.#gaveUpAfter = seconds;
    return this.#running.size > 0;
  }

  /** An answer may still come. */
  get awaited(): boolean {
    if (this.#echoLoop.undecided) return true;
    return [...this.#running].some(([id, { name, since }]) => {
      const polling = id !== OPENING && (this.#answers.get(name) ?? 0) >= POLLING_ANSWERS;
      return !polling && performance.now() - since < this.#limitOf(id);
    });
  }

  /** The view has had an answer to a request of its own. */
  get hasAnswers(): boolean {
    return this.#answers.size > 0;
  }

  /** All that the view has came from an earlier start of the server, whose tools may have differed. */
  get onlyStale(): boolean {
    return this.#opening.phase === "done" && !!this.#opening.stale && !this.hasAnswers;
  }

  /** Nothing that the view could be waiting for is late, and nothing has failed. */
  get wentWell(): boolean {
    return !this.#running.size && ![...this.#outcomes.values()].some((it) => it?.cause.startsWith("tool-"));
  }

  get detected(): Detected[] {
    const late = [...this.#running].map(([id, { name, since }]): Detected | undefined => {
      if (this.#gaveUpAfter !== undefined) return { cause: "tool-hung", values: { name, seconds: this.#gaveUpAfter } };
      const waited = performance.now() - since;
      if (waited < SLOW_MS) return undefined;
      const slow = waited < this.#limitOf(id);
      return { cause: slow ? "tool-slow" : "tool-hung", values: { name, seconds: (slow ? SLOW_MS : HUNG_MS) / 1000 } };
    });
    return [...this.#outcomes.values(), ...late, this.#echoLoop.confirmed].filter((found) => found !== undefined);
  }

  #limitOf(id: unknown): number {
    return id === OPENING && this.#callerHasDeadline ? Infinity : HUNG_MS;
  }

  #judgeOpening(state: CallState): Detected | undefined {
    if (state.phase === "failed") {
      const { finding, gone, message } = state.failure;
      return { cause: finding ?? (gone ? "tool-gone" : "tool-refused"), values: { text: message } };
    }
    if (state.phase !== "done") return undefined;
    if (Object(state.result)[wire.TOOL_FAILED]) return { cause: "tool-failed", values: { text: textOf(state.result) } };
    const empty: Detected = { cause: "result-without-content", values: { content: wire.RESULT_BLOCKS } };
    return this.#tooLarge(this.#tool, state.result) ?? (hasContent(state.result) ? undefined : empty);
  }

  #tooLarge(name: string, result: unknown): Detected | undefined {
    const limit = this.#profile.resultLimit;
    const size = limit && frameText(result).length;
    if (size <= limit) return undefined;
    const values = { name, size: size.toLocaleString("en"), limit: limit.toLocaleString("en") };
    return { cause: "result-too-large", values };
  }
}
