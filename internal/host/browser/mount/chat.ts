import * as wire from "../common/names.js";
import type { Diagnosis } from "../diagnosis/diagnosis.js";
import type { MountOptions } from "./options.js";
import { blocksText, listAt } from "./requests.js";

const CONTEXT_ERASED = { cause: "context-erased" } as const;

/** What a view says to the conversation: its prompts, and what the model is to know. */
export class Chat {
  readonly #options: MountOptions;
  readonly #diagnosis: Diagnosis;
  #inputBox = "";
  #hasContext = false;

  constructor(options: MountOptions, diagnosis: Diagnosis) {
    this.#options = options;
    this.#diagnosis = diagnosis;
  }

  prompt(params: unknown): object {
    const { profile, listener } = this.#options;
    const text = blocksText(listAt(params, wire.MESSAGE_BLOCKS));
    if (profile.message === "fills") return this.#fillInputBox(text);
    listener.asked({ kind: "prompt", text });
    return {};
  }

  updateContext(params: unknown): object {
    const { [wire.MODEL_BLOCKS]: blocks, [wire.MODEL_STATE]: state } = Object(params);
    const text = blocks === undefined ? "" : blocksText(listAt(params, wire.MODEL_BLOCKS));
    this.#hasContext = text !== "" || Object.keys(Object(state)).length > 0;
    this.#diagnosis.madeUpFor(CONTEXT_ERASED);
    this.#options.listener.asked({ kind: "model-context", text, state });
    return {};
  }

  /** The context is attached to the input box, so what fills the box replaces it. */
  #fillInputBox(text: string): object {
    if (this.#inputBox.trim()) {
      this.#diagnosis.shortfall({ cause: "input-box-full" });
      return { [wire.MESSAGE_FAILED]: true };
    }
    const erasedContext = this.#hasContext;
    this.#inputBox = text;
    this.#hasContext = false;
    if (erasedContext) this.#diagnosis.shortfall(CONTEXT_ERASED);
    const empty = (): void => {
      this.#inputBox = "";
    };
    this.#options.listener.asked({ kind: "input-box", text, erasedContext, empty });
    return {};
  }
}
