// The controls that hold one value. Each reports undefined when it is emptied.
import { element, button as plainButton } from "./dom.js";
import { clip } from "./form-field-type.js";
import { identityOf, type Json, parseJson, printJson, Unfinished } from "./form-json.js";

type Report = (value: Json | undefined) => void;

export const button = (text: string, label: string, onClick: () => void): HTMLButtonElement =>
  Object.assign(plainButton(text, onClick), { ariaLabel: label });

/** A textarea, since an input would drop the line breaks of pasted text. */
const textBox = (className: string, text: string, onInput: (text: string) => void): HTMLTextAreaElement => {
  const box = element("textarea", className);
  const fit = (): void => {
    box.rows = box.value.split("\n", 8).length;
  };
  box.value = text;
  box.spellcheck = false;
  fit();
  box.addEventListener("input", () => {
    fit();
    onInput(box.value);
  });
  return box;
};

/** Makes Enter act as it does in an input. Shift+Enter still breaks the line. */
const submitOnEnter = (box: HTMLTextAreaElement): HTMLTextAreaElement => {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.form?.querySelector<HTMLElement>("[type=submit]")?.click();
  });
  return box;
};

export const stringControl = (value: Json | undefined, report: Report): HTMLTextAreaElement =>
  submitOnEnter(textBox("", typeof value === "string" ? value : "", (text) => report(text || undefined)));

const textOf = (value: Json | undefined): string => {
  if (value instanceof Unfinished) return value.text;
  return value === undefined ? "" : printJson(value);
};

export const jsonControl = (value: Json | undefined, report: Report): HTMLTextAreaElement =>
  textBox("code", textOf(value), (text) => {
    const parsed = parseJson(text);
    if (!text.trim()) report(undefined);
    else report(parsed instanceof Error ? new Unfinished(text) : parsed);
  });

/** An input of type number would round a long integer when stepped, and hide text that it cannot read. */
export const numberControl = (value: Json | undefined, report: Report): HTMLTextAreaElement =>
  submitOnEnter(jsonControl(value, report));

/** `blank` names an option that leaves the value out. */
export const choiceControl = (
  value: Json | undefined,
  report: Report,
  choices: Json[],
  blank?: string,
): HTMLSelectElement => {
  const plain = choices.every((choice) => typeof choice === "string" && choice.trim() === choice && choice);
  const labels = choices.map((choice) => clip(plain ? `${choice}` : printJson(choice, true), 200));
  const values: (Json | undefined)[] = blank === undefined ? choices : [undefined, ...choices];
  if (blank !== undefined) labels.unshift(blank);

  const select = element("select", "", ...labels.map((label) => element("option", "", label)));
  const identity = value === undefined ? undefined : identityOf(value);
  select.selectedIndex = values.findIndex((other) => (other === undefined ? other : identityOf(other)) === identity);
  select.addEventListener("change", () => report(values[select.selectedIndex]));
  return select;
};
