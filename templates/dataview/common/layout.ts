// What the Go half bakes into the page. dataview.go has the same types.

import { parseJSON } from "../../ts/data.js";
import type { Call } from "./drawing.js";

/** What a Go type and its tags say about a value. An empty one leaves it to the value itself. */
export interface Shape {
  /** For a struct, its index in `Layout.records`. */
  record?: number;
  /** For a slice. */
  items?: Shape;
  /** For a map. */
  values?: Shape;
  /** "plain" is for an identifier, and "duration" for nanoseconds. Only a key suggests "epoch". */
  format?: "plain" | "duration" | "epoch";
  currency?: string;
  badge?: boolean;
}

export interface Key extends Shape {
  key: string;
  label?: string;
  hide?: boolean;
  title?: boolean;
  /** Every value of the type has this key. */
  required?: boolean;
}

export interface Pass {
  /** Paths of keys, in the row and in the arguments. */
  from: string[];
  to: string[];
  /** What to send if the row lacks the key, which may be nothing. Without this, the call is refused. */
  whenAbsent?: { value?: unknown };
}

export interface Action extends Omit<Call, "args"> {
  label: string;
  /** Each value of this record gets the button. Without one, the whole view does. */
  record?: number;
  passes?: Pass[];
}

interface Layout {
  // From DataView.
  root?: Shape;
  records?: Key[][];
  actions?: Action[];

  // From Views.
  /** The tool that points to this page, since a host may not name it. */
  tool?: string;
  drawTool?: string;
  /** The tools whose view is a function. */
  drawn?: string[];
}

export const layout = (parseJSON(document.getElementById("synapse-ui-data")?.textContent) ?? {}) as Layout;
