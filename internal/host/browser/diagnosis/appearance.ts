// From what the user sees of a view to what is wrong with it.

import type { Sight } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import type { Detected } from "./findings.js";

/** The opening call, once it has gone well. */
export interface Outcome {
  /** As the server gave it. */
  result: object;
  /** The host left out its structured content. */
  stripped: boolean;
  /** The view had arguments to draw from, or the answer to a request of its own. */
  hadOtherData: boolean;
}

const MAX_VALUES = 500;
const MAX_QUOTE_LENGTH = 60;

const WAITING =
  /^\W*((loading|connecting|fetching|please wait)\W*$|(load|connect|fetch|wait|initiali[sz])ing\b.*(…|\.\.\.)$)/i;
const EVAL_REFUSAL = /unsafe-eval|EvalError|blocked by CSP/;
const FAILURE = /\b(error|failed|could not|couldn.t|unable to|went wrong)\b/i;

export const quote = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text);

const leavesOf = (value: unknown): string[] => {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(leavesOf);
  return value === undefined ? [] : [`${value}`.trim().replace(/\s+/g, " ").toLowerCase()];
};

const parsedIfJSON = (text: string): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
};

/** An empty list or a count of 0, with no list that has items. Go writes a nil slice as null. */
const foundNothing = (data: unknown): boolean => {
  const members = Object.values(Object(data));
  const lists = members.filter(Array.isArray);
  return lists.length ? lists.every(({ length }) => !length) : members.includes(null) || members.includes(0);
};

/** The strings and numbers that a view could show of a result. */
const valuesOf = (result: object): string[] => {
  const { [wire.STRUCTURED]: structured, [wire.RESULT_BLOCKS]: blocks } = Object(result);
  const data = structured ?? [blocks].flat().map((block) => parsedIfJSON(Object(block)[wire.TEXT]) ?? block);
  return [...new Set(leavesOf(data))].filter((value) => value).slice(0, MAX_VALUES);
};

/** A short value counts only as a whole word, or it would be found anywhere. */
const foundIn = (texts: string[], values: string[]): string[] => {
  const all = texts.join(" ").toLowerCase();
  const words = new Set(all.split(/[^\p{L}\p{N}]+/u));
  return values.filter((value) => (value.length < 4 ? words.has(value) : all.includes(value)));
};

/** Leaves out numbers and signs, in which a clock or a spinner changes by itself. */
const wordsOf = (texts: string[]): string[] => texts.join(" ").match(/\p{L}{3,}/gu) ?? [];

/** A refused eval is a fault only if the view shows that it needed one. */
export const shownEvalRefusal = ({ readable }: Sight, outcome: Outcome | undefined): Detected | undefined => {
  const values = outcome ? valuesOf(outcome.result) : [];
  const refusal = readable.find((text) => EVAL_REFUSAL.test(text));
  if (refusal && !values.some((value) => EVAL_REFUSAL.test(value))) {
    return { cause: "csp-eval-shown", values: { text: quote(refusal) } };
  }
  const failure = readable.find((text) => FAILURE.test(text));
  if (!outcome || !failure || foundIn(readable, values).length) return undefined;
  return { cause: "csp-eval-likely", values: { text: quote(failure) } };
};

/** Pages hide text on purpose in all the ways that they do by mistake, so hidden text counts only if it is missed. */
export const unreadable = (sight: Sight, outcome: Outcome | undefined): Detected | undefined => {
  const { readable, unseen, hasPictures } = sight;
  const nothingElse = !readable.length && !hasPictures;
  const values = outcome && !hasPictures ? valuesOf(outcome.result) : [];
  const missed = foundIn(readable, values).length ? [] : values;
  // Before its result, a view may well keep everything out of sight.
  const faults = unseen.filter(
    ({ faint, text }) => faint || (outcome && nothingElse) || foundIn([text], missed).length,
  );
  const [first] = faults;
  if (!first) return undefined;
  return {
    cause: nothingElse ? "unreadable-all" : first.faint ? "unreadable-faint" : "unreadable-result",
    values: { text: quote(first.text), element: first.element, why: first.why },
  };
};

export const ignoredResult = (sight: Sight, { result, stripped, hadOtherData }: Outcome): Detected | undefined => {
  const { readable, exempt, textsBefore, changed } = sight;
  const values = valuesOf(result);
  const texts = [...readable, ...exempt, ...sight.unseen.map(({ text }) => text)];
  const waiting = readable.find((text) => WAITING.test(text));
  const others = texts.filter((text) => !WAITING.test(text));
  const shown = foundIn(others, values);
  const found = (cause: Detected["cause"], text = ""): Detected => ({
    cause: stripped ? "ignored-stripped" : cause,
    values: { text: quote(text), structured: wire.STRUCTURED, method: wire.TOOL_RESULT },
  });

  if (waiting && !changed.media && shown.length * 2 <= values.length) {
    const known = new Set(wordsOf(textsBefore));
    const hasNews =
      wordsOf(others).some((word) => !known.has(word)) || shown.length > foundIn(textsBefore, shown).length;
    if (!hasNews) return found("ignored-loading", waiting);
  }
  if (changed.sinceResult || (changed.sinceInput && hadOtherData)) return undefined;
  // The page has the data baked in, or the result has none, and "No results" or a form is all there is to show.
  const data = Object(result)[wire.STRUCTURED];
  if (shown.length || !values.length || !data || foundNothing(data)) return undefined;
  return found("ignored-unchanged");
};
