// The control for each kind of input.

import { box, button, element, isolated } from "../common/dom.js";
import type { Input } from "../common/drawing.js";
import { durationText, isNothing, numberText, region, SECONDS } from "../common/format.js";
import { exactValue, numbersIn, typingOf } from "./typing.js";

export interface Control {
  element: HTMLElement;
  /** What it holds now, to tell whether the user has changed it. */
  state(): string;
  /** Gives undefined if it is empty, and throws an Error if it is wrong. */
  read(): unknown;
}

const textControl = (input: Input, start: unknown): Control => {
  const { properties, show, parse } = typingOf(input, start);
  const text = isNothing(start) ? "" : show(start);
  const lines = (): HTMLTextAreaElement =>
    element("textarea", { className: properties.className ?? "", dir: "auto", ariaLabel: input.label, rows: 4 });
  const isLong = ["lines", "json"].includes(input.control) || (input.control === "text" && /[\n\r]/.test(text));
  let field = isLong ? lines() : element("input", { dir: "auto", ariaLabel: input.label, ...properties });
  field.value = text;
  // A field of one line would turn the line breaks of pasted text into spaces.
  field.addEventListener("paste", (event) => {
    const pasted = (event as ClipboardEvent).clipboardData?.getData("text") ?? "";
    if (field.localName !== "input" || !["text", "secret"].includes(input.control) || !/[\n\r]/.test(pasted.trim()))
      return;
    event.preventDefault();
    const grown = Object.assign(lines(), { value: field.value, id: field.id });
    grown.classList.toggle("secret", input.control === "secret");
    grown.setRangeText(pasted, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
    field.replaceWith(grown);
    field = grown;
    grown.focus();
  });
  const read = (): unknown => {
    if (field.validity.badInput || field.validity.rangeOverflow) throw Error("Enter all of the date.");
    return field.value ? parse(field.value) : undefined;
  };
  return { element: box("split", field), state: () => `${field.validity.badInput} ${field.value}`, read };
};

const NANOSECONDS = Object.entries({ ...SECONDS, nanosecond: 1e-9 }).map(([unit, size]) => ({
  unit,
  size: Math.round(size * 1e9),
}));

const durationControl = ({ label, quoted }: Input, start: unknown): Control => {
  const numbers = numbersIn(region.locale);
  const first = NANOSECONDS.find(({ size }) => (Number(start) || 1e9) % size === 0);
  const units = NANOSECONDS.filter((each) => each.size > 1 || each === first);
  const value = start == null ? "" : numbers.show(Number(start) / (first?.size ?? 1));
  const field = element("input", { value, inputMode: "decimal", className: "short", ariaLabel: label });
  const options = units.map((each) => new Option(`${each.unit}s`, undefined, false, each === first));
  const unit = element("select", { ariaLabel: `Unit of ${label}` }, ...options);
  const read = (): unknown => {
    if (!field.value) return undefined;
    const product = Number(numbers.parse(field.value)) * (units[unit.selectedIndex]?.size ?? 1);
    // Fifteen digits drop the noise of the product, as of 1.1 hours.
    const json = Number(product.toPrecision(15)).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 0 });
    if (!(Math.abs(product) < 2 ** 63)) throw Error("This is too long.");
    return quoted ? json : exactValue(json);
  };
  return { element: box("bar", field, unit), state: () => `${field.value} ${unit.value}`, read };
};

/** A starting value that is none of the choices is one too, or it would be lost. */
const choicesOf = ({ choices = [], quoted }: Input, starts: unknown[]): { label: string; json: string }[] => {
  const given = choices.map(({ label, value }) => ({
    label,
    json: JSON.stringify(quoted ? JSON.stringify(value) : value),
  }));
  const others = starts.filter(
    (start) => !isNothing(start) && !given.some(({ json }) => json === JSON.stringify(start)),
  );
  return [...given, ...others.map((start) => ({ label: `${start}`, json: JSON.stringify(start) }))];
};

const choiceControl = (input: Input, start: unknown): Control => {
  const choices = choicesOf(input, [start]);
  const options = choices.map(({ label, json }) => new Option(label, json, false, json === JSON.stringify(start)));
  const hasBlank = !input.required || !options.some(({ selected }) => selected);
  const field = element("select", { ariaLabel: input.label }, hasBlank && new Option(""), ...options);
  return {
    element: box("bar", field),
    state: () => field.value,
    read: () => JSON.parse(field.value || "null") ?? undefined,
  };
};

