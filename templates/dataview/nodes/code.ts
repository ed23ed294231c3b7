// Text that keeps its lines and columns.

import { element } from "../common/dom.js";
import { paged, scrolled } from "./long.js";
import type { Place } from "./place.js";

export const LINES_ON_A_PAGE = 1000;

export const linesOf = (text: string): string[] => text.replace(/\r?\n$/, "").split(/\r?\n/);

export const drawCode = (text: string, place: Place): HTMLElement =>
  paged(place, linesOf(text), LINES_ON_A_PAGE, (lines, key) =>
    scrolled(key, "mono", "Code", element("pre", {}, lines.join("\n"))),
  );
