// Where a series has gaps, which of its points are drawn, and what it reads at a time.

import type { Series } from "../common/drawing.js";

/** The usual time from one point to the next, and the longest that is not a gap. Only regular times have gaps. */
export const paceOf = ({ times }: Series): { usual: number; longest: number } => {
  const steps = Float64Array.from(times.slice(1), (time, i) => time - (times[i] as number))
    .filter(Boolean)
    .sort();
  const usual = steps[(steps.length - 1) >> 1] ?? 0;
  const regular = steps.filter((step) => Math.abs(step - usual) <= usual / 5);
  return { usual, longest: regular.length > steps.length * 0.6 ? usual * 1.5 : Infinity };
};

/** The index of the time that is nearest to `time`, among some in rising order. */
export const nearest = (times: ArrayLike<number>, time: number): number => {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (time - (times[middle] as number) < (times[middle + 1] as number) - time) high = middle;
    else low = middle + 1;
  }
  return low;
};

export type Scale = (value: number) => number;

/**
 * The path of a series, and that of the stretches too short to see as a line. Each column of pixels keeps its first,
 * highest, lowest and last point, which looks the same as all of them.
 */
export const pathsOf = (
  { times, values }: Series,
  longest: number,
  x: Scale,
  y: Scale,
): [line: string, dots: string] => {
  const stretches: { left: number; first: number; top: number; bottom: number; last: number }[][] = [];
  for (const [i, time] of times.entries()) {
    const value = values[i];
    if (value == null) continue;
    if (values[i - 1] == null || time - (times[i - 1] as number) > longest) stretches.push([]);
    const [left, last] = [Math.round(x(time)), Math.round(y(value) * 4) / 4];
    const column = stretches.at(-1)?.at(-1);
    if (column?.left !== left) stretches.at(-1)?.push({ left, first: last, top: last, bottom: last, last });
    else Object.assign(column, { top: Math.min(column.top, last), bottom: Math.max(column.bottom, last), last });
  }
  const [line, dots] = [new Set<string>(), new Set<string>()];
  for (const columns of stretches) {
    const steps = columns.map(({ left, first, top, bottom, last }) =>
      top === bottom ? `${left} ${first}` : `${left} ${first}V${top}V${bottom}V${last}`,
    );
    const isDot = columns.length === 1 && columns[0]?.top === columns[0]?.bottom;
    (isDot ? dots : line).add(`M${steps.join("L")}h0`);
  }
  return [[...line].join(""), [...dots].join("")];
};
