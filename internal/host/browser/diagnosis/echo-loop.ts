import type { Detected } from "./findings.js";
import { ROUND_MS } from "./rounds.js";

/** This many steps with no idle round look like a loop. Calls that are made together are one step. */
const LOOP_STEPS = 20;
/** The next step is not waited for longer, even if a call is still running. A pause this long ends a loop. */
const STEP_MS = 3000;

/** Notices a view that takes the echo of each of its calls for a reason to call again. */
export class EchoLoop {
  confirmed: Detected | undefined;
  #steps = 0;
  #steppedAt = -Infinity;
  /** The view has had a call at some time in this round. */
  #busy = false;

  called(name: string): void {
    this.#busy = true;
    if (performance.now() - this.#steppedAt < ROUND_MS) return;
    this.#steppedAt = performance.now();
    if (++this.#steps >= LOOP_STEPS) this.confirmed ??= { cause: "echo-loop", values: { name } };
  }

  endRound(calling: boolean): void {
    if (!this.#busy) this.#steps = 0;
    if (!this.#steps && performance.now() - this.#steppedAt > STEP_MS) this.confirmed = undefined;
    this.#busy = calling;
  }

  get undecided(): boolean {
    return !this.confirmed && this.#steps > 1 && performance.now() - this.#steppedAt < STEP_MS;
  }
}
