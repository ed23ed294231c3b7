// Finds, reads and fills a view's elements for package viewtest, which asks again while there is an obstacle.

import type { Attempt, Point, Target } from "../common/inspector-api.js";
import { accessibleName, collapseSpace } from "./accessible-name.js";
import { elementsIn, isVisible, nameOf, parentOf, textNodesOf, withAncestors } from "./tree.js";

/** Why an element cannot be used yet. Any other error is final. */
class Obstacle extends Error {}

/** Turns an obstacle into an answer. */
export const attempt = <T>(action: () => T): Attempt<T> => {
  try {
    return { value: action() };
  } catch (error) {
    if (error instanceof Obstacle) return { obstacle: error.message };
    throw error;
  }
};

const shortList = (names: string[], most = 20): string =>
  names.slice(0, most).join(", ") + (names.length > most ? ", …" : "");

const visibleMatches = (selector: string): [Element, ...Element[]] => {
  const all = [...elementsIn(document)];
  const matches = all.filter((element) => element.matches(selector));
  if (!matches.length) {
    const ids = all.filter(({ id }) => id).map(({ id }) => `#${id}`);
    throw new Obstacle(`no element matches${ids.length ? `; the page has ${shortList(ids)}` : ""}`);
  }
  const [first, ...others] = matches.filter(isVisible);
  if (!first) throw new Obstacle("it is hidden");
  return [first, ...others];
};

const PRESSED_INPUTS = "[type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio]";
const PRESSED_ROLES =
  "[role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab], [role^=menuitem]";
const SELECTORS = {
  control: `button, a[href], summary, input:is(${PRESSED_INPUTS}), ${PRESSED_ROLES}`,
  field: `input:not(${PRESSED_INPUTS}), textarea, select`,
};
/** A page of a table has several controls in each row. */
const MAX_NAMES = 100;

/** Leaves out what a screen reader would not find, such as a "Close" behind a dialog that has one too. */
const visibleNamed = (kind: keyof typeof SELECTORS, name: string): [Element, ...Element[]] => {
  const all = [...elementsIn(document)];
  const dialogs = all.filter((element) => element.matches("dialog:modal"));
  const isExposed = (path: Element[]): boolean =>
    !path.some((it) => it.matches('[aria-hidden="true"], [inert]')) &&
    (!dialogs.length || dialogs.some((dialog) => path.includes(dialog)));
  const exposed = all.filter((it) => it.matches(SELECTORS[kind]) && isVisible(it) && isExposed(withAncestors(it)));
  const names = exposed.map(accessibleName);
  const [first, ...others] = exposed.filter((_, i) => names[i] === collapseSpace(name));
  if (first) return [first, ...others];
  const quoted = [...new Set(names)].map((it) => JSON.stringify(it));
  throw new Obstacle(`no ${kind} has this name; the page shows ${shortList(quoted, MAX_NAMES) || "none"}`);
};

const isDisabled = (element: Element): boolean =>
  withAncestors(element).some((it) => it.matches(':disabled:not(fieldset), [aria-disabled="true"], [inert]'));

const elementAt = (x: number, y: number, root: DocumentOrShadowRoot = document): Element | undefined => {
  const found = root.elementFromPoint(x, y) ?? undefined;
  return (found?.shadowRoot && found.shadowRoot !== root && elementAt(x, y, found.shadowRoot)) || found;
};

/** A styled checkbox often lies under its own label, which takes its clicks. */
const takesClicksOf = (target: EventTarget, element: Element): boolean =>
  target === element || (target instanceof HTMLLabelElement && target.control === element);

