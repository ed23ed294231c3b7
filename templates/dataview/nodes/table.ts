// A table, with its sorting, filter and pages.

import type { Choice } from "../calls/memory.js";
import { offerOf, runRead } from "../calls/runs.js";
import { loadMore } from "../calls/screens.js";
import { box, button, element, fill, isolated, keyed, span } from "../common/dom.js";
import type { Row, Table } from "../common/drawing.js";
import { numberText, textOf } from "../common/format.js";
import { roomHeight } from "../common/host.js";
import { lazy } from "../common/memo.js";
import { type Column, columnsOf, type Fit, fit, followFont } from "./columns.js";
import { selector } from "./order.js";
import { FEW, pagerOf } from "./pager.js";
import { type Draw, fitted, type Place } from "./place.js";
import { asCard, asLine, cardHeight, lineHeight, type Setting } from "./rows.js";
import { runningButton } from "./running.js";
import { keepingFocus } from "./steady.js";

/** In pixels: the width below which rows become cards, and the height of all that is around the rows of each form. */
const NARROW = 460;
const AROUND_LINES = 86;
const AROUND_CARDS = 84;
const FEWEST_ON_A_PAGE = 3;
/** How many rows the columns are measured by, beside those in sight. */
const SAMPLE = 50;

const keysOf = (table: Table): string[] => {
  const counts = new Map<string, number>();
  return table.rows.map(({ cells }) => {
    const title = textOf(cells[table.title ?? 0]);
    counts.set(title, (counts.get(title) ?? 0) + 1);
    return JSON.stringify([title, counts.get(title)]);
  });
};

const header = (column: Fit["shown"][number], choice: Choice, choose: (changes: Choice) => void, key: string) => {
  const direction = column.label === choice.sort ? choice.direction : 0;
  const sort = (): void => choose({ sort: column.label, direction: direction === 1 ? -1 : 1 });
  const ariaSort = direction ? (direction > 0 ? "ascending" : "descending") : null;
  const press = button(isolated(column.label || "Value"), sort, { className: "repeats", title: column.label });
  const cell = element("th", { ariaSort, className: column.isAmount ? "amount" : "" }, keyed(press, key));
  cell.style.width = `${column.width}px`;
  return cell;
};

export const drawTable = (table: Table, place: Place, draw: Draw): HTMLElement => {
  const { rows, more } = table;
  const title = table.title ?? 0;
  const select = selector(rows, table.columns);
  const rowKeys = lazy(() => keysOf(table));
  const sample = rows.slice(0, SAMPLE);
  const key = (name: string): string => `${place.key} ${name}`;
  const { choice, choose, filter, controls, turn } = pagerOf(place, rows.length, () => drawRows());
  let drawnFor = "";

  // For the columns that have no header to press.
  const orders = table.columns.flatMap((sort) => [1, -1].map((direction) => ({ sort, direction })));
  const options = orders.map(({ sort, direction }) => new Option(`${sort} ${direction > 0 ? "↑" : "↓"}`));
  const onchange = (): void => choose(orders[order.selectedIndex - 1] ?? { sort: "" });
  const order = keyed(
    element("select", { ariaLabel: "Sort by", onchange }, new Option("Sort"), ...options),
    key("sort"),
  );

  const moreOffer = more && offerOf("More", place.subject, more);
  // The new rows are the last ones, unless a sort or a filter puts them elsewhere.
  const load = (): Promise<void> =>
    loadMore(table, () => choice.sort || choice.filter || choose({ first: rows.length }));
  const moreButton = moreOffer && runningButton("More", [key("More"), moreOffer.id], () => runRead(moreOffer, load));
  const body = box("rows");

  const drawRows = (): void => {
    const width = body.clientWidth;
    const isNarrow = width < NARROW;
    const sorted = table.columns.indexOf(choice.sort as string);
    const found = select(choice.filter ?? "", sorted, choice.direction ?? 1);
    const rank = (columns: Column[]): Column[] =>
      columns
        .filter(({ index }) => index !== title)
        .sort((a, b) => Number(b.index === sorted) - Number(a.index === sorted));

    // The size of a page goes by the first rows, so that it is the same on every page.
    followFont();
    const usual = columnsOf(table, sample);
    const usualFit = fit(table, usual, sorted, sample, width);
    const heights = sample.map((row) =>
      isNarrow ? cardHeight(table, row, rank(usual), width) : lineHeight(table, row, usualFit),
    );
    const above = Math.min(list.getBoundingClientRect().top + scrollY, roomHeight() / 3);
    const room = roomHeight() - above - (isNarrow ? AROUND_CARDS : AROUND_LINES);
    const size = Math.max(FEWEST_ON_A_PAGE, Math.floor((room * sample.length) / heights.reduce((a, b) => a + b, 1)));
    const loaded = choice.filter ? ` in the ${numberText(rows.length)} loaded` : "+";
    const visible = turn(found, rows.length <= FEW ? FEW : size, more && loaded);

    const measured = [...sample, ...visible.map((index) => rows[index] as Row)];
    const columns = columnsOf(table, measured);
    const setting: Setting = { table, columns, place, draw, keyOf: (index) => key(rowKeys()[index] as string) };
    const fitting = fit(table, columns, sorted, measured, width);
    if (found.length === 0) {
      const nothing = rows.length > 0 ? "Nothing matches the filter." : "Nothing to show.";
      fill(body, box("state muted", more ? `${nothing} The server has more.` : nothing));
    } else if (isNarrow) {
      fill(body, element("ul", {}, ...visible.map((index) => asCard(setting, index, rank(columns), width))));
    } else {
      const headers = fitting.shown.map((column) => header(column, choice, choose, key(`column ${column.index}`)));
      const head = element("tr", {}, ...headers, element("th", { className: "end" }, span("unseen", "Actions")));
      const lines = visible.flatMap((index) => asLine(setting, index, fitting));
      fill(body, element("table", {}, element("thead", {}, head), element("tbody", {}, ...lines)));
    }

    order.hidden = rows.length < 2 || (!isNarrow && fitting.shown.length === columns.length);
    order.selectedIndex =
      1 + orders.findIndex((each) => each.sort === choice.sort && each.direction === choice.direction);
  };

  // The pager is above the rows, so that it is in sight under any height, and stays under the pointer as pages turn.
  const list = box(
    "list",
    box("bar tools", box("bar", filter, order), box("bar pager", ...controls, moreButton)),
    body,
  );
  return fitted(list, () => {
    const before = drawnFor;
    drawnFor = `${body.clientWidth} ${roomHeight()}`;
    if (drawnFor !== before) keepingFocus(drawRows);
  });
};
