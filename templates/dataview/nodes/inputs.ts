// The inputs of a form, and the arguments that they come to.

import { box, element, isolated, span } from "../common/dom.js";
import type { Call, Input, Members } from "../common/drawing.js";
import { isNothing, region } from "../common/format.js";
import { messageOf } from "../common/host.js";
import { member, withMember } from "../common/json.js";
import { breachOf, controlOf } from "./controls.js";

const FIELD = "input, textarea, select";

let count = 0;

const drawInput = (input: Input, args: Members) => {
  const given = input.path.reduce<unknown>(member, args);
  const control = controlOf(input, given === undefined ? input.default : given);
  const initial = control.state();
  const isSwitch = input.control === "switch" && !input.many && !input.choices;
  const id = `input${++count}`;
  const help = [input.help, input.control === "time" && `In the time zone ${region.timeZone}.`]
    .filter(Boolean)
    .join(" ");
  const fault = span("error");
  const notes = element("div", { id: `${id}-notes`, className: "notes" }, help && span("muted", isolated(help)), fault);
  const words = [isolated(input.label), !input.required && span("muted", " (optional)")];
  const name =
    !isSwitch && (input.many ? element("legend", {}, ...words) : element("label", { htmlFor: id }, ...words));
  const whole = element(input.many ? "fieldset" : "div", { className: "input" }, name, control.element, notes);
  const field = (): Element | null => (input.many ? whole : whole.querySelector(FIELD));
  Object.assign(field() as Element, { id, ariaRequired: input.required && !input.many && !isSwitch ? "true" : null });
  field()?.setAttribute("aria-describedby", notes.id);

  const isTouched = (): boolean => control.state() !== initial;

  /** What was left alone is sent exactly as it came, since a control may not hold all of it, as of a time. */
  const read = (): unknown => {
    const typed = isTouched() || (input.required && given === undefined);
    const value = typed ? control.read() : given;
    if (input.required && !input.many && isNothing(value)) throw Error("This is required.");
    const breach = breachOf(input, input.many && input.required ? (value ?? []) : value);
    if (breach && (isTouched() || input.required)) throw Error(breach);
    return typed && value === undefined ? input.empty : value;
  };

  /** Shows what is wrong with it, and then gives undefined. */
  const check = (): { value: unknown } | undefined => {
    try {
      const value = read();
      fault.textContent = "";
      return { value };
    } catch (error) {
      fault.textContent = messageOf(error);
      return undefined;
    } finally {
      if (!input.many) field()?.setAttribute("aria-invalid", `${!!fault.textContent}`);
    }
  };
  return { input, whole, isTouched, check };
};

export interface Inputs {
  element: HTMLElement;
  isTouched(): boolean;
  /** Lays what the user sees over some arguments. It gives undefined, and shows why, if an input is wrong. */
  over(args: Members): Members | undefined;
}

export const drawInputs = (call: Call): Inputs => {
  const drawn = (call.inputs ?? []).map((input) => drawInput(input, call.args));
  const over = (args: Members): Members | undefined => {
    const checked = drawn.map((each) => ({ ...each, read: each.check() }));
    const wrong = checked.find(({ read }) => !read);
    wrong?.whole.querySelector<HTMLElement>(`${FIELD}, button`)?.focus();
    return wrong ? undefined : checked.reduce((all, { input, read }) => withMember(all, input.path, read?.value), args);
  };
  return {
    element: box("stack", ...drawn.map(({ whole }) => whole)),
    isTouched: () => drawn.some(({ isTouched }) => isTouched()),
    over,
  };
};
