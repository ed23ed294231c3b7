// Candidates for a string or a number, the plainest first. Later ones serve uniqueItems and oneOf.
import { ExactNumber } from "./form-json.js";
import type { SchemaReader, Shape } from "./form-schema.js";
import { textMatching } from "./prefill-pattern.js";

const MAX_PADDING = 10_000;

const instant = (days: number, seconds = 0): string =>
  new Date(Date.UTC(2026, 0, 1 + days, 12, 0, seconds)).toISOString();
const address = (n: number): string => `https://example.com/${n || ""}`;

// The names and addresses are those reserved for documentation.
const FORMATS = new Map<string, (n: number) => string>([
  ["date-time", (n) => instant(n).replace(".000", "")],
  ["date", (n) => instant(n).slice(0, 10)],
  ["time", (n) => `${instant(0, n).slice(11, 19)}Z`],
  ["duration", (n) => `P${n + 1}D`],
  ["email", (n) => `user${n || ""}@example.com`],
  ["hostname", (n) => `${n ? `host${n}.` : ""}example.com`],
  ["ipv4", (n) => `192.0.2.${(n + 1) % 256}`],
  ["ipv6", (n) => `2001:db8::${n + 1}`],
  ["uri", address],
  ["url", address],
  ["iri", address],
  ["uuid", (n) => `00000000-0000-4000-8000-${`${n}`.padStart(12, "0")}`],
  ["uuid4", (n) => `00000000-0000-4000-8000-${`${n}`.padStart(12, "0")}`],
]);

export function* strings(reader: SchemaReader, shape: Shape): Generator<string> {
  const format = FORMATS.get(shape.text("format") ?? "");
  const pattern = shape.text("pattern");
  const length = Math.min(shape.atLeast("minLength"), MAX_PADDING);
  for (let n = 0; reader.spend(pattern && !format ? 10 * pattern.length : 1); n++) {
    if (format) yield format(n);
    else if (pattern) yield textMatching(pattern, length, n).padEnd(length, "a");
    else yield (n ? n.toString(36) : "").padStart(length, "a");
  }
}

/** Works outwards from zero, or from the limit that is nearest to it. */
export function* numbers(shape: Shape): Generator<ExactNumber> {
  const low = shape.amounts("minimum", "exclusiveMinimum").at(-1) ?? -Infinity;
  const high = shape.amounts("maximum", "exclusiveMaximum")[0] ?? Infinity;
  const allowsZero = low <= 0 && high >= 0;
  const nearestLimit = low > 0 ? low : high;
  const start = allowsZero ? 0 : nearestLimit;
  const step = Number(shape.amounts("multipleOf").at(-1) ?? 1) || 1;
  const first = Math.ceil(Number(start) / step);
  for (let n = 0; Number.isFinite(first); n++) {
    if (typeof start === "bigint") {
      yield new ExactNumber(start + BigInt(start > 0 ? n : -n));
      continue;
    }
    const between = Number(low) + (Number(high) - Number(low)) / (n + 2);
    const amounts = [(first + n) * step, (first - n - 1) * step];
    // A range such as 0 < x < 1 holds no whole step.
    if (Number(high) - Number(low) < 10 * step) amounts.push(between, start);
    for (const amount of amounts.filter(Number.isFinite)) {
      yield new ExactNumber(Number.isInteger(amount) ? amount : Number(amount.toPrecision(15)));
    }
  }
}
