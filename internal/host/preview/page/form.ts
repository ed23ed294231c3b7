// A tool's arguments, edited as fields or as JSON.
import { element, keepingPlace } from "./dom.js";
import { button } from "./form-controls.js";
import { Draft } from "./form-draft.js";
import { Fields } from "./form-fields.js";
import { type Json, parseJson, printJson } from "./form-json.js";
import { loadSaved, saveForReload } from "./storage.js";

const PREFERS_JSON = "arguments-as-json";

export class ArgumentsForm {
  readonly element: HTMLElement;
  readonly #asForm = button("Form", "Form", () => this.#choose(false));
  readonly #asJson = button("JSON", "JSON", () => this.#choose(true));
  readonly #fields = element("div", "");
  readonly #editor = element("textarea", "code");
  readonly #invalid = element("p", "");
  /** Where the draft is saved. */
  #key = "";
  #schemaText = "";
  #schema: Json = true;
  #draft = new Draft();
  #drawn = new Map<string, number>();

  constructor() {
    this.#asForm.id = "as-form";
    this.#asJson.id = "as-json";
    Object.assign(this.#editor, { id: "arguments", rows: 8, spellcheck: false, ariaLabel: "Arguments as JSON" });
    Object.assign(this.#invalid, { id: "invalid", role: "alert" });
    this.#editor.addEventListener("input", () => {
      this.#draft.type(this.#editor.value);
      this.#changed();
    });

    const choice = element("div", "editor-choice", this.#asForm, this.#asJson);
    Object.assign(choice, { role: "group", ariaLabel: "Edit the arguments as" });
    this.element = element("div", "arguments-form", choice, this.#fields, this.#editor, this.#invalid);
    this.#draw();
  }

  /** Shows the tool's draft, as it was left. */
  show(tool: string, schemaText: string): void {
    const key = `draft:${tool}`;
    if (key === this.#key && schemaText === this.#schemaText) return;
    if (key !== this.#key) {
      const saved = loadSaved(key);
      this.#draft = saved === undefined ? new Draft() : Draft.restore(saved);
      this.#drawn = new Map();
      this.#key = key;
    }
    const schema = parseJson(schemaText);
    this.#schemaText = schemaText;
    this.#schema = schema instanceof Error ? true : schema;
    this.#draft.adopt(this.#schema, schemaText);
    keepingPlace(this.element, () => this.#draw());
  }

  /** Returns the arguments as JSON text with exact numbers, or shows why it cannot. */
  read(): string | undefined {
    const { args, fault } = this.#draft;
    if (!fault) return printJson(args, true);
    this.#invalid.textContent = fault;
    (this.#editor.hidden ? this.#fields.querySelector<HTMLElement>("[aria-invalid=true]") : this.#editor)?.focus();
    return undefined;
  }

  #choose(json: boolean): void {
    saveForReload(PREFERS_JSON, `${json}`);
    this.#draw();
  }

  #draw(): void {
    const { args, text } = this.#draft;
    const json = typeof args === "string" || loadSaved(PREFERS_JSON) === "true";
    this.#asForm.ariaPressed = `${!json}`;
    this.#asJson.ariaPressed = `${json}`;
    this.#editor.hidden = !json;
    this.#invalid.textContent = typeof args === "string" ? args : "";
    if (json) {
      this.#editor.value = text;
      this.#fields.replaceChildren();
      return;
    }
    const fields = new Fields(this.#schema, this.#drawn, () => {
      this.#draft.edited();
      this.#changed();
    });
    this.#fields.replaceChildren(fields.draw(args));
  }

  #changed(): void {
    this.#invalid.textContent = "";
    saveForReload(this.#key, this.#draft.stored);
  }
}
