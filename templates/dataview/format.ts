// How a single value reads, and how it sorts.

import { host } from "./host.js";
import type { Shape } from "./layout.js";
import { memo } from "./memo.js";
import * as names from "./names.js";

export const NOTHING = "–";

const ISO_TIME = /^(\d{4}-\d\d-(\d\d))([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(Z|[+-]\d\d:\d\d)?$/;
/** What Go writes for a time that was never set. */
const ZERO_TIME = "0001-01-01T00:00:00Z";

/** A date or a time with no zone is read as UTC and shown as UTC, so that it stays as it was written. */
export const parseTime = (value: unknown): { at: number; hasClock: boolean; hasZone: boolean } | undefined => {
  const [, date, day, clock, zone] = (typeof value === "string" && ISO_TIME.exec(value)) || [];
  if (!date) return undefined;
  const at = Date.parse(`${date}T${clock?.slice(1) ?? "00:00"}${zone ?? "Z"}`);
  // Some browsers would take 30 February for a day in March.
  const isReal = !Number.isNaN(at) && new Date(date).getUTCDate() === Number(day);
  return isReal ? { at, hasClock: !!clock, hasZone: !!zone } : undefined;
};

export const isNothing = (value: unknown): boolean => value == null || value === "" || value === ZERO_TIME;

export const isNumber = (value: unknown): value is number | bigint =>
  typeof value === "number" || typeof value === "bigint";

const NANOSECONDS = { hour: 36e11, minute: 6e10, second: 1e9 };

type Formatter = Intl.NumberFormat | Intl.DateTimeFormat;
type Options = Intl.NumberFormatOptions & Intl.DateTimeFormatOptions;

const formatter = memo((locale: string | undefined, options: Options): Formatter => {
  const make: (locale?: string, options?: Options) => Formatter = options.dateStyle
    ? Intl.DateTimeFormat
    : Intl.NumberFormat;
  try {
    return make(locale, options);
  } catch {
    // The browser does not know the host's locale or its time zone.
    return make(undefined, { ...options, timeZone: options.timeZone === "UTC" ? "UTC" : undefined });
  }
});

const localized = (value: number, options: Options): string =>
  formatter(host.context[names.LOCALE], options).format(value);

export const format = (value: unknown, shape: Shape): string => {
  if (isNothing(value)) return NOTHING;
  if (typeof value === "boolean") return value ? "Yes" : "No";
  const time = parseTime(value);
  if (time) {
    const timeZone = time.hasZone ? host.context[names.TIME_ZONE] : "UTC";
    return localized(time.at, { dateStyle: "medium", timeStyle: time.hasClock ? "short" : undefined, timeZone });
  }
  const { currency } = shape;
  if (currency && !Number.isNaN(Number(value))) return localized(value as number, { style: "currency", currency });
  if (typeof value !== "number" || shape.format === "plain") return `${value}`;
  if (shape.format === "duration") {
    const [unit, size] = Object.entries(NANOSECONDS).find(([, size]) => Math.abs(value) >= size) ?? [
      "millisecond",
      1e6,
    ];
    return localized(value / size, { style: "unit", unit, maximumSignificantDigits: 3 });
  }
  // Four digits may be a year. Fifteen hide the noise of binary fractions.
  return localized(
    value,
    Number.isInteger(value) ? { useGrouping: Math.abs(value) > 9999 } : { maximumSignificantDigits: 15 },
  );
};

export type SortKey = number | bigint | string | undefined;

/** `text` is the value as it is shown. */
export const sortKey = (value: unknown, text: () => string): SortKey => {
  if (isNothing(value)) return undefined;
  if (isNumber(value)) return value;
  if (typeof value !== "string") return text();
  return parseTime(value)?.at ?? (/^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : value);
};

const collator = new Intl.Collator(undefined, { numeric: true });

/** Numbers and times come before text. What is missing comes last, in either direction. */
export const compare = (a: SortKey, b: SortKey, direction: number): number => {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  if (typeof a === "string") return direction * (typeof b === "string" ? collator.compare(a, b) : 1);
  return direction * (typeof b === "string" || a < b ? -1 : Number(a > b));
};
