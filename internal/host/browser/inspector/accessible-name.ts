// The name that a screen reader gives a control: the main steps of the W3C's computation, less what CSS adds.
// Chromium's computedName is behind a flag, and builds its whole tree again for each element.

import { isVisible, shadowOf } from "./tree.js";

export const collapseSpace = (text: string): string => text.replace(/\s+/g, " ").trim();

const childrenOf = (element: Element): Node[] =>
  element instanceof HTMLSlotElement && element.assignedNodes().length
    ? element.assignedNodes()
    : [...(shadowOf(element) ?? element).childNodes];

/** What an element's children add to the name of `control`. */
const contentOf = (element: Element, control: Element): string => {
  // A hidden label is read whole.
  const isLeftOut = (child: Element): boolean =>
    child === control || child.ariaHidden === "true" || (isVisible(element) && !isVisible(child));
  const parts = childrenOf(element).map((child) => {
    if (child instanceof Text) return child.data;
    if (!(child instanceof Element) || isLeftOut(child)) return "";
    const gap = child.localName === "br" || !/^(inline|contents)$/.test(getComputedStyle(child).display) ? " " : "";
    return gap + textOf(child, control) + gap;
  });
  return parts.join("");
};

const firstText = (...texts: (string | null | undefined)[]): string => texts.find((text) => text?.trim()) ?? "";

const textOf = (element: Element, control: Element): string =>
  firstText(element.ariaLabel, element.getAttribute("alt")) || contentOf(element, control);

export const accessibleName = (control: Element): string => {
  const joined = (labels: Iterable<Element> | null | undefined): string =>
    [...(labels ?? [])].map((label) => textOf(label, control)).join(" ");
  const root = control.getRootNode() as Document | ShadowRoot;
  const ids = control.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const { labels, value } = control as Partial<HTMLInputElement>;
  const isInputButton = control.matches("input:is([type=button], [type=submit], [type=reset])");
  const name = firstText(
    joined(ids.flatMap((id) => root.getElementById(id) ?? [])),
    control.ariaLabel,
    joined(labels),
    isInputButton ? value : control.matches("textarea, select") ? "" : textOf(control, control),
    control.getAttribute("title"),
    control.getAttribute("placeholder"),
  );
  return collapseSpace(name);
};
