// Content that is drawn when it is opened, and that stays open through a redraw.

import { box, element, fill, keyed } from "../common/dom.js";
import { fitAll, opened } from "./place.js";

export const drawFold = (
  key: string,
  heading: (HTMLElement | string)[],
  content: () => HTMLElement | undefined,
): HTMLElement => {
  const inside = box("nested");
  const details = element("details", { open: opened.has(key) }, keyed(element("summary", {}, ...heading), key), inside);
  if (details.open) fill(inside, content());
  details.addEventListener("toggle", () => {
    opened[details.open ? "add" : "delete"](key);
    if (!inside.firstChild) fill(inside, content());
    fitAll();
  });
  return details;
};
