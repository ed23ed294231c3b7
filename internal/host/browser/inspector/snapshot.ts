import type { Snapshot } from "../common/inspector-api.js";
import { elementsIn, isVisible, nameOf, textNodesOf } from "./tree.js";

/** These paint with no text or background of their own. */
export const SELF_PAINTING =
  "img,svg,canvas,video,audio,iframe,object,embed,input,select,textarea,button,progress,meter";

export const isDecorated = (style: CSSStyleDeclaration): boolean =>
  style.backgroundImage !== "none" ||
  style.backgroundColor !== "rgba(0, 0, 0, 0)" ||
  style.borderWidth !== "0px" ||
  style.boxShadow !== "none";

const paints = (element: Element): boolean => {
  const style = getComputedStyle(element);
  if (!isVisible(element)) return false;
  if (textNodesOf(element).length) return true;
  if (["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none")) return true;
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height) return false;
  // The page's own colour is no content.
  if (element === document.body) return style.backgroundImage !== "none";
  return element.matches(SELF_PAINTING) || isDecorated(style);
};

const isPainted = (): boolean => {
  for (const element of elementsIn(document.documentElement)) if (paints(element)) return true;
  return false;
};

const scrollsOrClips = (element: Element): boolean => getComputedStyle(element).overflowX !== "visible";

/** The outermost element that reaches past the frame, or whose text does. */
const overflowingIn = (parent: Element): Element => {
  const child = [...parent.children].find((child) => {
    const { left, right } = child.getBoundingClientRect();
    return Math.max(right, scrollsOrClips(child) ? 0 : left + child.scrollWidth) + scrollX > innerWidth + 1;
  });
  if (!child) return parent;
  return child.getBoundingClientRect().right + scrollX > innerWidth + 1 ? child : overflowingIn(child);
};

const overflow = (): Snapshot["overflow"] => {
  const { documentElement: root, body } = document;
  const width = root.scrollWidth;
  if (!body || !innerWidth || width <= innerWidth + 1) return undefined;
  // A page that clips itself means to.
  if ([root, body].some((element) => /hidden|clip/.test(getComputedStyle(element).overflowX))) return undefined;
  return { width, element: nameOf(overflowingIn(body)) };
};

const MOVES_NOTHING = /^(offset|computedOffset|easing|composite|opacity|.*[cC]olor|background.*|boxShadow)$/;

const animatesLayout = (): boolean =>
  document.getAnimations().some(({ playState, effect }) => {
    const properties = effect instanceof KeyframeEffect ? effect.getKeyframes().flatMap(Object.keys) : [];
    return playState === "running" && properties.some((name) => !MOVES_NOTHING.test(name));
  });

/** Starts to count changes, and returns a function that describes the page as it is then. */
export const startSnapshots = (isFetching: () => boolean, logged: Set<string>): (() => Snapshot) => {
  let changes = 0;
  const everything = { attributes: true, characterData: true, childList: true, subtree: true };
  new MutationObserver(() => changes++).observe(document, everything);
  // The page may replace this function.
  const nextFrame = requestAnimationFrame;
  let rendered = true;
  const takeRendered = (): boolean => {
    if (!rendered) return false;
    rendered = false;
    nextFrame(() => {
      rendered = true;
    });
    return true;
  };
  return () => ({
    rendered: takeRendered(),
    loaded: document.readyState === "complete",
    changes,
    contentSize: document.getElementsByTagName("*").length + (document.body?.textContent?.length ?? 0),
    width: document.documentElement.getClientRects().length ? innerWidth : 0,
    height: innerHeight,
    contentHeight: document.documentElement.scrollHeight,
    fetching: isFetching(),
    animated: animatesLayout(),
    painted: isPainted(),
    logged: [...logged],
    overflow: overflow(),
  });
};
