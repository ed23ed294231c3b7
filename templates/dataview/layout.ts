// What the Go half bakes into the page. dataview.go has the same types.

import { parseJSON } from "../ts/data.js";

/** What a Go type and its tags say about a value. An empty one leaves it to the value itself. */
export interface Shape {
  /** For a struct, its index in `Layout.records`. */
  record?: number;
  /** For a slice. */
  items?: Shape;
  /** For a map. */
  values?: Shape;
  /** "plain" is for an identifier, and "duration" for nanoseconds. */
  format?: "plain" | "duration";
  currency?: string;
  badge?: boolean;
}

export interface Field extends Shape {
  key: string;
  label?: string;
  hide?: boolean;
  title?: boolean;
}

/** An argument that the user fills in. */
export interface Input {
  key: string;
  label?: string;
  description?: string;
  type: "string" | "number" | "integer" | "boolean" | "json";
  required?: boolean;
  choices?: unknown[];
}

export interface Action {
  label: string;
  tool: string;
  /** Each value of this record gets the button. Without one, the whole view does. */
  record?: number;
  confirm?: boolean;
  /** Paths of keys, in that value and in the arguments. */
  passes?: { from: string[]; to: string[] }[];
  inputs?: Input[];
}

interface Layout {
  root?: Shape;
  records?: Field[][];
  actions?: Action[];
}

/** The tool that opened the view. The Go half puts it in each result's _meta, for hosts that do not name it. */
export interface Opener {
  name: string;
  title?: string | undefined;
  readOnly?: boolean | undefined;
}

export const OPENER_KEY = "synapsegen/tool";

export const layout = (parseJSON(document.getElementById("synapse-ui-data")?.textContent) ?? {}) as Layout;
