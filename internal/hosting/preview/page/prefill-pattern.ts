// Writes a string for a pattern by reading the pattern, never by running it.

const MAX_LENGTH = 2000;
const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\.|\(\?(?:<?[=!]|:|P?<\w+>)|\{\d+(?:,\d*)?\}|./gsu;
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz1234567890ABC", ...PRINTABLE];

/** Returns a character that one class, escape or literal matches. */
const characterFor = (token: string, variation: number): string => {
  if (!/^[[\\.]/.test(token)) return token;
  try {
    const matcher = new RegExp(token, /\\[pPu]\{/.test(token) ? "u" : "");
    const matching = [...new Set([...ALPHABET, ...token])].filter((character) => matcher.test(character));
    return matching[variation % matching.length] ?? "";
  } catch {
    return ""; // The syntax of another language.
  }
};

/** Returns the least and the most repeats, if the token is a quantifier. */
const repeatsOf = (token = ""): { least: number; most: number } | undefined => {
  if (token === "?") return { least: 0, most: 1 };
  if (token === "*" || token === "+") return { least: token === "+" ? 1 : 0, most: Infinity };
  const [, least, comma, most] = /^\{(\d+)(,?)(\d*)\}$/.exec(token) ?? [];
  return least ? { least: Number(least), most: Number(comma ? most || Infinity : least) } : undefined;
};

/**
 * Takes the first branch of each alternation, and repeats as little as `minLength` allows.
 * Lookarounds and backreferences are ignored, so the result can miss a pattern that has them.
 */
export const textMatching = (pattern: string, minLength: number, variation: number): string => {
  const tokens = pattern.slice(0, MAX_LENGTH).match(TOKEN) ?? [];
  let position = 0;
  let missing = 0;

  const atom = (token: string): string => {
    if (!token.startsWith("(")) return /^(\^|\$|\\[bBAzZ])$/.test(token) ? "" : characterFor(token, variation);
    const text = alternation();
    position++;
    return /[=!]$/.test(token) ? "" : text;
  };
  const repeated = (text: string): string => {
    const repeats = repeatsOf(tokens[position]);
    if (!repeats) return text;
    position += tokens[position + 1] === "?" ? 2 : 1;
    if (!text) return "";
    const extra = Math.max(0, Math.min(repeats.most - repeats.least, Math.ceil(missing / text.length)));
    missing -= extra * text.length;
    return text.repeat(Math.min(repeats.least + extra, MAX_LENGTH / text.length));
  };
  const alternation = (): string => {
    let first: string | undefined;
    let text = "";
    for (let token = tokens[position]; token !== undefined && token !== ")"; token = tokens[position]) {
      position++;
      if (token === "|") first ??= text;
      else text += repeated(atom(token));
    }
    return (first ?? text).slice(0, MAX_LENGTH);
  };

  missing = minLength - alternation().length;
  position = 0;
  return alternation();
};
