// One row of a table, as a line of cells or, in a narrow frame, as a card.

import { offerOf, run } from "../calls/runs.js";
import { box, button, type Child, element, fill, isolated, keyed, span } from "../common/dom.js";
import type { Node, Row, Table } from "../common/drawing.js";
import { cut, textOf } from "../common/format.js";
import { callButton, menuButton } from "./buttons.js";
import { BOLD, buttonsWidth, type Column, cellWidth, type Fit, ICON, LONGEST, PADDING, textWidth } from "./columns.js";
import { type Draw, fitAll, opened, type Place, placeAt } from "./place.js";
import { runningButton } from "./running.js";
import { drawValue, isValue, kindOf } from "./value.js";

/** What the rows of a table share. */
export interface Setting {
  table: Table;
  columns: Column[];
  place: Place;
  draw: Draw;
  /** A row's key outlasts rows that come and go. */
  keyOf(index: number): string;
}

/** In pixels: a line of text, a line of a card's facts, the gap between those, and all that is around a row. */
const LINE = 20;
const FACT_LINE = 26;
const FACT_GAP = 12;
const AROUND = 17;

/** The narrowest cards take a third line of facts. */
const mostLines = (room: number): number => (room < 300 ? 3 : 2);

const drawCell = (node: Node | undefined, { hasSeconds }: Column, subject: string): HTMLElement => {
  if (node && typeof node === "object" && node.kind === "button") return callButton(node, subject, true);
  return drawValue(typeof node === "string" ? cut(node, LONGEST) : node, hasSeconds);
};

const isWhole = (node: Node | undefined, width: number, { hasSeconds }: Column): boolean =>
  (isValue(node) || kindOf(node) === "button") &&
  (typeof node !== "string" || (node.length <= LONGEST && !node.includes("\n"))) &&
  cellWidth(node, hasSeconds) <= width;

/** Returns what both forms of a row are made of. `whole` has the columns in which nothing of the row is cut. */
const partsOf = (
  { table, columns, place, draw, keyOf }: Setting,
  index: number,
  whole: Column[],
  isFolded: boolean,
) => {
  const row = table.rows[index] as Row;
  const titleColumn = columns[table.title ?? 0] as Column;
  const titleNode = row.cells[titleColumn.index];
  const subject = cut(textOf(titleNode, titleColumn.hasSeconds), LONGEST) || `row ${index + 1}`;

  let title = drawCell(titleNode, titleColumn, subject);
  if (row.open) {
    const offer = offerOf("Open", subject, row.open);
    title = runningButton(isolated(subject), [offer.id], () => run(offer, offer.call.args), { className: "open" });
  }

  const { buttons = [] } = row;
  const actions =
    isFolded && buttons.length > 1
      ? [menuButton(buttons, subject)]
      : buttons.map((each) => callButton(each, subject, true));

  const fields = columns
    .filter((column) => !whole.some((other) => other.index === column.index))
    .map(({ index, label }) => ({ label, value: row.cells[index] ?? null }))
    .filter(({ value }) => textOf(value) && kindOf(value) !== "summary");
  const details = box("nested");
  const drawDetails = (): void => {
    const isOpen = opened.size > 0 && opened.has(keyOf(index));
    const children: Node[] = isOpen ? [{ kind: "record", fields }, row.rest?.() ?? null] : [];
    fill(details, isOpen && draw({ kind: "stack", children }, placeAt(keyOf(index), subject)));
    toggle.ariaExpanded = `${isOpen}`;
  };
  const flip = (): void => {
    if (!opened.delete(keyOf(index))) opened.add(keyOf(index));
    drawDetails();
    fitAll();
  };
  const toggle = button("", flip, { className: "icon more repeats", ariaLabel: `Details of ${subject}` });
  keyed(toggle, `${place.key} ${JSON.stringify(subject)}`);
  const hasDetails = fields.length > 0 || !!row.rest;
  if (hasDetails) drawDetails();
  return { subject, title, actions, toggle: hasDetails && toggle, details };
};

