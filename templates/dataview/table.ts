// A list, with its sorting, filter and pages.

import { lineOf, someValue } from "./cell.js";
import { type Column, columnsOf, fitting, isNumeric, type Row } from "./columns.js";
import { box, button, element, fill, muted } from "./dom.js";
import { type Container, labelOf } from "./fields.js";
import { compare, format, sortKey } from "./format.js";
import { setViewState, viewState } from "./host.js";
import type { Shape } from "./layout.js";
import { onResize, page } from "./page.js";
import { actionsRoom, asCard, asTableRows } from "./row.js";

/** What the user has chosen. It is kept in the view state, under the list's path. */
interface Choice {
  filter?: string;
  sort?: string;
  direction?: number;
  /** A row's index and not a page's number, since the size of a page changes with the room. */
  first?: number;
}

/** Below this width in pixels, rows become cards. */
const NARROW = 420;
const CARD_COLUMNS = 6;
/** A list this short needs no filter. */
const FEW = 5;

const matching = (rows: Row[], shape: Shape, isKeyed: boolean, filter: string): Row[] => {
  const words = filter.toLowerCase().split(/\s+/);
  const textOf = (row: Row): string => {
    let text = isKeyed ? row.key : "";
    someValue(row.value, shape, (value, valueShape) => {
      text += ` ${value} ${format(value, valueShape)}`;
    });
    return text.toLowerCase();
  };
  return rows.filter((row) => {
    row.text ??= textOf(row);
    return words.every((word) => row.text?.includes(word));
  });
};

const sorted = (rows: Row[], column: Column, direction: number): Row[] =>
  rows
    .map((row) => ({ row, key: sortKey(column.of(row), () => lineOf(column.of(row), column)) }))
    .sort((a, b) => compare(a.key, b.key, direction))
    .map(({ row }) => row);

export const table = (list: Container, shape: Shape, path: string[]): Node => {
  const isKeyed = !Array.isArray(list);
  const all: Row[] = Object.entries(list).map(([key, value]) => ({ key, value }));
  const columns = columnsOf(all, shape, isKeyed);
  const stateKey = JSON.stringify(path);
  let choice: Choice = { ...(viewState()[stateKey] as Choice) };
  let rows = all;
  let first = 0;
  let size = 0;
  let drawnFor = "";

  const choose = (changes: Choice): void => {
    choice = { ...choice, first: 0, ...changes };
    setViewState({ [stateKey]: choice });
    if (changes.first === undefined) select();
    drawRows();
  };

  const select = (): void => {
    const column = columns.find(({ id }) => id === choice.sort);
    rows = choice.filter ? matching(all, shape, isKeyed, choice.filter) : all;
    if (column) rows = sorted(rows, column, choice.direction ?? 1);
  };

  const oninput = (): void => choose({ filter: filter.value });
  const filter: HTMLInputElement = element("input", {
    type: "search",
    placeholder: "Filter",
    ariaLabel: "Filter",
    oninput,
  });
  filter.value = choice.filter ?? "";

  // Cards have no headers to press.
  const orders = columns.flatMap((column) => [1, -1].map((direction) => ({ column, direction })));
  const onchange = (): void => {
    const { column, direction = 1 } = orders[order.selectedIndex - 1] ?? {};
    choose({ sort: column?.id ?? "", direction });
  };
  const options = orders.map(({ column, direction }) => new Option(`${labelOf(column)} ${direction > 0 ? "↑" : "↓"}`));
  const order: HTMLSelectElement = element(
    "select",
    { ariaLabel: "Sort by", onchange },
    new Option("Sort"),
    ...options,
  );

  const header = (column: Column): HTMLElement => {
    const direction = column.id === choice.sort ? choice.direction : 0;
    const sort = (): void => {
      choose({ sort: column.id, direction: direction === 1 ? -1 : 1 });
      body.querySelector<HTMLElement>("[aria-sort] button")?.focus();
    };
    const ariaSort = direction ? (direction > 0 ? "ascending" : "descending") : null;
    return element(
      "th",
      { ariaSort, className: isNumeric(column, all) ? "number" : "" },
      button(labelOf(column), sort),
    );
  };

  // A disabled button would lose the focus.
  const turn = (text: string, step: number): HTMLButtonElement => {
    const made = button(text, () => made.ariaDisabled === "true" || choose({ first: first + step * size }));
    return made;
  };
  const [previous, next] = [turn("Previous", -1), turn("Next", 1)];
  const count = element("span", { className: "muted", role: "status" });
  const body = box("rows");

  const room = (): string => `${innerWidth >> 4} ${page.rows}`;

  const drawRows = (): void => {
    drawnFor = room();
    const isNarrow = innerWidth < NARROW;
    size = isNarrow ? Math.ceil(page.rows / Math.min(3, columns.length)) : page.rows;
    first = Math.floor(Math.max(0, Math.min(choice.first ?? 0, rows.length - 1)) / size) * size;
    const visible = rows.slice(first, first + size);
    const shown = isNarrow
      ? columns.slice(0, CARD_COLUMNS)
      : fitting(columns, all, innerWidth - 64 - 12 * path.length - actionsRoom(shape));
    const drawRow = isNarrow ? asCard : asTableRows;
    const drawn = visible.flatMap((row) => drawRow(row, shape, shown, [...path, row.key]));
    const unseen = (text: string): HTMLElement => element("th", {}, element("span", { className: "unseen" }, text));
    const head = element("thead", {}, element("tr", {}, ...shown.map(header), unseen("More")));
    fill(body, isNarrow ? element("ul", {}, ...drawn) : element("table", {}, head, element("tbody", {}, ...drawn)));
    if (rows.length === 0) body.append(box("state", muted("Nothing matches the filter.")));

    const number = (n: number): string => format(n, {});
    const isPaged = rows.length > size;
    const range = isPaged ? `${number(first + 1)}–${number(first + visible.length)} of ` : "";
    count.textContent = isPaged || choice.filter ? range + number(rows.length) + (choice.filter ? " found" : "") : "";
    previous.hidden = next.hidden = !isPaged;
    previous.ariaDisabled = `${first === 0}`;
    next.ariaDisabled = `${first + size >= rows.length}`;
    filter.hidden = all.length <= FEW && !choice.filter && filter !== document.activeElement;
    order.hidden = !isNarrow || all.length < 2;
    order.selectedIndex = 1 + orders.findIndex((o) => o.column.id === choice.sort && o.direction === choice.direction);
  };

  onResize.add(() => {
    if (body.isConnected && drawnFor !== room()) drawRows();
    return body.isConnected;
  });
  select();
  drawRows();
  return box("list", box("bar", filter, order), body, box("bar", count, previous, next));
};
