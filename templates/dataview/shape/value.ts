// What a single value of JSON is taken for.

import type { Node, Tone, Value } from "../common/drawing.js";
import { isNothing, isWebURL } from "../common/format.js";
import { mayBeRounded } from "../common/json.js";
import type { Shape } from "../common/layout.js";

const ISO_TIME = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;
/** Seconds since 1970, or thousandths of them down to nanoseconds, in the years 2001 to 2065. */
const EPOCH = /^([12]\d{9})(?:\.?(\d{3})(?:\d{3}){0,2}|\.(\d+))?$/;

/** A number is taken for a time only where `mayBeEpoch` says that one is expected. */
export const timeOf = (value: unknown, mayBeEpoch: boolean): { kind: "time" | "date"; value: string } | undefined => {
  const [, seconds, thousandths, fraction] = (mayBeEpoch && EPOCH.exec(`${value}`)) || [];
  if (seconds) {
    return { kind: "time", value: new Date(Number(`${seconds}.${thousandths ?? fraction ?? 0}e3`)).toISOString() };
  }
  const [, date, day, clock] = (typeof value === "string" && ISO_TIME.exec(value)) || [];
  // Some browsers would take 30 February for a day in March.
  if (!date || (Number(day) > 28 && new Date(date).getUTCDate() !== Number(day))) return undefined;
  return clock ? { kind: "time", value: `${date}T${clock}` } : { kind: "date", value: date };
};

const TONES: [Tone, RegExp][] = [
  ["good", /^(ok|up|open|active|running|ready|healthy|normal|success|succeeded|passed|resolved)$/i],
  ["warning", /^(warn|warning|pending|degraded)$/i],
  ["bad", /^(down|error|failed|failure|fatal|firing|alerting|critical|unhealthy)$/i],
  ["muted", /^(closed|cancell?ed|skipped|inactive|disabled)$/i],
];

export const scalarOf = (value: unknown, shape: Shape): Value => {
  if (isNothing(value)) return null;
  const text = typeof value === "boolean" ? (value ? "Yes" : "No") : `${value}`;
  if (shape.badge) return { kind: "badge", text, tone: TONES.find(([, words]) => words.test(text))?.[0] };
  if (shape.currency && !Number.isNaN(Number(text))) return { kind: "money", value: text, currency: shape.currency };
  if (shape.format === "duration" && typeof value !== "string") return { kind: "duration", value: Number(value) / 1e9 };
  const time = timeOf(value, shape.format === "epoch");
  if (time) return time;
  // The host has rounded it, or may have.
  if (mayBeRounded(value)) return `≈${text}`;
  if (typeof value === "number" && shape.format !== "plain") return { kind: "number", value, isUnrounded: true };
  return isWebURL(text) ? { kind: "link", text, url: text } : text;
};

/** More characters or lines than these would make too tall a page. */
const LONGEST = 2000;
const MOST_LINES = 20;

/** Text that stands alone. A tab or a run of spaces shows that it has columns. */
export const textNode = (text: string): Node => {
  if (/^(diff --git |--- .*\n\+\+\+ )/.test(text)) return { kind: "diff", text };
  const hasColumns = text.includes("\n") && /\t| {2}/.test(text);
  return hasColumns || text.length > LONGEST || text.split("\n").length > MOST_LINES ? { kind: "code", text } : text;
};
