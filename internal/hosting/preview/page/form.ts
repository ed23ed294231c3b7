// A tool's arguments, edited as fields or as JSON.
import { element } from "./dom.js";
import { button } from "./form-controls.js";
import { Fields } from "./form-fields.js";
import { findUnfinished, type Json, type JsonObject, parseJson, printJson } from "./form-json.js";
import { prefill } from "./form-prefill.js";

const PREFERS_JSON = "arguments-as-json";

/** Returns the arguments, or a message that says why the text holds none. */
const parseArguments = (text: string): JsonObject | string => {
  const value = parseJson(text.trim() ? text : "{}");
  if (value instanceof Error) return `The arguments are not valid JSON: ${value.message}`;
  return value instanceof Map ? value : "The arguments must be a JSON object.";
};

export class ArgumentsForm {
  readonly element: HTMLElement;
  readonly #onChange: () => void;
  readonly #asForm = button("Form", "Form", () => this.#choose(false));
  readonly #asJson = button("JSON", "JSON", () => this.#choose(true));
  readonly #fields = element("div", "");
  /** Always holds the draft, whichever editor shows. */
  readonly #editor = element("textarea", "code");
  readonly #invalid = element("p", "");
  #schemaText: string | undefined;
  #schema: Json = true;
  /** The draft as the fields edit it, or why they cannot. */
  #args: JsonObject | string = new Map();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.#asForm.id = "as-form";
    this.#asJson.id = "as-json";
    Object.assign(this.#editor, { id: "arguments", rows: 8, spellcheck: false, ariaLabel: "Arguments as JSON" });
    Object.assign(this.#invalid, { id: "invalid", role: "alert" });
    this.#editor.addEventListener("input", () => {
      this.#args = parseArguments(this.draft);
      this.#changed();
    });

    const choice = element("div", "editor-choice", this.#asForm, this.#asJson);
    Object.assign(choice, { role: "group", ariaLabel: "Edit the arguments as" });
    this.element = element("div", "arguments-form", choice, this.#fields, this.#editor, this.#invalid);
    this.#draw();
  }

  /** `saved` is an earlier draft. Required keys that it lacks get their prefill. */
  show(schemaText: string, saved?: string): void {
    // A restart that changes nothing must not take the focus from someone who is typing.
    if (schemaText === this.#schemaText && saved === this.draft) return;
    const schema = parseJson(schemaText);
    this.#schemaText = schemaText;
    this.#schema = schema instanceof Error ? true : schema;

    const args = parseArguments(saved ?? "");
    const isNew = typeof args !== "string" && (prefill(this.#schema, args) || saved === undefined);
    this.#args = args;
    this.#editor.value = isNew ? printJson(args) : (saved ?? "");
    this.#draw();
  }

  /** What was typed, valid or not. */
  get draft(): string {
    return this.#editor.value;
  }

  /** Returns the arguments as JSON text with exact numbers, or shows why it cannot. */
  read(): string | undefined {
    const args = this.#args;
    const unfinished = typeof args === "string" ? undefined : findUnfinished(args);
    if (typeof args !== "string" && !unfinished) return printJson(args, true);

    this.#invalid.textContent = unfinished
      ? `The value of ${unfinished.join(" › ")} is missing, or is not a number or other valid JSON.`
      : `${args}`;
    (this.#editor.hidden ? this.#fields.querySelector<HTMLElement>("[aria-invalid=true]") : this.#editor)?.focus();
    return undefined;
  }

  #choose(json: boolean): void {
    sessionStorage.setItem(PREFERS_JSON, `${json}`);
    this.#draw();
  }

  #draw(): void {
    const args = this.#args;
    const json = typeof args === "string" || sessionStorage.getItem(PREFERS_JSON) === "true";
    this.#asForm.ariaPressed = `${!json}`;
    this.#asJson.ariaPressed = `${json}`;
    this.#editor.hidden = !json;
    this.#invalid.textContent = typeof args === "string" ? args : "";
    if (json) {
      this.#fields.replaceChildren();
      return;
    }
    const fields = new Fields(this.#schema, () => {
      this.#editor.value = printJson(args);
      this.#changed();
    });
    this.#fields.replaceChildren(fields.draw(args));
  }

  #changed(): void {
    this.#invalid.textContent = "";
    this.#onChange();
  }
}
