// Time is counted in rounds: a short pause, and then a round trip through the inspector. On a busy machine
// the rounds slow down as the view does, so no wait ends early.

import type { Profile } from "../common/api.js";
import { inlineHeight } from "../common/inline-height.js";
import type { Snapshot } from "../common/inspector-api.js";
import type { Detected } from "./findings.js";

export const ROUND_MS = 50;
/** A view that does nothing for this many rounds is quiet. */
export const QUIET_ROUNDS = 4;
/** A clock or a spinner never goes quiet, and is watched for this many. */
export const ANIMATION_ROUNDS = 12;
/** Something that is missing gets this many rounds to appear. */
export const GRACE_ROUNDS = 40;
/** Nothing is waited for longer. */
export const MAX_ROUNDS = 500;

/** A symptom, which counts only once it has lasted. */
export class PersistentSymptom {
  readonly #roundsNeeded: number;
  #found: Detected | undefined;
  #rounds = 0;

  constructor(roundsNeeded: number) {
    this.#roundsNeeded = roundsNeeded;
  }

  observe(found: Detected | undefined): void {
    this.#rounds = found && found.cause === this.#found?.cause ? this.#rounds + 1 : 0;
    this.#found = found;
  }

  get confirmed(): Detected | undefined {
    return this.#rounds >= this.#roundsNeeded ? this.#found : undefined;
  }

  get undecided(): boolean {
    return !!this.#found && !this.confirmed;
  }
}

/** A height that doubles with each report soon stops at the browser's own limit, far above this. */
const RUNAWAY_PX = 1_000_000;

/** A script that moves the height to and fro by no more than this is taken to animate something. */
const SMALL_SWING_PX = 48;

/** Tells a height that feeds on itself from one that follows new content, a transition or an animation. */
export class HeightLoop {
  #height: number | undefined;
  #contentSize = 0;
  #sinceContent = 0;
  #sinceMove = 0;
  /** Rounds in which the height moved and the content did not, with no long rest between them. */
  #moves = 0;

  /** Since the content last changed. */
  readonly #heights = new Set<number>();

  #sinceFrame = 0;

  observe(height: number | undefined, snapshot: Snapshot, profile: Profile): void {
    const limit = profile.heightLimit;
    const { contentSize, animated, rendered } = snapshot;
    const resized = height === undefined || Math.abs(inlineHeight(profile, height) - snapshot.height) <= 1;
    this.#sinceFrame = rendered && resized ? 0 : this.#sinceFrame + 1;
    if (this.#awaitsFrame && height === this.#height) return;
    this.#sinceContent = contentSize === this.#contentSize ? this.#sinceContent + 1 : 0;
    if (this.#sinceContent === 0) this.#heights.clear();
    const moved = height !== this.#height && !this.#isSwing(height ?? 0, animated);
    this.#sinceMove = moved ? 0 : this.#sinceMove + 1;
    if (height !== undefined) this.#heights.add(height);
    this.#contentSize = contentSize;
    this.#height = height;
    if (this.#sinceMove === 0 && this.#sinceContent > 2) this.#moves++;
    // A loop that the host's limit has stopped is still one.
    const capped = this.#moves >= GRACE_ROUNDS && limit > 0 && (height ?? 0) >= limit;
    if (!capped && this.#sinceMove >= (this.#moves > 1 ? ANIMATION_ROUNDS : QUIET_ROUNDS)) this.#moves = 0;
  }

  get confirmed(): Detected | undefined {
    return this.#moves >= GRACE_ROUNDS || (this.#height ?? 0) > RUNAWAY_PX ? { cause: "size-loop" } : undefined;
  }

  get undecided(): boolean {
    return (this.#moves > 0 || this.#awaitsFrame) && !this.confirmed;
  }

  /**
   * A loop takes a step with each frame that is drawn at the new height. A busy machine draws few, and a view
   * that is out of sight or in another display mode gets none.
   */
  get #awaitsFrame(): boolean {
    return this.#sinceFrame > 0 && this.#sinceFrame < GRACE_ROUNDS;
  }

  /** An animation stays within bounds. So does a loop that flips between two heights, but with nothing between them. */
  #isSwing(height: number, animated: boolean): boolean {
    const [low, high] = [Math.min(...this.#heights), Math.max(...this.#heights)];
    if (height < low || height > high) return false;
    return animated || (high - low <= SMALL_SWING_PX && this.#heights.size > 3);
  }
}
