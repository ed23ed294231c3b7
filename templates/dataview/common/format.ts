// How a single value reads, in the host's locale and time zone.

import type { Amount, Node } from "./drawing.js";
import { app } from "./host.js";
import * as names from "./names.js";

export const NOTHING = "–";
/** What Go writes for a time that was never set. */
export const ZERO_TIME = "0001-01-01T00:00:00Z";

export const isNothing = (value: unknown): boolean => value == null || value === "" || value === ZERO_TIME;

/** Cuts text to a length, and never within a character. */
export const cut = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, "")}…` : text;

export const isWebURL = (url: string): boolean => /^https?:\/\/\S+$/i.test(url);

type Formatter = Intl.NumberFormat | Intl.DateTimeFormat;
type Options = Intl.NumberFormatOptions & Intl.DateTimeFormatOptions;

/** The host's locale and zone. The browser's own stand in for one that it does not know. */
export const region = { locale: "", timeZone: "" };
let asked: string | undefined;
let formatters = new Map<string, Formatter>();

const resolved = (locale?: string, timeZone?: string): Intl.ResolvedDateTimeFormatOptions => {
  try {
    return Intl.DateTimeFormat(locale, timeZone ? { timeZone } : {}).resolvedOptions();
  } catch {
    return resolved();
  }
};

/** Says whether values now read differently. */
export const followRegion = (): boolean => {
  const { [names.LOCALE]: locale, [names.TIME_ZONE]: timeZone } = app.hostContext;
  if (asked === `${locale} ${timeZone}`) return false;
  asked = `${locale} ${timeZone}`;
  Object.assign(region, { locale: resolved(locale).locale, timeZone: resolved(undefined, timeZone).timeZone });
  formatters = new Map();
  return true;
};

export const localized = (value: Amount, options: Options): string => {
  const key = Object.entries(options).join();
  const make: (locale: string, options: Options) => Formatter = options.timeZone
    ? Intl.DateTimeFormat
    : Intl.NumberFormat;
  const formatter = formatters.get(key) ?? make(region.locale, options);
  formatters.set(key, formatter);
  // Given as text, a long integer keeps every digit.
  return formatter.format(value as number);
};

/** An amount gets more digits if it would otherwise read as `round`, which it is not. */
const apart = (value: Amount, round: number, options: Options): string => {
  const text = localized(value, options);
  const gap = Math.abs(Number(value) - round);
  if (gap === 0 || gap >= 1 || text !== localized(round || Number(value) * 0, options)) return text;
  const digits = round ? 1 - Math.floor(Math.log10(gap)) : 2;
  return localized(value, { ...options, maximumSignificantDigits: digits });
};

export const numberText = (value: Amount, isUnrounded?: boolean): string => {
  // Four digits may be a year. Fifteen hide the noise of binary fractions.
  if (Number.isInteger(Number(value))) return localized(value, { useGrouping: Math.abs(Number(value)) > 9999 });
  if (isUnrounded) return localized(value, { maximumSignificantDigits: 15 });
  return localized(value, Math.abs(Number(value)) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
};

const moneyText = (value: Amount, currency: string): string =>
  /^[a-z]{3}$/i.test(currency)
    ? apart(value, 0, { style: "currency", currency })
    : `${numberText(value, true)} ${currency}`;

/** Three digits, or all that stand before the point. */
const brief = (value: number): Options =>
  Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };

export const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

const bytesText = (bytes: number): string => {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(bytes), 1)) / 10), BYTE_UNITS.length - 1);
  const value = bytes / 1024 ** power;
  return `${localized(value, brief(value))} ${BYTE_UNITS[power]}`;
};

export const SECONDS = { day: 86_400, hour: 3600, minute: 60, second: 1, millisecond: 1e-3 };

export const durationText = (seconds: number): string => {
  const units = Object.entries(SECONDS);
  const [unit, size] = units.find(([, size]) => Math.abs(seconds || 1) >= size) ?? ["millisecond", 1e-3];
  const value = seconds / size;
  const digits = size > 1 ? { maximumFractionDigits: Math.abs(value) < 10 ? 1 : 0 } : brief(value);
  return localized(value, { style: "unit", unit, ...digits });
};

/** Returns the way to tell how far a zone's clocks are ahead of UTC at an instant, in milliseconds. */
export const offsetIn = (timeZone: string): ((instant: number) => number) => {
  const formatter = Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  return (instant) => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([-+])(\d+):(\d+)(?::(\d+))?/.exec(formatter.format(instant)) ?? [];
    return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  };
};

const hasZone = (time: string): boolean => /T.*[Z+-]/.test(time);

/** A date, or a time with no zone, is read as UTC and shown as UTC, so that it stays as it was written. */
export const instantOf = (time: string): number => Date.parse(hasZone(time) || time.length < 11 ? time : `${time}Z`);

export const timeText = (time: string, timeStyle?: "short" | "medium", isClockOnly?: boolean): string => {
  const instant = instantOf(time);
  const timeZone = hasZone(time) ? region.timeZone : "UTC";
  const dateStyle = isClockOnly ? undefined : "medium";
  return Number.isNaN(instant) ? time : localized(instant, { dateStyle, timeStyle, timeZone });
};

/** Says whether two times among the nodes would read the same without their seconds. */
export const needSeconds = (nodes: (Node | undefined)[]): boolean => {
  const times = nodes.flatMap((node) =>
    typeof node === "object" && node?.kind === "time" ? instantOf(node.value) : [],
  );
  const distinct = (unit: number): number => new Set(times.map((time) => Math.floor(time / unit))).size;
  return distinct(1000) > distinct(60_000);
};

/** A node on one line. It is empty for nothing. */
export const textOf = (node: Node | undefined, hasSeconds?: boolean): string => {
  if (!node || typeof node === "string") return node ?? "";
  switch (node.kind) {
    case "number":
      return numberText(node.value, node.isUnrounded);
    case "percent":
    case "meter":
      return apart(node.value, Number(node.value) > 0.5 ? 1 : 0, { style: "percent", maximumFractionDigits: 1 });
    case "bytes":
      return bytesText(Number(node.value));
    case "duration":
      return durationText(Number(node.value));
    case "money":
      return moneyText(node.value, node.currency);
    case "time":
      return timeText(node.value, hasSeconds ? "medium" : "short");
    case "date":
      return timeText(node.value);
    case "list":
      return node.items.flatMap((item) => textOf(item, hasSeconds) || []).join(", ");
    case "record":
      return (
        textOf(node.title) || node.fields.map(({ label, value }) => `${label}: ${textOf(value) || NOTHING}`).join(", ")
      );
    case "table":
      return node.rows.length === 1 ? "1 row" : `${numberText(node.rows.length)} rows`;
    case "stack":
      return node.children.flatMap((child) => textOf(child) || []).join(" · ");
    case "log":
      return node.lines.at(-1)?.text ?? "";
    case "markup":
      return node.children.map((child) => textOf(child)).join("");
    case "section":
      return node.title;
    case "fold":
      return node.summary && `${node.label}: ${node.summary}`;
    default:
      return "text" in node ? node.text : "label" in node ? node.label : "…";
  }
};
