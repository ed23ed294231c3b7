// What stands between the user and a call: a confirmation, the form of a button, or a form in the page.

import { canRemember, memory, remember } from "../calls/memory.js";
import { fail, isRunning, nameOf, type Offer, offerOf, run, runChanges, runs, setRun } from "../calls/runs.js";
import { type Screen, screens } from "../calls/screens.js";
import { box, button, type Child, element, fill, isolated, keyed } from "../common/dom.js";
import type { Button, Members, Node } from "../common/drawing.js";
import { timeText } from "../common/format.js";
import { hashOf } from "../common/json.js";
import { nodesIn } from "../common/walk.js";
import { float, placeFloating, unfloat } from "./float.js";
import { drawInputs, type Inputs } from "./inputs.js";
import { type Draw, type Place, placeAt } from "./place.js";
import { runningButton } from "./running.js";
import { keepingFocus } from "./steady.js";

interface Form {
  element: HTMLElement;
  inputs: Inputs;
  /** The call of the latest drawing. */
  offer: Offer;
  submit: HTMLElement;
  alert: HTMLElement;
}

/** Forms outlast a redraw, and being hidden, for the sake of what was typed. */
const forms = new Map<string, Form>();

const isInUse = (form: Form | undefined): form is Form =>
  !!form && (form.inputs.isTouched() || isRunning(form.offer.id) || !!runs.get(form.offer.id)?.error);

const newForm = (offer: Offer, verb: string, send: (args: Members) => unknown, heading: Child, other: Child): Form => {
  const inputs = drawInputs(offer.call);
  const attempt = (): void => {
    const args = submit.ariaDisabled !== "true" && !isRunning(form.offer.id) && inputs.over(form.offer.call.args);
    if (args) send(args);
  };
  // Not a form element: where the sandbox lacks allow-forms, there is no submit event.
  const onkeydown = ({ key, target, isComposing, repeat }: KeyboardEvent): void => {
    if (key === "Enter" && !isComposing && !repeat && target instanceof HTMLInputElement) attempt();
  };
  const submit = runningButton(isolated(verb), [`submit ${offer.id}`], attempt, { className: "primary" });
  const alert = element("p", { className: "error", role: "alert" });
  const properties = { className: "form stack", role: "group", ariaLabel: nameOf(offer), onkeydown };
  const whole = element("div", properties, heading, inputs.element, alert, box("bar", submit, other));
  const form = { element: whole, inputs, offer, submit, alert };
  return form;
};

/** Sends a form, which is shown by `holder`. A refusal shows in it, and leaves what was typed. */
const sendForm = async (
  form: Form,
  holder: Element,
  args: Members,
  succeeded: (answer: Node) => void,
): Promise<boolean> => {
  const { id } = form.offer;
  fill(form.alert);
  form.submit.ariaBusy = "true";
  await run(form.offer, args, holder, succeeded);
  form.submit.ariaBusy = null;
  const error = runs.get(id)?.error;
  fill(form.alert, error && isolated(error));
  return !error;
};

const GONE = "It is no longer shown, so nothing was done.";

/** Floats a confirmation or a form beside an offer's button. */
export const askFirst = (offer: Offer): void => {
  const { id, label, subject, call } = offer;
  const hasInputs = !!call.inputs?.length;
  const close = (): void => {
    forms.delete(id);
    unfloat(form.element);
  };
  const send = async (args: Members): Promise<void> => {
    if (hasInputs) {
      // From here on it cannot be stopped, so nothing may say that it can.
      cancel.textContent = "Hide";
      if (await sendForm(form, form.element, args, close)) close();
      cancel.textContent = "Cancel";
    } else {
      close();
      run(offer, args);
    }
  };
  const leave = (): void => {
    if (isRunning(id)) unfloat(form.element);
    else close();
    setRun(id, isRunning(id) ? runs.get(id) : undefined);
  };
  const cancel = button("Cancel", leave);
  const question = element(
    "p",
    { className: "title" },
    isolated(label),
    subject && ": ",
    isolated(subject),
    call.confirm && "?",
  );
  const known = forms.get(id);
  const form = isInUse(known) ? known : newForm(offer, call.confirm ? "Confirm" : label, send, question, cancel);
  forms.set(id, form);

  const follow = (isThere: boolean): void => {
    if (isRunning(id) || isThere === (form.submit.ariaDisabled !== "true")) return;
    form.submit.ariaDisabled = isThere ? null : "true";
    fill(form.alert, !isThere && GONE);
    // What was typed stays in sight.
    if (isThere || form.inputs.isTouched()) return;
    close();
    fail(offer, GONE);
  };
  float({ content: form.element, key: id, follow });
  runChanges.dispatchEvent(new Event("change"));
  form.element.querySelector<HTMLElement>("input, textarea, select, .primary + button")?.focus();
};

/** What the tool answered to each form in the page. Only the fact that it was sent outlasts a remount. */
const answers = new Map<string, Node>();
const holders = new Map<string, HTMLElement>();

export const drawForm = (node: Button, place: Place, draw: Draw): HTMLElement => {
  const { label, call } = node;
  // A write may change the headings above its form, so a screen's only form is known without them.
  const screen = screens.at(-1) as Screen;
  const [only, another] = nodesIn(screen.root).filter(({ kind }) => kind === "form");
  const key = only === node && !another ? hashOf(`${screen.key} ${label} ${call.tool}`) : place.key;
  const offer = { ...offerOf(label, place.subject, call), id: key };
  const holder = holders.get(key) ?? box("stack");
  holders.set(key, holder);
  const markSent = (at: string | undefined): void => remember({ sent: { ...memory.sent, [key]: at } });

  const send = async (args: Members): Promise<void> => {
    const form = forms.get(key) as Form;
    // It is marked first, since a remount may come before the answer.
    if (!call.readOnly) markSent(new Date().toISOString());
    const succeeded = (answer: Node): void => {
      answers.set(key, answer);
      keepingFocus(show);
    };
    if (!(await sendForm(form, holder, args, succeeded))) markSent(undefined);
  };

  const showAgain = (): void => {
    markSent(undefined);
    answers.delete(key);
    forms.delete(key);
    keepingFocus(show);
  };

  const show = (): void => {
    const sent = memory.sent?.[key];
    const known = forms.get(key);
    if (answers.has(key) || (sent && !isRunning(key))) {
      const said = sent && !answers.has(key) && `${label}: this form was sent on ${timeText(sent, "short")}.`;
      const again = box("bar", keyed(button("Show the form again", showAgain), `again ${key}`));
      fill(holder, said && box("notice", said), draw(answers.get(key) ?? null, placeAt(`answer ${key}`)), again);
      return;
    }
    const form = isInUse(known) ? known : newForm(offer, label, send, false, false);
    forms.set(key, Object.assign(form, { offer }));
    const isForgetful = !call.readOnly && !canRemember();
    fill(holder, form.element, isForgetful && box("muted", "This host cannot tell whether the form was sent before."));
  };
  show();
  return holder;
};

runChanges.addEventListener("change", placeFloating);
