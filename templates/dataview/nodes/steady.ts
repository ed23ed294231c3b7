// Keeps the page steady for the user while its elements are replaced.

import { findKeyed, keysOf } from "../common/dom.js";
import { placeFloating } from "./float.js";
import { fitAll } from "./place.js";

/** How long a button that has just moved takes no press, in milliseconds. A user needs about that to see it. */
const SETTLING = 500;

let isRedrawing = false;

/** Gives the focus to the successor of the element that had it, or else to the page, and not to the host. */
export const keepingFocus = (redraw: () => void): void => {
  // A table fits itself within the redraw of the page.
  if (isRedrawing) {
    redraw();
    return;
  }
  const focused = document.hasFocus() ? document.activeElement : null;
  const { selectionStart, selectionEnd } = (focused ?? {}) as HTMLInputElement;
  isRedrawing = true;
  try {
    redraw();
    fitAll();
  } finally {
    isRedrawing = false;
  }
  placeFloating();
  if (!(focused instanceof HTMLElement) || document.activeElement !== document.body || focused === document.body)
    return;
  const successor = focused.isConnected ? focused : (findKeyed(keysOf(focused)[0]) ?? findKeyed("content"));
  successor?.focus({ preventScroll: true });
  if (selectionStart != null && successor instanceof HTMLInputElement)
    successor.setSelectionRange(selectionStart, selectionEnd);
};

const positions = (): Map<Element, string> =>
  new Map(
    [...document.querySelectorAll(".content .calls:not(.primary)")].map((node) => {
      const { top, left } = node.getBoundingClientRect();
      return [node, `${keysOf(node)} ${Math.round(top)} ${Math.round(left / 16)}`];
    }),
  );

/** New data may put another row's button where the user was about to press. Such a button waits a moment. */
export const holdingMoved = (redraw: () => void): void => {
  const before = new Set([...positions()].flatMap(([node, position]) => (node.ariaDisabled ? [] : position)));
  redraw();
  const moved = [...positions()].flatMap(([node, position]) => (before.has(position) ? [] : node));
  const hold = (value: string | null): void => {
    for (const node of moved) node.ariaDisabled = value;
  };
  hold("true");
  setTimeout(() => hold(null), SETTLING);
};

// A key that is held down would press a button again and again.
addEventListener(
  "keydown",
  (event) =>
    event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement && event.preventDefault(),
);
