// Where a node stands, so that it is known again in the next drawing.

import type { Node } from "../common/drawing.js";
import { hashOf } from "../common/json.js";

export interface Place {
  key: string;
  /** What a button here acts on: the title of the nearest row, record or section. */
  subject: string;
  /** The place of a part. It goes by its name, which outlasts parts that come and go before it. */
  within(name: string, subject?: string): Place;
}

export type Draw = (node: Node, place: Place) => HTMLElement | undefined;

export const placeAt = (key: string, subject = ""): Place => {
  const counts = new Map<string, number>();
  const within = (name: string, inner?: string): Place => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return placeAt(hashOf(`${key} ${name} ${count}`), inner || subject);
  };
  return { key, subject, within };
};

/** The keys of the folds and the rows whose details are open. */
export const opened = new Set<string>();

const fitters = new WeakMap<Element, () => void>();

/** `fit` is called once the element is on the page, and whenever the room may have changed. */
export const fitted = <E extends Element>(node: E, fit: () => void): E => {
  node.classList.add("fitted");
  fitters.set(node, fit);
  return node;
};

export const fitAll = (): void => {
  // The list is live, so it grows by the nodes that a fit draws.
  for (const node of document.getElementsByClassName("fitted")) fitters.get(node)?.();
};
