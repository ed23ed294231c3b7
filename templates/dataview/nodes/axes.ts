// The round numbers and times that a chart's axes are marked at, and how its values read.

import type { Unit } from "../common/drawing.js";
import { BYTE_UNITS, localized, NOTHING, offsetIn, region, SECONDS, textOf } from "../common/format.js";

export interface Tick {
  at: number;
  label: string;
}

export type Range = [low: number, high: number];

/** It is [Infinity, -Infinity] for no values. */
export const rangeOf = (values: (number | null)[]): Range => {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    low = Math.min(low, value ?? low);
    high = Math.max(high, value ?? high);
  }
  return [low, high];
};

/** Halves keep the widest range finite. */
export const fractionOf = (value: number, [low, high]: Range): number =>
  (value / 2 - low / 2) / (high / 2 - low / 2) || 0;

const isExtreme = (value: number): boolean => Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-6);

export const amountText = (value: number | null | undefined, unit: Unit = { kind: "number" }): string => {
  if (value == null) return NOTHING;
  const isScientific = unit.kind === "number" && isExtreme(value);
  return isScientific ? localized(value, { notation: "scientific" }) : textOf({ ...unit, value });
};

/** The multiples of a step, from the last that is not above a range to the first that is not below it. */
const multiples = (step: number, [low, high]: Range): number[] => {
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
};

const decimalStep = (least: number): number => {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
};

const { day, hour, minute } = SECONDS;
const CLOCK_STEPS = [1, minute].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit));
CLOCK_STEPS.push(hour, 2 * hour, 3 * hour, 6 * hour, 12 * hour);

/** In seconds. */
const clockStep = (least: number): number =>
  least < 1
    ? decimalStep(least)
    : (CLOCK_STEPS.find((step) => step >= least) ?? day * Math.ceil(decimalStep(least / day)));

/** Its ticks enclose the range. Their labels have every digit, or close ones would read the same. */
export const valueTicks = ([low, high]: Range, isWhole: boolean, unit: Unit = { kind: "number" }): Tick[] => {
  const top = Math.max(-low, high);
  // Zero gives a sense of size, unless it would flatten the lines.
  if (high - low > top / 2 || high - low <= top / 1e9) [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  if (!top) high = 1;
  const least = Math.max(high / 4 - low / 4, isWhole && unit.kind !== "percent" ? 1 : 1e-300);

  let step = decimalStep(least);
  let size = 1;
  let suffix = "";
  let options: Intl.NumberFormatOptions = { notation: top < 1e5 ? "standard" : "compact" };
  if (unit.kind === "percent") options = { style: "percent" };
  if (unit.kind === "money") {
    if (/^[a-z]{3}$/i.test(unit.currency)) options = { ...options, style: "currency", currency: unit.currency };
    else suffix = ` ${unit.currency}`;
  }
  if (unit.kind === "bytes") {
    const bits = Math.max(0, Math.ceil(Math.log2(least)));
    const power = Math.min(Math.floor((bits + 2) / 10), BYTE_UNITS.length - 1);
    [step, size, suffix, options] = [2 ** bits, 1024 ** power, ` ${BYTE_UNITS[power]}`, {}];
  }
  if (unit.kind === "duration") {
    step = clockStep(least);
    const [name, seconds] = Object.entries(SECONDS).find(([, each]) => each <= 2 * step) ?? ["millisecond", 1e-3];
    [size, options] = [seconds, { style: "unit", unit: name }];
  }
  const labelOf = (value: number): string =>
    localized(value, { ...options, ...(isExtreme(value) && { notation: "scientific" }), maximumSignificantDigits: 12 });
  return multiples(step, [low, high])
    .filter(Number.isFinite)
    .map((at) => ({ at, label: labelOf(at / size) + suffix }));
};

const DAY = day * 1000;
const MONTH = 30.5 * DAY;
const FIRST_MONDAY = 4 * DAY;

const monthOf = (wall: number): number => new Date(wall).getUTCFullYear() * 12 + new Date(wall).getUTCMonth();

/** Round times at least `least` milliseconds apart. A wall time is what the host's clocks show, read as UTC. */
export const timeTicks = ([start, end]: Range, least: number): Tick[] => {
  const offsetAt = offsetIn(region.timeZone);
  const offset = offsetAt(start);
  const days = least > DAY ? [2, 3, 7, 14].find((count) => count * DAY >= least) : 0;
  const step = days ? days * DAY : Math.ceil(clockStep(least / 1000) * 1000);
  // Short steps run evenly through a change of the clocks, and long ones follow it.
  const isEven = step <= hour * 1000;
  const [from, to] = [start + offset, end + (isEven ? offset : offsetAt(end))];
  const months =
    [1, 2, 3, 6].find((count) => count * MONTH >= least) ?? 12 * Math.ceil(decimalStep(least / MONTH / 12));
  const walls =
    days === undefined
      ? multiples(months, [monthOf(from), monthOf(to)]).map((month) => new Date(0).setUTCFullYear(0, month))
      : multiples(step, [from - FIRST_MONDAY, to - FIRST_MONDAY]).map((wall) => wall + FIRST_MONDAY);

  const partsOf = (wall: number): Intl.DateTimeFormatOptions => {
    if (days === undefined)
      return { calendar: "gregory", ...(monthOf(wall) % 12 ? { month: "short" } : { year: "numeric" }) };
    if (wall % DAY === 0) return { month: "short", day: "numeric" };
    if (step < 1000) return { minute: "numeric", second: "numeric", fractionalSecondDigits: 3 };
    return { timeStyle: step < minute * 1000 ? "medium" : "short" };
  };
  return walls.flatMap((round) => {
    const at = round - (isEven ? offset : offsetAt(round - offsetAt(round)));
    const wall = isEven ? at + offsetAt(at) : round;
    return at < start || at > end ? [] : { at, label: localized(wall, { ...partsOf(wall), timeZone: "UTC" }) };
  });
};
