// Measures what a directory's rules ask of a rendered view. Package submission judges it.

import type { Measurement } from "../common/inspector-api.js";
import { toHex } from "./contrast.js";
import { colorsOf, hasBackground, pageTexts } from "./texts.js";
import { elementsIn, isVisible, nameOf, parentOf, textNodesOf, withAncestors } from "./tree.js";

const CONTROLS =
  "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=tab],[role=checkbox],[role=switch]";
const INACTIVE = ":disabled,[aria-disabled=true],[inert]";

/** What is kept only for a screen reader has a box of one pixel. */
const isShown = (element: Element): boolean =>
  isVisible(element) &&
  withAncestors(element).every((it) => {
    const { opacity, overflow } = getComputedStyle(it);
    const { width, height } = it.getBoundingClientRect();
    return opacity !== "0" && (overflow === "visible" || (width > 1 && height > 1));
  });

const isInUse = (element: Element): boolean =>
  isShown(element) && !withAncestors(element).some((it) => it.matches(INACTIVE));

const scrolls = (element: Element): boolean =>
  !element.matches("html, textarea, select") &&
  element.scrollHeight > element.clientHeight + 1 &&
  /auto|scroll/.test(getComputedStyle(element).overflowY) &&
  isShown(element);

/** WCAG excuses a link in a sentence from its size. */
const isInSentence = (element: Element): boolean =>
  getComputedStyle(element).display === "inline" && textNodesOf(parentOf(element) ?? element).length > 0;

const smallControls = (elements: Element[], least: number): string[] =>
  elements
    .filter((it) => it.matches(CONTROLS) && isInUse(it) && !isInSentence(it))
    .flatMap((control) => {
      const labels: Iterable<Element> = Object(control).labels ?? [];
      const sizes = [control, ...labels].map((it) => {
        const { width, height } = it.getBoundingClientRect();
        return [Math.round(width), Math.round(height)];
      });
      if (sizes.some((size) => Math.min(...size) >= least)) return [];
      return `${nameOf(control)} is ${sizes[0]?.join(" by ")} px`;
    });

/** WCAG AA asks less of text from 18 pt, or from 14 pt if it is bold. */
const neededContrast = (element: Element): number => {
  const { fontSize, fontWeight } = getComputedStyle(element);
  const points = Number.parseFloat(fontSize) * 0.75;
  return points >= (Number(fontWeight) >= 700 ? 13.99 : 18) ? 3 : 4.5;
};

const faintTexts = (): string[] =>
  [...pageTexts()]
    // An emoji has colours of its own, and a lone sign is decoration.
    .filter(({ text, element }) => /[\p{L}\p{N}]/u.test(text) && isInUse(element))
    .flatMap((text) => {
      const needed = neededContrast(text.element);
      const colors = colorsOf(text, needed);
      if (!colors || colors.ratio >= needed) return [];
      const ratio = Math.floor(colors.ratio * 10) / 10;
      return `${nameOf(text.element)} has ${ratio}:1, ${toHex(colors.ink)} on ${toHex(colors.paper)}`;
    });

const distinct = (names: string[]): string[] => [...new Set(names)];

export const measure = (minTarget: number): Measurement => {
  const elements = [...elementsIn(document)];
  return {
    height: document.documentElement.getClientRects().length ? innerHeight : 0,
    scrollers: distinct(elements.filter(scrolls).map(nameOf)),
    backgrounds: [...document.querySelectorAll("html, body")]
      .filter((element) => hasBackground(getComputedStyle(element)))
      .map(nameOf),
    small: distinct(smallControls(elements, minTarget)),
    faint: distinct(faintTexts()),
  };
};
