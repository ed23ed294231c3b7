import type { Sight } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import { type Outcome, quote } from "./appearance.js";
import type { Detected } from "./findings.js";

/** What JavaScript makes of a value that is missing, or of another type. */
const WORDS = ["undefined", "NaN", "[object Object]", "Invalid Date"];

/** Finds those words in a view that was never sent them. */
export class BrokenValues {
  #unsent = WORDS;

  /** Is told of each frame that the view is sent, since it may show its arguments and its own calls' results too. */
  sent(frameText: string): void {
    this.#unsent = this.#unsent.filter((word) => !frameText.includes(word));
  }

  shown({ readable, textsBefore }: Sight, { stripped }: Outcome): Detected | undefined {
    // Text that stood there before the result is the page's own wording.
    const text = readable.find(
      (text) => this.#unsent.some((word) => text.includes(word)) && !textsBefore.includes(text),
    );
    if (!text) return undefined;
    return {
      cause: stripped ? "value-stripped" : "value-broken",
      values: { text: quote(text), structured: wire.STRUCTURED },
    };
  }
}
