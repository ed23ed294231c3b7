// A drawing: the tree of nodes that the page shows. The package ui writes it, and the layout by shape makes one too.

/** Arguments, or any other object of JSON. */
export type Members = { [key: string]: unknown };

export type Tone = "good" | "warning" | "bad" | "muted";

/** A number that a browser would round, and an infinity, come as text, such as "9007199254740993" and "-Infinity". */
export type Amount = number | string;

/** A string is text, and null is nothing. */
export type Value =
  | null
  | string
  /** A percent of 0.25 reads as 25%, and a duration is in seconds. */
  | { kind: "number" | "percent" | "bytes" | "duration"; value: Amount; isUnrounded?: boolean }
  | { kind: "money"; value: Amount; currency: string }
  /** A time is RFC 3339, and a date is YYYY-MM-DD. */
  | { kind: "time" | "date"; value: string }
  | { kind: "badge"; text: string; tone?: Tone | undefined }
  | { kind: "link"; text: string; url: string }
  | { kind: "list"; items: Node[] }
  /** A fraction of a whole. */
  | { kind: "meter"; value: number; tone?: Tone }
  /** In a cell, it stands for something that the row's `rest` has whole. */
  | { kind: "summary"; text: string };

/** An argument that the user may edit. It starts as the call's arguments have it. */
export interface Input {
  /** Its keys in the arguments. */
  path: string[];
  label: string;
  help?: string;
  /** A duration is sent in nanoseconds. A "day" is asked for as a date, and sent as a time. */
  control:
    | "text"
    | "lines"
    | "secret"
    | "number"
    | "integer"
    | "switch"
    | "date"
    | "day"
    | "time"
    | "duration"
    | "json";
  /** It is a list, and the control, the choices and the limits are those of one item. */
  many?: boolean;
  choices?: { label: string; value: unknown }[];
  required?: boolean;
  /** Its JSON is sent inside a string, as the option "string" of encoding/json has it. Its choices are not quoted. */
  quoted?: boolean;
  /** What to send once the user has cleared it. Without this, its key is left out. */
  empty?: unknown;
  // The rest are the keywords of JSON Schema.
  default?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  minItems?: number;
  maxItems?: number;
}

export interface Call {
  tool: string;
  args: Members;
  readOnly?: boolean | undefined;
  /** The tool may destroy something. */
  confirm?: boolean | undefined;
  inputs?: Input[] | undefined;
  /** Why it cannot be made. The server leaves such a call out, so only a tagged action has this. */
  refusal?: string;
}

export interface Button {
  label: string;
  call: Call;
}

export interface Row {
  /** One for each column. It may stop short. */
  cells: Node[];
  open?: Call;
  buttons?: Button[];
  /** What its details show beside the cells that did not fit. Only the layout by shape gives it. */
  rest?: (() => Node) | undefined;
  /** The text of that, for the filter. */
  words?: string;
}

export interface Table {
  kind: "table";
  /** Their labels. */
  columns: string[];
  /** Which of them names the rows, if not the first. */
  title?: number;
  /** Two buttons stay side by side at the cost of a column, since the author of a DataView has not ranked its columns. */
  keepsPairs?: boolean;
  rows: Row[];
  more?: Call | undefined;
}

export interface Field {
  label: string;
  value: Node;
}

/** What a chart's numbers are, as the value of that kind has it. The default is a plain number. */
export type Unit = { kind: "number" | "percent" | "bytes" | "duration" } | { kind: "money"; currency: string };

export interface Series {
  name: string;
  /** In milliseconds since 1970, in rising order. */
  times: number[];
  /** One for each time. Null is a gap. */
  values: (number | null)[];
}

export type Chart =
  | { kind: "lines"; series: Series[]; unit?: Unit }
  | { kind: "bars"; bars: { label: string; value: number | null }[]; unit?: Unit };

export interface LogLine {
  /** RFC 3339. */
  time?: string | undefined;
  level?: string | undefined;
  text: string;
}

export type LongText =
  | { kind: "code"; text: string }
  /** A unified diff. */
  | { kind: "diff"; text: string }
  | { kind: "log"; lines: LogLine[] };

/** A part of some prose, as the package markdown writes it. The outermost has only children. */
export interface Markup {
  kind: "markup";
  /** An element of HTML. One that the page does not allow shows only its children. */
  tag?: string;
  /** It is a heading. The highest has the rank 1. */
  rank?: number;
  /** It is a link. */
  url?: string;
  /** The first number of an ordered list. */
  start?: number;
  look?: "center" | "right" | "task";
  children: (Markup | string)[];
}

export type Node =
  | Value
  | Table
  | Chart
  | LongText
  | Markup
  | { kind: "record"; title?: Node; fields: Field[]; buttons?: Button[]; isBrief?: boolean }
  | { kind: "stats"; fields: Field[] }
  | { kind: "stack"; children: Node[] }
  | { kind: "section"; title: string; children: Node[] }
  | { kind: "notice"; text: string; tone?: Tone }
  | ({ kind: "button" | "form" } & Button)
  /** Any value, as JSON text so that no host rounds it. */
  | { kind: "auto"; json: string }
  | { kind: "image"; url: string; text: string }
  /** What is inside is laid out only when it opens, so depth costs nothing. */
  | { kind: "fold"; label: string; summary: string; content: () => Node };

/** A mistake of the view's author, for the preview and check to show. */
export interface Fault {
  finding: "bad-action" | "bad-drawing";
  /** Whole sentences, which name the tool and say what to do. */
  text: string;
}

/** The tool that a result came from. */
export interface Opener {
  name: string;
  title?: string | undefined;
  readOnly?: boolean | undefined;
  /** Views may not call it. */
  hidden?: boolean | undefined;
  /** The result left the server with structured content. Only a result's _meta says so. */
  hasData?: boolean;
  /** When the result was made, in RFC 3339. Only a result's _meta says so. */
  at?: string;
}

export interface Drawing {
  /** It differs for each result. Only a result's _meta has one. */
  id?: string;
  /** Only the draw tool gives it here, since a result's _meta has it under OPENER_KEY. */
  tool?: Opener;
  /** It is absent if the view failed, has no function, or was given no data. A function that drew nothing gives null. */
  root?: Node;
  /** The view failed, so that asking again is no use. */
  failed?: boolean;
  faults?: Fault[];
}

/** The arguments of the draw tool. It answers with one text block, which is the JSON of a Drawing. */
export interface DrawRequest {
  tool: string;
  /** As JSON text. */
  arguments: string;
  /** The result's structured content as JSON text, if the page has it exactly. */
  structured?: string;
  /** Otherwise, the result's text blocks. */
  texts?: string[];
}

/** Where a result's _meta has its Opener. */
export const OPENER_KEY = "synapsegen/tool";
/** Where it has its Drawing, unless that is too large. */
export const DRAWING_KEY = "synapsegen/drawing";
