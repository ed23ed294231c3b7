// One row of a list, in a table or as a card.

import { actionsFor } from "./actions.js";
import { inline, lineOf, pair } from "./cell.js";
import { type Column, isNumeric, type Row } from "./columns.js";
import { box, button, element } from "./dom.js";
import { fieldsOf, isContainer } from "./fields.js";
import { format, NOTHING } from "./format.js";
import type { Shape } from "./layout.js";
import { layout } from "./layout.js";
import { page } from "./page.js";

type DrawRow = (row: Row, shape: Shape, columns: Column[], path: string[]) => HTMLElement[];

/** About how many pixels the buttons of a row take. */
export const actionsRoom = (shape: Shape): number =>
  (layout.actions ?? []).reduce(
    (sum, { record, label }) => sum + (shape.record === (record ?? -1) ? 8 * label.length + 32 : 0),
    0,
  );

/** Returns what both forms of a row are made of. `below` holds its details, and the form of an action. */
const partsOf = (row: Row, shape: Shape, columns: Column[], path: string[]) => {
  const whole = new Set<string>();
  let isCut = false;
  const cells = columns.map((column) => {
    const value = column.of(row);
    const line = lineOf(value, column);
    const isWhole = isContainer(value) ? Object.keys(value).length === 0 : line === format(value, column);
    if (isWhole && column.id[0] === ".") whole.add(column.key);
    isCut ||= !isWhole;
    return { column, line, content: inline(value, column, line) };
  });
  const keys = isContainer(row.value) ? Object.keys(row.value) : [];
  const hasMore = isCut || fieldsOf(keys, shape).some(({ key }) => !whole.has(key));

  const details = element("div", { className: "nested", hidden: true });
  const toggle = (): void => {
    if (!details.firstChild) {
      // A key that was too long for its column has no other place.
      if (columns[0]?.id === "key" && cells[0]?.line !== row.key) details.append(box("text", row.key));
      details.append(page.draw(row.value, shape, path, whole));
    }
    more.ariaExpanded = `${details.hidden}`;
    details.hidden = !details.hidden;
  };
  const name = cells.find(({ column }) => column.title) ?? cells[0];
  const more = button("", toggle, { className: "more", ariaExpanded: "false", ariaLabel: `Details of ${name?.line}` });
  const actions = actionsFor(row.value, shape.record ?? -1, name?.line);
  return { cells, name, buttons: actions?.buttons, more: hasMore && more, below: [details, actions?.panel] };
};

export const asTableRows: DrawRow = (row, shape, columns, path) => {
  const { cells, buttons, more, below } = partsOf(row, shape, columns, path);
  const drawn = cells.map(({ column, line, content }) => {
    const kind = isNumeric(column, [row]) ? "number" : line.length > 16 ? "long" : "";
    return element("td", { className: kind }, content);
  });
  return [
    element("tr", {}, ...drawn, element("td", { className: "end" }, box("bar", buttons, more))),
    element("tr", { className: "below" }, element("td", { colSpan: columns.length + 1 }, ...below)),
  ];
};

export const asCard: DrawRow = (row, shape, columns, path) => {
  const { cells, name, buttons, more, below } = partsOf(row, shape, columns, path);
  const rest = cells.filter((cell) => cell !== name && cell.line !== NOTHING);
  const heading = rest.length > 0 && name?.line === NOTHING ? rest.shift() : name;
  const facts = rest.length > 0 && element("dl", {}, ...rest.map(({ column, content }) => pair(column, content)));
  const [details, panel] = below;
  return [element("li", {}, box("bar", box("title", heading?.content), more), facts, details, buttons, panel)];
};
