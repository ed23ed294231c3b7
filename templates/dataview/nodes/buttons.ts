// Buttons that call a tool, and the menu that several of them fold into.

import { fail, isRunning, nameOf, type Offer, offerOf, run } from "../calls/runs.js";
import { button, type Child, element, isolated, keyed, keysOf } from "../dom.js";
import type { Button } from "../drawing.js";
import { float, unfloat } from "./float.js";
import { askFirst } from "./form.js";

const press = (offer: Offer): void => {
  const { call } = offer;
  if (call.refusal) fail(offer, call.refusal);
  else if (call.inputs?.length || (call.confirm && !isRunning(offer.id))) askFirst(offer);
  else run(offer, call.args);
};

const markIfRunning = (node: Element): void => {
  node.ariaBusy = keysOf(node).some(isRunning) ? "true" : null;
};

export const markRunning = (): void => document.querySelectorAll(".calls").forEach(markIfRunning);

/** A button that shows as running while one of these calls does. */
export const runningButton = (
  content: Child,
  ids: string[],
  onPress: () => unknown,
  more?: Partial<HTMLButtonElement>,
): HTMLButtonElement => {
  const made = keyed(button(content, onPress, more), ...ids);
  made.classList.add("calls");
  markIfRunning(made);
  return made;
};

/** In a row, a button's name has its subject, since the other rows have the same button. */
export const callButton = ({ label, call }: Button, subject: string, isInRow?: boolean): HTMLElement => {
  const offer = offerOf(label, subject, call);
  return runningButton(isolated(label), [offer.id], () => press(offer), { ariaLabel: isInRow ? nameOf(offer) : label });
};

export const menuButton = (buttons: Button[], subject: string): HTMLElement => {
  const offers = buttons.map(({ label, call }) => offerOf(label, subject, call));
  const items = offers.map((offer) => {
    const choose = (): void => {
      unfloat(menu);
      press(offer);
    };
    return button(isolated(offer.label), choose, { role: "menuitem", ariaLabel: nameOf(offer), tabIndex: -1 });
  });
  const onkeydown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") unfloat(menu);
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  };
  const ariaLabel = nameOf({ label: "Actions", subject });
  const menu = element("div", { className: "menu", role: "menu", ariaLabel, onkeydown }, ...items);
  const ids = offers.map(({ id }) => id);
  const toggle = (): void => {
    if (menu.isConnected) unfloat(menu);
    // A menu whose button was redrawn may hold calls that are no longer offered.
    else float({ content: menu, key: ids[0] as string, follow: () => made.isConnected || unfloat(menu) });
    items[0]?.focus({ preventScroll: true });
  };
  const made = runningButton("", ids, toggle, { className: "icon actions", ariaLabel, ariaHasPopup: "menu" });
  return made;
};

addEventListener("pointerdown", ({ target }) => {
  const menu = document.querySelector<HTMLElement>(".menu");
  if (menu && !(target as Element).closest(".menu, [aria-haspopup]")) unfloat(menu);
});
