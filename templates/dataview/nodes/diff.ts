// A unified diff, with a fold for each file.

import { element, isolated, span } from "../common/dom.js";
import { numberText } from "../common/format.js";
import { drawCode, LINES_ON_A_PAGE, linesOf } from "./code.js";
import { drawFold } from "./fold.js";
import { paged, scrolled } from "./long.js";
import { filesOf, type PatchFile, type PatchLine } from "./patch.js";
import { opened, type Place } from "./place.js";

const FILES_ON_A_PAGE = 100;
/** A diff of more lines starts as a list of its files. */
const SMALL = 300;

/** The folds that have been drawn, which stay as the user has left them. */
const known = new Set<string>();

const toneOf = ({ before, after }: PatchLine): string => (before ? (after ? "" : "bad") : after ? "good" : "muted");

const drawLine = (line: PatchLine): HTMLElement => {
  const { before, after, text } = line;
  const cells = before || after ? [before || "", after || "", text[0] ?? "", text.slice(1)] : [text];
  const drawn = cells.map((cell) => element("td", { colSpan: cells.length > 1 ? 1 : 4 }, `${cell}`));
  return element("tr", { className: toneOf(line) }, ...drawn);
};

const drawFile = ({ name, lines }: PatchFile, place: Place, startsOpen: boolean): HTMLElement => {
  const content = (): HTMLElement =>
    paged(place, lines, LINES_ON_A_PAGE, (page) => element("table", { className: "mono" }, ...page.map(drawLine)));
  if (!name) return content();
  const count = (tone: string, sign: string): HTMLElement | string => {
    const { length } = lines.filter((line) => toneOf(line) === tone);
    return length > 0 ? span(tone, ` ${sign}${numberText(length)}`) : "";
  };
  if (startsOpen && !known.has(place.key)) opened.add(place.key);
  known.add(place.key);
  return drawFold(place.key, [isolated(name), count("good", "+"), count("bad", "−")], content);
};

export const drawDiff = (text: string, place: Place): HTMLElement => {
  const lines = linesOf(text);
  const files = filesOf(lines).map((file) => ({ ...file, place: place.within(file.name) }));
  if (!files.some((file) => file.name || file.lines.some(({ before, after }) => before || after)))
    return drawCode(text, place);
  const startOpen = lines.length <= SMALL || files.length === 1;
  return paged(place, files, FILES_ON_A_PAGE, (page, key) =>
    scrolled(key, "diff", "Diff", ...page.map((file) => drawFile(file, file.place, startOpen))),
  );
};
