// Between a value in a call's arguments and the text of its control. A parser throws an Error that the user can act on.

import type { Input } from "../common/drawing.js";
import { offsetIn, region, ZERO_TIME } from "../common/format.js";
import { exactText, parseExactly, TOO_LARGE } from "../common/json.js";

/** Numbers as the user's locale writes them. A form keeps its own, so that a change of locale cannot reread its text. */
export const numbersIn = (locale: string) => {
  const formatter = Intl.NumberFormat(locale);
  const point = formatter.formatToParts(0.5).find(({ type }) => type === "decimal")?.value ?? ".";
  const digits = [...Array(10).keys()].map((digit) => formatter.format(digit));
  const plain = (text: string): string =>
    [...text.trim()]
      .map((character) => (digits.includes(character) ? digits.indexOf(character) : character))
      .join("")
      .replace(/[\s\p{Cf}]/gu, "")
      .replace("−", "-");
  return {
    show: (value: unknown): string => `${value}`.replace(".", point),
    /** Gives a number as JSON writes it. A separator of groups counts only where the locale itself would put one. */
    parse: (text: string): string => {
      const [, sign, whole = "", fraction, exponent = ""] =
        new RegExp(`^([-+]?)([^e${point}]*)(?:[${point}](\\d*))?(e[-+]?\\d+)?$`, "i").exec(plain(text)) ?? [];
      const integer = BigInt(whole.replace(/\D/g, ""));
      const isGrouped = whole === plain(Intl.NumberFormat(locale, { useGrouping: true }).format(integer));
      if (!(whole || fraction) || !(/^\d*$/.test(whole) || isGrouped))
        throw Error(`Enter a number, such as 2${point}5.`);
      return `${sign === "-" ? sign : ""}${integer}${fraction ? `.${fraction}` : ""}${exponent}`;
    },
  };
};

/** Gives JSON text as a value that crosses the host unchanged. */
export const exactValue = (json: string): unknown => {
  const text = exactText(parseExactly(json));
  if (!text || (text === "null" && json !== "null")) throw Error(TOO_LARGE);
  return JSON.parse(text);
};

const DAY = 864e5;

/** Times as the clock in the host's zone shows them. */
const clockIn = (timeZone: string) => {
  const offsetAt = offsetIn(timeZone);
  return {
    show: (value: unknown): string => {
      const instant = Date.parse(`${value}`);
      return Number.isNaN(instant)
        ? ""
        : new Date(instant + offsetAt(instant)).toISOString().slice(0, 19).replace(/:00$/, "");
    },
    /** Of a time that the clock shows twice, it takes the first. */
    parse: (text: string): string => {
      const clock = Date.parse(`${text}Z`);
      const offset = [offsetAt(clock - DAY), offsetAt(clock + DAY)].find((each) => offsetAt(clock - each) === each);
      if (offset === undefined) throw Error(`The clocks in ${timeZone} skip this time.`);
      return new Date(clock - offset).toISOString().replace(".000", "");
    },
  };
};

export interface Typing {
  properties: Partial<HTMLInputElement>;
  show(value: unknown): string;
  parse(text: string): unknown;
}

const parseJSON = (text: string): unknown => {
  try {
    JSON.parse(text);
  } catch {
    throw Error("This is not valid JSON.");
  }
  return exactValue(text.trim());
};

/** Of the controls that are one field of text. `start` is the value that it began with. */
export const typingOf = ({ control, quoted }: Input, start: unknown): Typing => {
  const numbers = numbersIn(region.locale);
  const parseNumber = (text: string): unknown => {
    const json = numbers.parse(text).replace(/\.0*$/, "");
    if (control === "integer" && !/^-?\d+$/.test(json)) throw Error("Enter a whole number.");
    return quoted ? json : exactValue(json);
  };
  const date = { type: "date", max: "9999-12-31" };
  switch (control) {
    case "number":
    case "integer":
      return { properties: { inputMode: "decimal", className: "short" }, show: numbers.show, parse: parseNumber };
    case "time":
      return {
        properties: { type: "datetime-local", step: "1", max: `${date.max}T23:59` },
        ...clockIn(region.timeZone),
      };
    case "day": {
      // Only the day changes, so it stays that day in the zone that the server gave it.
      const clock = typeof start === "string" && start.length > 10 ? start.slice(10) : ZERO_TIME.slice(10);
      return { properties: date, show: (value) => `${value}`.slice(0, 10), parse: (text) => text + clock };
    }
    case "json":
      return { properties: { className: "code" }, show: (value) => JSON.stringify(value, null, 2), parse: parseJSON };
    default: {
      const properties = { date, secret: { type: "password", autocomplete: "new-password" as const } }[
        control as string
      ];
      if (!quoted) return { properties: properties ?? {}, show: String, parse: String };
      return { properties: properties ?? {}, show: (value) => JSON.parse(`${value}`), parse: JSON.stringify };
    }
  }
};
