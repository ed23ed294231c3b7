// A list, or a map of like records, as a table.

import type { Button, Members, Node, Row, Table } from "../common/drawing.js";
import { isNothing, textOf } from "../common/format.js";
import { isContainer, member } from "../common/json.js";
import type { Shape } from "../common/layout.js";
import { lazy } from "../common/memo.js";
import { buttonsOf } from "./actions.js";
import { type Field, fieldsOf, itemShape } from "./fields.js";
import { eachValue, lifted, summaryOf } from "./summary.js";
import { scalarOf } from "./value.js";

const MOST_COLUMNS = 12;
/** Text of more characters than this is too long for a column. */
const LONG = 100;
/** Fewer rows than this may have the same value by chance. */
const SEVERAL = 3;
/** How many rows a field is judged by. */
const SAMPLE = 50;

const isLong = (part: unknown, field: Field): boolean =>
  isContainer(part) ? summaryOf(part, field).includes("…") : `${part}`.length > LONG || `${part}`.includes("\n");

/** Ranks a field of rows with no Go type. Long text, and a value that every row has, get no column. */
const rankOf = (field: Field, values: unknown[]): number | undefined => {
  const sample = values.slice(0, SAMPLE);
  const parts = sample.map((value) => member(value, field.key)).filter((part) => !isNothing(part));
  const mostly = (is: (part: unknown) => boolean): boolean => 2 * parts.filter(is).length > parts.length;
  if (field.title && !mostly(isContainer)) return 0;
  const isConstant = values.length >= SEVERAL && values.every((value) => member(value, field.key) === parts[0]);
  // What was worth a column of these has been lifted out.
  const isLifted = (field.badge || field.key === "metadata") && mostly(isContainer);
  if ((isConstant && !field.badge) || isLifted || mostly((part) => isLong(part, field))) return undefined;
  if (3 * parts.length < sample.length) return 4;
  const kind = Object(cellOf(parts[0], field)).kind;
  return kind === "link" ? 3 : kind === "time" ? 2 : 1;
};

/** Returns the fields that get a column, with those first that are most worth their room. A Go type has its own order. */
const columnFields = (values: unknown[], shape: Shape): Field[] => {
  const fields = fieldsOf(keysIn(values), shape);
  const ranked =
    shape.record === undefined ? fields.map((field) => ({ field, rank: rankOf(field, values) ?? -1 })) : [];
  const worthy = ranked.filter(({ rank }) => rank >= 0).sort((a, b) => a.rank - b.rank);
  return (worthy.length > 0 ? worthy.map(({ field }) => field) : fields).slice(0, MOST_COLUMNS);
};

const keysIn = (values: unknown[]): string[] => {
  const keys = new Set<string>();
  for (const value of values) if (isContainer(value)) for (const key of Object.keys(value)) keys.add(key);
  return [...keys];
};

const cellOf = (value: unknown, shape: Shape): Node => {
  if (!isContainer(value)) return scalarOf(value, shape);
  const items =
    Array.isArray(value) && !value.some(isContainer) && value.map((item) => scalarOf(item, itemShape(shape)));
  return items ? { kind: "list", items } : { kind: "summary", text: summaryOf(value, shape) };
};

/** `restOf` lays out a row's value, but for the keys that its cells have whole. */
export const tableOf = (list: Members, shape: Shape, restOf: (value: unknown, shown: Set<string>) => Node): Table => {
  const keys = Array.isArray(list) ? undefined : Object.keys(list);
  const values = Object.values(list).map((value) => lifted(value, shape));
  const fields = columnFields(values, shape);
  const hasBare = fields.length === 0 || values.some((value) => value != null && !isContainer(value));
  const leading = [...(keys ? ["Key"] : []), ...(hasBare ? ["Value"] : [])];

  /** Nothing of a row is laid out until it is shown, sorted or filtered. */
  class ShapedRow implements Row {
    readonly #index: number;
    readonly #value: unknown;
    #cells: Node[] | undefined;

    constructor(value: unknown, index: number) {
      this.#value = value;
      this.#index = index;
    }

    get cells(): Node[] {
      const value = this.#value;
      this.#cells ??= [
        ...(keys ? [keys[this.#index] as string] : []),
        ...(hasBare ? [isContainer(value) ? null : scalarOf(value, shape)] : []),
        ...fields.map((field) => cellOf(member(value, field.key), field)),
      ];
      return this.#cells;
    }

    get buttons(): Button[] {
      return buttonsOf(this.#value, shape.record ?? -1);
    }

    get rest(): (() => Node) | undefined {
      const value = this.#value;
      const isWhole = (_: Field, i: number): boolean => Object(this.cells[leading.length + i]).kind !== "summary";
      const shown = new Set(fields.filter(isWhole).map(({ key }) => key));
      const hasRest = isContainer(value) && fieldsOf(Object.keys(value), shape).some(({ key }) => !shown.has(key));
      return hasRest ? () => restOf(value, shown) : undefined;
    }

    get words(): string {
      const words: string[] = [];
      for (const field of nested())
        eachValue(member(this.#value, field.key), field, (part) => words.push(textOf(part)));
      return words.join(" ");
    }
  }

  /** The fields that no cell has whole. */
  const nested = lazy(() => {
    const all = fieldsOf(keysIn(values), shape);
    const isNested = (key: string): boolean => values.some((value) => isContainer(member(value, key)));
    return all.filter(({ key }) => !fields.some((field) => field.key === key) || isNested(key));
  });

  const title = keys ? -1 : fields.findIndex((field) => field.title);
  return {
    kind: "table",
    columns: [...leading, ...fields.map(({ label }) => label)],
    title: title < 0 ? 0 : leading.length + title,
    keepsPairs: true,
    rows: values.map((value, index) => new ShapedRow(value, index)),
  };
};