export const asLine = (setting: Setting, index: number, { shown, isFolded }: Fit): HTMLElement[] => {
  const { cells } = setting.table.rows[index] as Row;
  const isTitle = (column: Column): boolean => column.index === (setting.table.title ?? 0);
  const whole = shown.filter((column) =>
    isWhole(cells[column.index], isTitle(column) ? Infinity : column.width - PADDING + 1, column),
  );
  const { subject, title, actions, toggle, details } = partsOf(setting, index, whole, isFolded);
  const drawn = shown.map((column) => {
    const content = isTitle(column) ? title : drawCell(cells[column.index], column, subject);
    const className = `${isTitle(column) ? "name" : "cell"} ${column.isAmount ? "amount" : ""}`;
    // The direction of its text decides at which end it is cut.
    const dir = typeof cells[column.index] === "string" ? "auto" : "ltr";
    const inner: Child = dir === "auto" && content.localName === "bdi" ? content.textContent : content;
    return element("td", {}, element("div", { className, dir }, inner));
  });
  return [
    element("tr", {}, ...drawn, element("td", { className: "end" }, box("bar", ...actions, toggle || span("icon")))),
    element("tr", { className: "below" }, element("td", { colSpan: shown.length + 1 }, details)),
  ];
};

/** A badge or a link says what it is. Any other value needs its label. */
const isLabelled = (node: Node | undefined): boolean =>
  !["badge", "link"].includes(kindOf(node && typeof node === "object" && node.kind === "list" ? node.items[0] : node));

/** Takes a row's cells in the order of `ranked` while they fit, beside its buttons. */
const factsOf = (row: Row, ranked: Column[], room: number): { facts: Column[]; lines: number } => {
  const facts: Column[] = [];
  const buttons = buttonsWidth(row, true);
  let lines = buttons ? 1 : 0;
  let left = buttons ? room - buttons : 0;
  for (const column of ranked) {
    const cell = row.cells[column.index];
    if (!textOf(cell)) continue;
    const label = isLabelled(cell) ? textWidth(`${column.label} `) : 0;
    const width = Math.min(room - buttons, label + cellWidth(cell, column.hasSeconds));
    if (width > left) {
      if (lines === mostLines(room)) break;
      lines++;
      left = room - buttons;
    }
    left -= width + FACT_GAP;
    facts.push(column);
  }
  return { facts, lines };
};

export const asCard = (setting: Setting, index: number, ranked: Column[], room: number): HTMLElement => {
  const row = setting.table.rows[index] as Row;
  const { facts } = factsOf(row, ranked, room);
  const titleColumn = setting.columns[setting.table.title ?? 0] as Column;
  const whole = [titleColumn, ...facts].filter((column) => {
    const left = room - buttonsWidth(row, true) - textWidth(column.label);
    return isWhole(row.cells[column.index], column === titleColumn ? Infinity : left, column);
  });
  const { subject, title, actions, toggle, details } = partsOf(setting, index, whole, true);
  const drawn = facts.map((column) => {
    const cell = row.cells[column.index];
    const label = span(isLabelled(cell) ? "muted" : "unseen", isolated(column.label), " ");
    return box("cell", label, drawCell(cell, column, subject));
  });
  const foot = (drawn.length > 0 || actions.length > 0) && box("split", box("facts", ...drawn), ...actions);
  return element("li", {}, box("split", box("name", title), toggle), foot, details);
};

const titleLines = (table: Table, row: Row, width: number): number =>
  Math.max(1, Math.ceil((cellWidth(row.cells[table.title ?? 0]) * BOLD) / width));

/** About how tall a row will be, in each form. */
export const lineHeight = (table: Table, row: Row, { shown }: Fit): number => {
  const width = shown.find(({ index }) => index === (table.title ?? 0))?.width ?? 0;
  return AROUND + LINE * titleLines(table, row, width - PADDING + 1);
};

export const cardHeight = (table: Table, row: Row, ranked: Column[], room: number): number =>
  AROUND + LINE * titleLines(table, row, room - ICON) + FACT_LINE * factsOf(row, ranked, room).lines;
