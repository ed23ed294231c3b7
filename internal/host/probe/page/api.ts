// What the view and the probe's server say to each other. steps.go is the other end.

export type Value = boolean | number | string | string[];

/** By the names of package profile. A fact that could not be measured is undefined. */
export type Facts = Record<string, Value | undefined>;

/** The argument `view` of the tool. */
export type Step = { mount: string } & (
  | { step: "hold" | "inspect" | "fail" | "wait" }
  | { step: "pad"; length: number }
  | ({ step: "record" } & Entry)
);

export interface Entry {
  host: string;
  version: string;
  /** What each mount measures by itself. */
  automatic: Facts;
  /** What this mount has learnt from a click or an event, which a later one must not lose. */
  learnt: Facts;
  /** The user is about to close the view, to see whether it is told. */
  closing: boolean;
}

/** The answer to "record". */
export interface Report {
  /** `differs` compares with the spec. */
  lines: { fact: string; text: string; differs: boolean }[];
  unknown: string[];
  /** Why nothing was written. */
  refusal?: string;
}

/** The server writes this into the page. */
export interface Setup {
  tool: string;
  /** A resource to read. */
  note: string;
  /** An origin that the view declares for frames and for its base URL, and that cannot exist. */
  declared: string;
  /** The key in each `_meta` that must arrive. */
  mark: string;
  errorCode: number;
  maxPadding: number;
}

export const setup: Setup = JSON.parse(document.getElementById("setup")?.textContent ?? "");
