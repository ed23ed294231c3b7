// Buttons that call a tool, and the menu that several of them fold into.

import { fail, isRunning, nameOf, type Offer, offerOf, run } from "../calls/runs.js";
import { button, element, isolated } from "../common/dom.js";
import type { Button } from "../common/drawing.js";
import { float, unfloat } from "./float.js";
import { askFirst } from "./form.js";
import { runningButton } from "./running.js";

const press = (offer: Offer): void => {
  const { call } = offer;
  if (call.refusal) fail(offer, call.refusal);
  else if (call.inputs?.length || (call.confirm && !isRunning(offer.id))) askFirst(offer);
  else run(offer, call.args);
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
