// A menu, a confirmation or a form floats over the page, beside its button, so that nothing moves to make room.

import { box, fill, findKeyed } from "../common/dom.js";
import { roomHeight } from "../common/host.js";

interface Floating {
  content: HTMLElement;
  /** The key of its button. */
  key: string;
  /** Hears whether that button is still on the page. */
  follow(isThere: boolean): void;
}

/** In pixels, from the button and from the frame's edges. */
const GAP = 4;
const MARGIN = 8;

export const layer = box("layer");
let floating: Floating | undefined;

/** Closes what floats, or only `content` if that is given. */
export const unfloat = (content = floating?.content): void => {
  if (!floating || content !== floating.content) return;
  if (layer.contains(document.activeElement)) findKeyed(floating.key)?.focus({ preventScroll: true });
  floating = undefined;
  fill(layer);
};

export const placeFloating = (): void => {
  const anchor = findKeyed(floating?.key)?.getBoundingClientRect();
  floating?.follow(!!anchor);
  if (!floating || !anchor) return;
  const { offsetWidth: width, offsetHeight: height } = floating.content;
  const pageWidth = document.documentElement.clientWidth;
  const left = anchor.left + width < pageWidth - MARGIN ? anchor.left : anchor.right - width;
  const isAbove = anchor.bottom + height > Math.max(roomHeight(), innerHeight) && anchor.top > height + GAP;
  const top = isAbove ? anchor.top - height - GAP : anchor.bottom + GAP;
  layer.style.inset = `${top + scrollY}px auto auto ${Math.max(MARGIN, left)}px`;
};

export const float = (next: Floating): void => {
  floating = next;
  fill(layer, next.content);
  next.content.addEventListener("keydown", ({ key }) => key === "Escape" && unfloat(next.content));
  placeFloating();
};
