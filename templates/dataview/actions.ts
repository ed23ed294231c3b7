// Buttons that call another tool.

import { box, button, element, fill, muted } from "./dom.js";
import { type Container, isContainer, labelOf, member } from "./fields.js";
import { format } from "./format.js";
import { callTool } from "./host.js";
import type { Action, Input } from "./layout.js";
import { layout } from "./layout.js";
import { page } from "./page.js";

interface Control {
  label: HTMLElement;
  field: HTMLInputElement | HTMLSelectElement;
  /** Gives undefined for what was left empty. */
  read(): unknown;
}

const controlFor = (input: Input): Control => {
  const { type, required = false, description } = input;
  const isNumber = type === "number" || type === "integer";
  const choices = input.choices ?? (type === "boolean" ? [true, false] : undefined);
  const field = choices
    ? element(
        "select",
        { required },
        new Option(""),
        ...choices.map((choice) => new Option(format(choice, { format: "plain" }))),
      )
    : element("input", { required, type: isNumber ? "number" : "text", step: type === "number" ? "any" : "1" });
  const name = labelOf(input) + (type === "json" ? " (JSON)" : "") + (required ? "" : " (optional)");
  const read = (): unknown => {
    if (choices) return choices[(field as HTMLSelectElement).selectedIndex - 1];
    if (!field.value) return undefined;
    return isNumber ? Number(field.value) : type === "json" ? JSON.parse(field.value) : field.value;
  };
  return { label: element("label", {}, name, field, description && muted(description)), field, read };
};

/** A browser rounds such a number, and the tool would then act on another row. */
const refuseInexact = (_key: string, value: unknown): unknown => {
  if (typeof value === "bigint" || (Number.isInteger(value) && !Number.isSafeInteger(value))) {
    throw Error("A number is too large to be sent exactly.");
  }
  return value;
};

const argumentsFor = (action: Action, source: unknown, controls: Control[]): Container => {
  const args: Container = Object.fromEntries(controls.map(({ read }, i) => [action.inputs?.[i]?.key, read()]));
  for (const { from, to } of action.passes ?? []) {
    let parent = args;
    for (const key of to.slice(0, -1)) {
      parent[key] = member(parent, key) ?? {};
      parent = parent[key] as Container;
    }
    parent[to.at(-1) as string] = from.reduce(member, source);
  }
  return JSON.parse(JSON.stringify(args, refuseInexact));
};

const start = (action: Action, source: unknown, subject: string, panel: HTMLElement, opener: HTMLElement): void => {
  const controls = (action.inputs ?? []).map(controlFor);
  const fault = element("div", { className: "error", role: "alert" });
  const close = (): void => {
    fill(panel);
    opener.focus();
  };

  const run = async (): Promise<void> => {
    if (panel.ariaBusy || !controls.every(({ field }) => field.reportValidity())) return;
    panel.ariaBusy = "true";
    fill(fault);
    try {
      const args = argumentsFor(action, source, controls);
      await callTool(action.tool, args);
      close();
      await page.acted(subject, action.tool, args);
    } catch (error) {
      fill(fault, (error as Error).message || "It failed.");
    }
    panel.ariaBusy = null;
  };

  if (!action.confirm && controls.length === 0) {
    fill(panel, fault);
    return void run();
  }
  const cancel = button("Cancel", close);
  // Not a form element: where the sandbox lacks allow-forms, there is no submit event.
  const onkeydown = ({ key, target, isComposing }: KeyboardEvent): void => {
    if (key === "Escape") close();
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) run();
  };
  const question = box("title", subject + (action.confirm ? "?" : ""));
  const buttons = box("bar", button(action.confirm ? "Confirm" : action.label, run, { className: "primary" }), cancel);
  const labels = controls.map(({ label }) => label);
  fill(
    panel,
    element(
      "div",
      { className: "form", role: "group", ariaLabel: subject, onkeydown },
      question,
      ...labels,
      buttons,
      fault,
    ),
  );
  (controls[0]?.field ?? cancel).focus();
};

/** What was typed, and an error, outlast the sorting and the paging of a table. */
const panels = new WeakMap<object, HTMLElement>();

/** Returns the buttons for a value of a record, or for the whole view, and the place of their forms and errors. */
export const actionsFor = (source: unknown, record: number | undefined, name?: string) => {
  const actions = layout.actions?.filter((action) => action.record === record) ?? [];
  if (actions.length === 0 || (record !== undefined && !isContainer(source))) return undefined;
  const key = record === undefined ? page : (source as object);
  const panel = panels.get(key) ?? box("panel");
  panels.set(key, panel);
  const buttons = actions.map((action) => {
    const subject = name ? `${action.label}: ${name}` : action.label;
    const onclick = (): unknown => panel.ariaBusy || start(action, source, subject, panel, made);
    const made = button(action.label, onclick, { ariaLabel: subject });
    return made;
  });
  return { buttons: box("bar actions", ...buttons), panel };
};
