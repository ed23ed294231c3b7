// How much room a table's cells take, and which of its columns fit. All lengths are in pixels.

import type { Node, Row, Table } from "../common/drawing.js";
import { needSeconds, textOf } from "../common/format.js";
import { isAmount, kindOf } from "./value.js";

export const PADDING = 16;
/** The width of a button with no text. */
export const ICON = 32;
const BUTTON_PADDING = 28;
const BADGE_PADDING = 30;
const METER = 56;
const SORT_MARK = 14;
/** Text is cut beyond this width, unless there is room to spare. */
const WIDEST = 140;
/** How much wider a title is for its weight. */
export const BOLD = 1.12;
/** No cell shows more characters than this. */
export const LONGEST = 300;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

export const followFont = (): void => {
  const { fontSize, fontFamily } = getComputedStyle(document.body);
  ruler.font = `${fontSize} ${fontFamily}`;
};

export const textWidth = (text: string): number => Math.ceil(ruler.measureText(text.slice(0, LONGEST)).width) + 1;

export const cellWidth = (node: Node | undefined, hasSeconds?: boolean): number => {
  if (node && typeof node === "object" && node.kind === "list") {
    return node.items.slice(0, 20).reduce<number>((sum, item) => sum + cellWidth(item, hasSeconds) + 8, 0);
  }
  const padding = { badge: BADGE_PADDING, button: BUTTON_PADDING, meter: METER }[kindOf(node)] ?? 0;
  return textWidth(textOf(node, hasSeconds)) + padding;
};

export const buttonsWidth = ({ buttons = [] }: Row, isFolded: boolean): number =>
  isFolded && buttons.length > 1
    ? ICON
    : buttons.reduce((sum, { label }) => sum + textWidth(label) + BUTTON_PADDING, 0);

export interface Column {
  index: number;
  label: string;
  isAmount: boolean;
  hasSeconds: boolean;
  /** What its widest cell needs, and the least that it will take. */
  whole: number;
  least: number;
}

/** Measures the columns by some of the rows. */
export const columnsOf = (table: Table, rows: Row[]): Column[] =>
  table.columns.map((label, index) => {
    const cells = rows.map((row) => row.cells[index]).filter((cell) => cell);
    const hasSeconds = needSeconds(cells);
    const widths = cells.map((cell) => cellWidth(cell, hasSeconds) * (index === (table.title ?? 0) ? BOLD : 1));
    const heading = Math.min(textWidth(label), WIDEST) + SORT_MARK;
    const whole = Math.max(heading, ...widths) + PADDING;
    // A number, a time or a state is no use in part.
    const canCut = cells.some((cell) => !isAmount(cell) && !["time", "date", "badge", "button"].includes(kindOf(cell)));
    const least = canCut ? Math.min(whole, WIDEST + PADDING) : whole;
    return { index, label, isAmount: cells.length > 0 && cells.every(isAmount), hasSeconds, whole, least };
  });

export interface Fit {
  /** In the author's order. */
  shown: (Column & { width: number })[];
  /** Several buttons of a row are in a menu. */
  isFolded: boolean;
}

/** A title wraps. It takes a third of the room up to a point, or nearly half to keep to three lines. */
const titleRoom = ({ whole, least }: Column, room: number): number =>
  Math.min(whole, Math.max(least, Math.min(room / 3, 2 * WIDEST), Math.min(whole / 3, room * 0.45)));

/** The title has its room first, then the column that is sorted by, and then the others in order until one does not fit. */
export const fit = (table: Table, columns: Column[], sorted: number, rows: Row[], room: number): Fit => {
  const { title = 0, keepsPairs } = table;
  const rank = ({ index }: Column): number => (index === title ? 0 : index === sorted ? 1 : 2);
  const ranked = [...columns].sort((a, b) => rank(a) - rank(b));
  const attempt = (isFolded: boolean): Fit => {
    const end = Math.max(0, ...rows.map((row) => buttonsWidth(row, isFolded))) + ICON;
    let left = room - end;
    const shown: Fit["shown"] = [];
    for (const column of ranked) {
      const width = column.index === title ? titleRoom(column, room) : column.least;
      if (width > left && shown.length > 0) break;
      shown.push({ ...column, width });
      left -= width;
    }
    for (const column of shown) {
      const more = Math.min(left, column.whole - column.width);
      column.width += more;
      left -= more;
    }
    const total = room - end - left;
    for (const column of shown) column.width += (left * column.width) / total;
    return { shown: shown.sort((a, b) => a.index - b.index), isFolded };
  };
  const [spread, folded] = [attempt(false), attempt(true)];
  const mayFold = !keepsPairs || rows.some(({ buttons = [] }) => buttons.length > 2);
  return mayFold && folded.shown.length > spread.shown.length ? folded : spread;
};
