// The controls that hold one value. Each reports undefined when it is emptied.
import { element } from "./dom.js";
import { clip } from "./form-field-type.js";
import { identityOf, type Json, parseJson, printJson, Unfinished } from "./form-json.js";

type Report = (value: Json | undefined) => void;

/** A click redraws the fields, so the second of a double click would land on another button. */
export const button = (text: string, label: string, onClick: () => void): HTMLButtonElement => {
  const onclick = ({ detail }: MouseEvent): void => {
    if (detail < 2) onClick();
  };
  return Object.assign(element("button", "", text), { type: "button", ariaLabel: label, onclick });
};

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

export const stringControl = (value: Json | undefined, report: Report): HTMLTextAreaElement =>
  textBox("", typeof value === "string" ? value : "", (text) => report(text || undefined));

const textOf = (value: Json | undefined): string => {
  if (value instanceof Unfinished) return value.text;
  return value === undefined ? "" : printJson(value);
};

/** It holds numbers too, since an input for those rounds a long integer, and hides text that it cannot read. */
export const jsonControl = (value: Json | undefined, report: Report): HTMLTextAreaElement =>
  textBox("code", textOf(value), (text) => {
    const parsed = parseJson(text);
    if (!text.trim()) report(undefined);
    else report(parsed instanceof Error ? new Unfinished(text) : parsed);
  });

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
