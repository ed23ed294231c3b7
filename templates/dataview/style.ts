import * as wire from "../ts/wire.js";
import * as names from "./names.js";
import rules from "./rules.css";

/** The rules use short names of their own, so that only this file names the host's variables. */
export const STYLE =
  `:root{--ink:var(${wire.INK});--muted:var(${wire.MUTED_INK});--paper:var(${wire.BACKGROUND});` +
  `--surface:var(${wire.SURFACE});--line:var(${wire.BORDER});--font:var(${wire.TYPEFACE});` +
  `--link:var(${names.LINK_INK},light-dark(#0b57d0,#8ab4f8));--error:var(${names.ERROR_INK},light-dark(#b3261e,#f2a09b));` +
  `--ring:var(${names.RING},var(--link));--radius:var(${names.RADIUS},8px);--size:var(${names.TEXT_SIZE},14px)}${rules}`;
