// Whether a user can see a piece of text, and why not.

import type { Unseen } from "../common/inspector-api.js";
import { parseColor, toHex } from "./contrast.js";
import { colorsOf, type PageText, stackAt } from "./texts.js";
import { nameOf, withAncestors } from "./tree.js";

/** Far below what WCAG asks for: at this ratio nobody can read the text. */
const MIN_CONTRAST = 1.5;
const MIN_FONT_PX = 3;
const MIN_OPACITY = 0.05;

const MEANT_TO_BE_FAINT = ':disabled, [aria-disabled="true"], [aria-hidden="true"], [inert], [role="tooltip"]';

const isForScreenReaders = (element: Element): boolean => {
  const { position, clip } = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  return /absolute|fixed/.test(position) && (clip !== "auto" || (width <= 1 && height <= 1));
};

const isAnimated = (element: Element): boolean =>
  element.getAnimations().some(({ playState }) => playState === "running");

/** Text that is hidden or faint on purpose, or that is still on its way in or out. */
export const isExempt = ({ element }: PageText): boolean =>
  withAncestors(element).some((it) => it.matches(MEANT_TO_BE_FAINT) || isForScreenReaders(it) || isAnimated(it));

const overlap = (start: number, end: number, from: number, to: number): number =>
  Math.min(end, to) - Math.max(start, from);

/** What keeps the text out of sight, however far the user scrolls. */
const whyOutOfReach = ({ element, box }: PageText): string | undefined => {
  let { left, right, top, bottom } = box;
  let position = "static";
  for (const ancestor of withAncestors(element)) {
    if (ancestor.matches("html, body")) break;
    const style = getComputedStyle(ancestor);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if (escapes && style.transform === "none") continue;
    position = style.position;
    if (/^(inline|contents)$/.test(style.display)) continue;
    const edge = ancestor.getBoundingClientRect();
    if (/auto|scroll/.test(style.overflowX)) ({ left, right } = edge);
    if (/auto|scroll/.test(style.overflowY)) ({ top, bottom } = edge);
    const clipped =
      (style.overflowX !== "visible" && overlap(left, right, edge.left, edge.right) <= 1) ||
      (style.overflowY !== "visible" && overlap(top, bottom, edge.top, edge.bottom) <= 1) ||
      /^(inset\((50|100)%\)|circle\(0(px|%))/.test(style.clipPath);
    if (clipped) return `${nameOf(ancestor)} clips it`;
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  const leftEdge = getComputedStyle(document.documentElement).direction === "rtl" ? innerWidth - scrollWidth : 0;
  const outside =
    overlap(left + scrollX, right + scrollX, leftEdge, leftEdge + scrollWidth) < 1 ||
    overlap(top + scrollY, bottom + scrollY, 0, Math.max(scrollHeight, document.body.scrollHeight)) < 1;
  return outside ? "it lies outside the frame" : undefined;
};

/** An element that is laid out, that nobody can see, and that is not on its way in. */
export const isInvisible = (element: Element): boolean => {
  const box = element.getBoundingClientRect();
  const ancestors = withAncestors(element);
  const faded = ancestors.some((it) => Number(getComputedStyle(it).opacity) < MIN_OPACITY);
  const hidden = faded || Math.max(box.width, box.height) <= 1 || !!whyOutOfReach({ text: "", element, box });
  return hidden && !ancestors.some(isAnimated);
};

const isOpaque = (element: Element): boolean =>
  parseColor(getComputedStyle(element).backgroundColor).alpha > 1 - MIN_OPACITY &&
  withAncestors(element).every((it) => Number(getComputedStyle(it).opacity) > 1 - MIN_OPACITY);

const isDialog = (element: Element): boolean =>
  withAncestors(element).some((it) => it.matches('dialog, [popover], [role$="dialog"]'));

const whyHidden = (text: PageText): string | undefined => {
  const { element, box } = text;
  const faint = withAncestors(element).find((it) => Number(getComputedStyle(it).opacity) < MIN_OPACITY);
  if (faint) return `${nameOf(faint)} has an opacity of ${getComputedStyle(faint).opacity}`;
  if (!box.width || box.height < MIN_FONT_PX) return "it has no size";
  const outOfReach = whyOutOfReach(text);
  if (outOfReach) return outOfReach;
  const above = stackAt(text)?.above ?? [];
  const cover = above.find((it) => !element.contains(it) && isOpaque(it));
  return cover && !above.some(isDialog) ? `${nameOf(cover)} covers it` : undefined;
};

/** Gives undefined for text that can be read, or that may be. */
export const unseen = (text: PageText): Unseen | undefined => {
  const found = { text: text.text, element: nameOf(text.element) };
  const hidden = whyHidden(text);
  if (hidden) return { ...found, why: hidden, faint: false };
  // An emoji has colours of its own, and a separator may be as faint as a border.
  const colors = /[\p{L}\p{N}]/u.test(text.text) ? colorsOf(text, MIN_CONTRAST) : undefined;
  if (!colors || colors.ratio >= MIN_CONTRAST) return undefined;
  const why = `it shows as ${toHex(colors.ink)} on ${toHex(colors.paper)}, a contrast of ${colors.ratio.toFixed(1)} to 1`;
  // Transparent text is a way to hide it, as under an editor's highlighted copy.
  return { ...found, why, faint: parseColor(getComputedStyle(text.element).webkitTextFillColor).alpha > 0 };
};