/** Scrolls to the one element that matches, and finds a point at which a user could press it. */
const scrollToMatch = (target: Target): { element: Element; aim: Point } => {
  const matches = "selector" in target ? visibleMatches(target.selector) : visibleNamed(target.kind, target.name);
  const [element] = matches;
  if (matches.length > 1) throw new Obstacle(`${matches.length} elements match: ${shortList(matches.map(nameOf))}`);
  if (isDisabled(element)) throw new Obstacle("it is disabled");
  let cover: Element | undefined;
  // The nearest edge may lie under a sticky bar.
  for (const where of ["nearest", "center"] as const) {
    element.scrollIntoView({ block: where, inline: where, behavior: "instant" });
    // Text that wraps has a box for each line.
    const box = [...element.getClientRects()].find(({ width, height }) => width && height);
    if (!box) throw new Obstacle("it has no size");
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    cover = elementAt(x, y);
    // For text in a slot, the browser names the slot's host.
    const under = cover ? [cover, ...textNodesOf(cover).map(parentOf)] : [];
    if (under.flatMap(withAncestors).some((it) => takesClicksOf(it, element))) return { element, aim: { x, y } };
  }
  throw new Obstacle(cover ? `it is covered by ${nameOf(cover)}` : "it is outside the frame");
};

const isField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement =>
  element.matches("input, textarea, select");

const textOf = (element: Element): string => {
  if (isField(element)) return element.value;
  // biome-ignore lint/performance/useDomNodeTextContent: a test reads what the user sees
  return (element instanceof HTMLElement ? element.innerText : (element.textContent ?? "")).trim();
};

/** The text of each visible match. */
export const read = (selector: string): string[] => visibleMatches(selector).map(textOf);

const choose = (select: HTMLSelectElement, text: string): void => {
  const options = [...select.options].filter((option) => !option.matches(":disabled"));
  const chosen = options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text);
  if (!chosen)
    throw new Obstacle(`its options are ${shortList(options.map(({ value }) => JSON.stringify(value))) || "none"}`);
  select.selectedIndex = chosen.index;
};

const type = (field: HTMLInputElement | HTMLTextAreaElement, text: string): void => {
  if (/^(checkbox|radio|button|submit|reset|image|file)$/.test(field.type)) {
    throw Error(`an input of type ${field.type} takes no text`);
  }
  if (field.readOnly) throw new Obstacle("it is read-only");
  if (field.maxLength >= 0 && text.length > field.maxLength) throw Error(`its maxlength is ${field.maxLength}`);
  // React puts a setter on the element itself, and ignores an event about a value that went through it.
  Reflect.set(Object.getPrototypeOf(field), "value", text, field);
  if (text.trim() && !field.value) throw Error(`an input of type ${field.type} does not take this text`);
};

/** Replaces a field's value, with the events that a user's edit causes. */
export const fill = (target: Target, text: string): void => {
  const { element } = scrollToMatch(target);
  if (!isField(element)) throw Error(`${nameOf(element)} is not an input, a textarea or a select`);
  element.focus();
  if (element instanceof HTMLSelectElement) choose(element, text);
  else type(element, text);
  element.dispatchEvent(
    new InputEvent("input", { bubbles: true, composed: true, inputType: "insertText", data: text }),
  );
  element.dispatchEvent(new Event("change", { bubbles: true }));
};

/**
 * The page can change between aiming and the browser's click. So once something is aimed at, the page
 * gets one press on that element and no other, and a press that missed, or found it disabled, can be made again.
 */
export class ClickGuard {
  #target: Element | undefined;
  #passing = false;
  /** Whether the element has been pressed since it was aimed at. */
  hit = false;

  constructor() {
    for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      addEventListener(name, (event) => this.#filter(event), true);
    }
  }

  aim(target: Target): Point {
    const { element, aim } = scrollToMatch(target);
    this.#target = element;
    this.hit = false;
    return aim;
  }

  #filter(event: Event): void {
    const target = this.#target;
    if (!target || !event.isTrusted) return;
    if (event.type === "pointerdown") {
      this.#passing = !this.hit && !isDisabled(target) && event.composedPath().some((it) => takesClicksOf(it, target));
      this.hit ||= this.#passing;
    }
    if (this.#passing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
