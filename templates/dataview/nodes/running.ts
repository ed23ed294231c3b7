// A button shows whether its call is running.

import { isRunning } from "../calls/runs.js";
import { button, type Child, keyed, keysOf } from "../common/dom.js";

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
