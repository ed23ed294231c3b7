// The columns of a table, and which of them fit.

import { lineOf } from "./cell.js";
import { fieldsOf, isContainer, labelOf, member } from "./fields.js";
import { isNothing, isNumber } from "./format.js";
import type { Field, Shape } from "./layout.js";

export interface Row {
  key: string;
  value: unknown;
  /** All that the filter looks in. It is made on first use. */
  text?: string;
}

export interface Column extends Field {
  /** Unlike a key, it cannot be mistaken for that of the two columns which are no field. */
  id: string;
  of(row: Row): unknown;
}

const MOST_COLUMNS = 12;

/** Returns the columns, with those first that are most worth their room. */
export const columnsOf = (rows: Row[], shape: Shape, isKeyed: boolean): Column[] => {
  const worth = new Map<string, number>();
  for (const { value } of rows) {
    for (const [key, part] of Object.entries(isContainer(value) ? value : {})) {
      worth.set(key, (worth.get(key) ?? 0) + (isNothing(part) ? 0 : 1));
    }
  }
  const isSparse = ({ key }: Field): number => Number(3 * (worth.get(key) as number) < rows.length);
  const fields = [...fieldsOf([...worth.keys()], shape)];
  if (shape.record === undefined) fields.sort((a, b) => isSparse(a) - isSparse(b));
  const columns: Column[] = fields
    .slice(0, MOST_COLUMNS)
    .map((field) => ({ ...field, id: `.${field.key}`, of: ({ value }) => member(value, field.key) }));
  if (fields.length === 0 || rows.some(({ value }) => value != null && !isContainer(value))) {
    const of = ({ value }: Row): unknown => (isContainer(value) ? undefined : value);
    columns.unshift({ ...shape, id: "value", key: "value", label: "Value", of });
  }
  if (isKeyed) columns.unshift({ id: "key", key: "key", of: ({ key }) => key });
  return columns;
};

/** Text wraps beyond this many characters. */
const WIDEST = 26;
const CHARACTER = 7.5;
const PADDING = 20;

/** Takes columns while they fit, judging by the first rows. The rest are in each row's details. */
export const fitting = (columns: Column[], rows: Row[], room: number): Column[] =>
  columns.filter((column, i) => {
    const lengths = rows.slice(0, 20).map((row) => lineOf(column.of(row), column).length);
    room -= Math.min(WIDEST, Math.max(labelOf(column).length + 2, ...lengths)) * CHARACTER + PADDING;
    return i < 2 || room > 0;
  });

export const isNumeric = (column: Column, rows: Row[]): boolean =>
  column.format !== "plain" && isNumber(column.of(rows.find((row) => column.of(row) != null) ?? (rows[0] as Row)));
