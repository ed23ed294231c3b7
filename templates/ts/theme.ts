import type { Painter } from "./context.js";
import type { Cleanups } from "./events.js";
import * as wire from "./wire.js";

/** Returns the way to apply a theme to the page, over neutral fallbacks that suit both modes. */
export const painter = (cleanups: Cleanups): Painter => {
  const root = document.documentElement;
  const sheet = document.createElement("style");
  document.head.prepend(sheet);
  cleanups.add(() => sheet.remove());

  return ({ mode, tokens }, context) => {
    // The first layer loses to all of the page's own CSS, but would beat its meta element.
    sheet.textContent =
      `${context[wire.STYLES]?.[wire.CSS]?.[wire.FONTS] ?? ""}@layer{` +
      `:root:not(:has(meta[name=color-scheme])){color-scheme:${mode}}` +
      `:root{${wire.BACKGROUND}:Canvas;${wire.SURFACE}:#8882;${wire.INK}:CanvasText;` +
      `${wire.MUTED_INK}:#777;${wire.BORDER}:#8884;${wire.TYPEFACE}:system-ui}}`;
    (root.dataset as { theme?: string }).theme = mode;
    for (const key in tokens) root.style.setProperty(key, tokens[key] as string);
  };
};
