import * as wire from "../ts/wire.js";
import * as names from "./common/names.js";
import base from "./nodes/base.css";
import chart from "./nodes/chart.css";
import form from "./nodes/form.css";
import table from "./nodes/table.css";
import text from "./nodes/text.css";

/** The rules use short names of their own, so that only this file names the host's variables. */
const VARIABLES = {
  ink: wire.INK,
  muted: wire.MUTED_INK,
  paper: wire.BACKGROUND,
  surface: wire.SURFACE,
  line: wire.BORDER,
  font: wire.TYPEFACE,
  mono: `${names.MONO_FONT},ui-monospace,monospace`,
  link: `${names.LINK_INK},light-dark(#0b57d0,#8ab4f8)`,
  error: `${names.ERROR_INK},light-dark(#b3261e,#f2a09b)`,
  good: `${names.GOOD_INK},light-dark(#1b7a3d,#6fcf8f)`,
  warning: `${names.WARNING_INK},light-dark(#946200,#e8bb52)`,
  ring: `${names.RING},var(--link)`,
  radius: `${names.RADIUS},6px`,
  size: `${names.TEXT_SIZE},14px`,
};

const declarations = Object.entries(VARIABLES).map(([name, value]) => `--${name}:var(${value})`);

export const STYLE = `:root{${declarations.join(";")}}${base}${table}${form}${text}${chart}`;
