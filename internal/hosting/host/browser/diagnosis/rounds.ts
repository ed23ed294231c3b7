// Time is counted in rounds: a short pause, and then a round trip through the inspector. On a busy machine
// the rounds slow down as the view does, so patience does not run out early.

import type { Look } from "../common/inspector-api.js";
import type { Suspect } from "./findings.js";

export const ROUND_MS = 50;
/** A view that does nothing for this many rounds is quiet. */
export const QUIET = 4;
/** A clock or a spinner never goes quiet, and is watched for this many. */
export const RESTLESS = 12;
/** Something that is missing gets this many rounds to appear. */
export const PATIENCE = 40;
/** Nothing is waited for longer. */
export const LONGEST = 500;

/** A symptom, which counts only once it has lasted. */
export class Lasting {
  readonly #needed: number;
  #suspect: Suspect | undefined;
  #rounds = 0;

  constructor(needed: number) {
    this.#needed = needed;
  }

  see(suspect: Suspect | undefined): void {
    this.#rounds = suspect && suspect.cause === this.#suspect?.cause ? this.#rounds + 1 : 0;
    this.#suspect = suspect;
  }

  get confirmed(): Suspect | undefined {
    return this.#rounds >= this.#needed ? this.#suspect : undefined;
  }

  get undecided(): boolean {
    return !!this.#suspect && !this.confirmed;
  }
}

/** A height that doubles with each report soon stops at the browser's own limit, far above this. */
const RUNAWAY_PX = 1_000_000;

/** Tells a height that feeds on itself from one that follows new content or a transition. */
export class Heights {
  #height: number | undefined;
  #bulk = 0;
  #sinceContent = 0;
  #sinceMove = 0;
  /** Rounds in which the height moved and the content did not, with no long rest between them. */
  #moves = 0;

  see(height: number | undefined, { bulk }: Look, limit: number): void {
    this.#sinceContent = bulk === this.#bulk ? this.#sinceContent + 1 : 0;
    this.#sinceMove = height === this.#height ? this.#sinceMove + 1 : 0;
    this.#bulk = bulk;
    this.#height = height;
    if (this.#sinceMove === 0 && this.#sinceContent > 2) this.#moves++;
    // A loop that the host's limit has stopped is still one.
    const capped = this.#moves >= PATIENCE && limit > 0 && (height ?? 0) >= limit;
    if (!capped && this.#sinceMove >= (this.#moves > 2 ? RESTLESS : QUIET)) this.#moves = 0;
  }

  get confirmed(): Suspect | undefined {
    return this.#moves >= PATIENCE || (this.#height ?? 0) > RUNAWAY_PX ? { cause: "size-loop" } : undefined;
  }

  get undecided(): boolean {
    return this.#moves > 0 && !this.confirmed;
  }
}
