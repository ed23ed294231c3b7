// Prose, which the server has made from Markdown.

import { element } from "../common/dom.js";
import type { Markup } from "../common/drawing.js";
import { scrolled } from "./long.js";
import type { Place } from "./place.js";
import { link } from "./value.js";

/** A drawing may come from any server, so it gets only these elements, and no attribute of its own choice. */
const TAGS = /^(p|h[2-6]|em|strong|del|code|pre|br|hr|blockquote|ul|ol|li|table|tr|th|td)$/;

/** `above` is the level of the page's own heading that it stands under. */
const drawPart = (part: Markup | string, above: number): HTMLElement | string => {
  if (typeof part === "string") return part;
  const { rank, url, start, look } = part;
  const tag = rank ? `h${Math.min(above + rank, 6)}` : (part.tag ?? "");
  const made = url ? link(url) : element((TAGS.test(tag) ? tag : "span") as "span", {});
  for (const child of part.children) made.append(drawPart(child, above));
  if (start !== undefined) made.setAttribute("start", `${start}`);
  if (look) made.setAttribute("data-look", look);
  if (tag === "pre" || tag === "table") made.tabIndex = 0; // it may scroll
  return made;
};

export const drawMarkup = (markup: Markup, place: Place): HTMLElement =>
  scrolled(place.key, "prose", "Text", drawPart(markup, place.subject ? 2 : 1));
