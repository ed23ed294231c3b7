// Values for the spec's style variables. Each is worked out from the words of its name.

import * as wire from "../common/names.js";
import type { Styles } from "../common/types.js";

/** The first row whose words are all in a name holds its value, under another of its words. */
export type Rows = [words: string, values: Record<string, string>][];

const lightDark = (light: string, dark: string): string => `light-dark(${light}, ${dark})`;

const BACKGROUNDS = {
  primary: lightDark("#ffffff", "#16181c"),
  secondary: lightDark("#f6f7f9", "#1d2025"),
  tertiary: lightDark("#eceef2", "#262a30"),
  inverse: lightDark("#1a1d22", "#e9ebee"),
  ghost: "transparent",
  info: lightDark("#edf3ff", "#1b2944"),
  danger: lightDark("#fdf0ee", "#38201e"),
  success: lightDark("#eaf7ee", "#18301f"),
  warning: lightDark("#fdf5e1", "#372c12"),
  disabled: lightDark("#f1f2f5", "#212429"),
};

const TEXT_COLORS = {
  primary: lightDark("#1a1d22", "#e9ebee"),
  secondary: lightDark("#626a76", "#9aa2ae"),
  tertiary: lightDark("#6e7683", "#858d99"),
  inverse: lightDark("#ffffff", "#16181c"),
  ghost: lightDark("#626a76b3", "#9aa2aeb3"),
  info: lightDark("#2459d6", "#84abff"),
  danger: lightDark("#b3261e", "#ff9a91"),
  success: lightDark("#1b6e38", "#7bd498"),
  warning: lightDark("#835a00", "#eec35e"),
  disabled: lightDark("#a3a9b3", "#5b626d"),
};

const BORDERS = {
  ...TEXT_COLORS,
  primary: lightDark("#dfe2e7", "#32363d"),
  secondary: lightDark("#e7e9ed", "#2b2f35"),
  tertiary: lightDark("#eff1f4", "#24272d"),
  ghost: "transparent",
  disabled: lightDark("#e7e9ed", "#2b2f35"),
};

const TYPEFACES = { sans: "system-ui, sans-serif", mono: "ui-monospace, monospace" };

const SHADOW_COLOR = lightDark("#0000001a", "#00000066");

const ROWS: Rows = [
  ["color background", BACKGROUNDS],
  ["color border", BORDERS],
  ["color", TEXT_COLORS],
  ["font weight", { normal: "400", medium: "500", semibold: "600", bold: "700" }],
  ["text size", { xs: "12px", sm: "14px", md: "16px", lg: "18px" }],
  ["heading size", { xs: "14px", sm: "16px", md: "18px", lg: "20px", xl: "24px", "2xl": "28px", "3xl": "36px" }],
  ["text line", { xs: "1.35", sm: "1.4", md: "1.5", lg: "1.5" }],
  ["heading line", { xs: "1.4", sm: "1.4", md: "1.35", lg: "1.3", xl: "1.25", "2xl": "1.2", "3xl": "1.1" }],
  ["font", TYPEFACES],
  ["radius", { xs: "4px", sm: "6px", md: "8px", lg: "10px", xl: "12px", full: "9999px" }],
  ["border width", { regular: "1px" }],
  [
    "shadow",
    {
      hairline: `0 0 0 1px ${SHADOW_COLOR}`,
      sm: `0 1px 3px ${SHADOW_COLOR}`,
      md: `0 4px 8px ${SHADOW_COLOR}`,
      lg: `0 10px 24px ${SHADOW_COLOR}`,
    },
  ],
];

const entryOf = (rows: Rows, name: string): [string, string][] => {
  const words = name.split("-");
  const [, values = {}] = rows.find(([needed]) => needed.split(" ").every((word) => words.includes(word))) ?? [];
  const value = Object.entries(values).find(([word]) => words.includes(word))?.[1];
  return value ? [[name, value]] : [];
};

/** Each style variable for which the rows have a value, with that value. */
export const entriesFrom = (rows: Rows): [name: string, value: string][] =>
  wire.STYLE_VARIABLES.flatMap((name) => entryOf(rows, name));

export const STYLE_VALUES: Styles = {
  ...Object.fromEntries(entriesFrom(ROWS)),
  // The clients rely on these, whatever a spec calls them.
  [wire.BACKGROUND]: BACKGROUNDS.primary,
  [wire.SURFACE]: BACKGROUNDS.secondary,
  [wire.INK]: TEXT_COLORS.primary,
  [wire.MUTED_INK]: TEXT_COLORS.secondary,
  [wire.BORDER]: BORDERS.primary,
  [wire.TYPEFACE]: TYPEFACES.sans,
};