const checkbox = (label: string, more: Partial<HTMLInputElement>): [HTMLInputElement, HTMLElement] => {
  const field = element("input", { type: "checkbox", ...more });
  return [field, element("label", { className: "check" }, field, isolated(label))];
};

const choicesControl = (input: Input, starts: unknown[]): Control => {
  const chosen = starts.map((start) => JSON.stringify(start));
  const boxes = choicesOf(input, starts).map(({ label, json }) =>
    checkbox(label, { value: json, checked: chosen.includes(json) }),
  );
  const values = (): string[] => boxes.flatMap(([field]) => (field.checked ? field.value : []));
  return {
    element: box("choices", ...boxes.map(([, label]) => label)),
    state: () => values().join(),
    read: () => (values().length > 0 ? values().map((json) => JSON.parse(json)) : undefined),
  };
};

const switchControl = ({ label, quoted }: Input, start: unknown): Control => {
  const [field, labelled] = checkbox(label, { role: "switch", checked: `${start}` === "true" });
  return {
    element: labelled,
    state: () => `${field.checked}`,
    read: () => (quoted ? `${field.checked}` : field.checked),
  };
};

const singleControl = (input: Input, start: unknown): Control => {
  if (input.choices) return choiceControl(input, start);
  if (input.control === "switch") return switchControl(input, start);
  return input.control === "duration" ? durationControl(input, start) : textControl(input, start);
};

const listControl = (input: Input, starts: unknown[]): Control => {
  const items = new Map<Control, { start: unknown; state: string }>();
  let count = 0;
  const add = (start: unknown): HTMLElement => {
    const label = `${input.label} ${++count}`;
    const item = singleControl({ ...input, label }, start);
    const drop = (): void => {
      items.delete(item);
      line.remove();
      adder.focus();
    };
    const line = box(
      "split",
      item.element,
      button("", drop, { className: "icon dismiss", ariaLabel: `Remove ${label}` }),
    );
    items.set(item, { start, state: item.state() });
    adder.before(line);
    return line;
  };
  const addBlank = (): unknown => add(undefined).querySelector<HTMLElement>("input, textarea")?.focus();
  const adder = button("Add", addBlank, { ariaLabel: `Add to ${input.label}` });
  const list = box("values", adder);
  starts.forEach(add);
  const read = (): unknown => {
    const values = [...items].map(([item, { start, state }]) =>
      start !== undefined && item.state() === state ? start : item.read(),
    );
    const given = values.filter((value) => value !== undefined);
    return given.length > 0 ? given : undefined;
  };
  return { element: list, state: () => JSON.stringify([...items.keys()].map((item) => item.state())), read };
};

export const controlOf = (input: Input, start: unknown): Control => {
  if (!input.many) return singleControl(input, start);
  return (input.choices ? choicesControl : listControl)(input, Array.isArray(start) ? start : []);
};

/** Says which limit of the tool's schema a value breaks. */
export const breachOf = (input: Input, value: unknown): string | undefined => {
  if (input.many && Array.isArray(value)) {
    if (value.length < (input.minItems ?? 0)) return `Give at least ${input.minItems}.`;
    if (value.length > (input.maxItems ?? Infinity)) return `Give at most ${input.maxItems}.`;
    return value.map((item) => breachOf({ ...input, many: false }, item)).find((breach) => breach);
  }
  const limit = (bound = 0): string =>
    input.control === "duration" ? durationText(bound / 1e9) : numberText(bound, true);
  if (typeof value === "number") {
    if (value < (input.minimum ?? -Infinity)) return `It must be at least ${limit(input.minimum)}.`;
    if (value > (input.maximum ?? Infinity)) return `It must be at most ${limit(input.maximum)}.`;
    if (value <= (input.exclusiveMinimum ?? -Infinity)) return `It must be more than ${limit(input.exclusiveMinimum)}.`;
    if (value >= (input.exclusiveMaximum ?? Infinity)) return `It must be less than ${limit(input.exclusiveMaximum)}.`;
  }
  if (typeof value !== "string") return undefined;
  const { length } = [...value];
  if (length < (input.minLength ?? 0)) return `It needs at least ${input.minLength} characters.`;
  if (length > (input.maxLength ?? Infinity))
    return `It may have at most ${input.maxLength} characters, and has ${length}.`;
  // The browser ignores a pattern that it cannot read, and the server then judges the value.
  const probe = element("input", { pattern: `.*(?:${input.pattern ?? ""}).*`, value });
  return probe.validity.patternMismatch && !value.includes("\n") ? `It must match ${input.pattern}` : undefined;
};
