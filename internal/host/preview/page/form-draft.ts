// What has been typed for one tool. The form and the JSON are two views of it.
import {
  ExactNumber,
  findUnfinished,
  type Json,
  type JsonObject,
  Nulled,
  parseJson,
  printJson,
  Unfinished,
} from "./form-json.js";
import { prefill } from "./form-prefill.js";

/** A value as plain JSON, in which whatever JSON would lose or misread has a tag. */
type Stored =
  | null
  | boolean
  | string
  | Stored[]
  | { number: string }
  | { unfinished: string }
  | { nulled: Stored[] }
  | { members: [string, Stored][] };

const encode = (value: Json): Stored => {
  if (value instanceof ExactNumber) return { number: value.text };
  if (value instanceof Unfinished) return { unfinished: value.text };
  if (value instanceof Nulled) return { nulled: value.before === undefined ? [] : [encode(value.before)] };
  if (value instanceof Map) return { members: [...value].map(([key, member]) => [key, encode(member)]) };
  return Array.isArray(value) ? value.map(encode) : value;
};

const decode = (stored: Stored): Json => {
  if (stored === null || typeof stored !== "object") return stored;
  if (Array.isArray(stored)) return stored.map(decode);
  if ("number" in stored) return new ExactNumber(stored.number);
  if ("unfinished" in stored) return new Unfinished(stored.unfinished);
  if ("nulled" in stored) return new Nulled(stored.nulled.map(decode)[0]);
  return new Map(stored.members.map(([key, member]) => [key, decode(member)]));
};

export class Draft {
  /** The fields edit them in place. A string says why the typed JSON holds none. */
  args: JsonObject | string = new Map();
  /** The JSON as it was typed, until a field is edited. */
  #typed: string | undefined;
  /** The schema whose required keys have been prefilled. */
  #schemaText: string | undefined;

  /** Reads what `stored` gave. Any other text gives an empty draft. */
  static restore(stored: string): Draft {
    const draft = new Draft();
    try {
      const kept = JSON.parse(stored).synapsegenDraft;
      const args = decode(kept.args);
      if (args instanceof Map) draft.args = args;
      if (typeof kept.typed === "string") draft.type(kept.typed);
      draft.#schemaText = kept.schemaText;
    } catch {
      // Another program may have had this port.
    }
    return draft;
  }

  get stored(): string {
    const args = this.#typed === undefined ? encode(this.args) : null;
    return JSON.stringify({ synapsegenDraft: { args, typed: this.#typed, schemaText: this.#schemaText } });
  }

  /** What the JSON view shows. */
  get text(): string {
    return this.#typed ?? printJson(this.args);
  }

  /** Why the arguments cannot be sent, if they cannot. */
  get fault(): string | undefined {
    if (typeof this.args === "string") return this.args;
    const path = findUnfinished(this.args);
    return path && `The value of ${path.join(" › ")} is missing, or is not a number or other valid JSON.`;
  }

  /** Takes an edit of the JSON view. */
  type(text: string): void {
    const value = parseJson(text.trim() ? text : "{}");
    this.#typed = text;
    if (value instanceof Error) this.args = `The arguments are not valid JSON: ${value.message}`;
    else this.args = value instanceof Map ? value : "The arguments must be a JSON object.";
  }

  /** Hears that `args` was edited in place. */
  edited(): void {
    this.#typed = undefined;
  }

  /** Prefills once for each schema, so that a key which the user has taken out stays out. */
  adopt(schema: Json, schemaText: string): void {
    if (schemaText === this.#schemaText || typeof this.args === "string") return;
    this.#schemaText = schemaText;
    if (prefill(schema, this.args)) this.edited();
  }
}
