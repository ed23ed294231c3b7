import type { ThemeState } from "./api.js";
import type { Painter } from "./context.js";
import { type Cleanups, listen } from "./events.js";
import * as wire from "./wire.js";

/** Returns the way to apply a theme to the page, over neutral fallbacks that suit both modes. */
export const painter = (cleanups: Cleanups): Painter => {
  const root = document.documentElement;
  const sheet = document.createElement("style");
  document.head.prepend(sheet);
  let tokens: ThemeState["tokens"] = {};

  // A value such as var(--vscode-border) may resolve to nothing, and would still beat every fallback.
  // The style element has all the values and inherits from the root, so it shows which ones resolve.
  const applyTokens = (): void => {
    for (const [key, value] of Object.entries(tokens)) {
      const isUsable = value && (!/var\(/i.test(value) || getComputedStyle(sheet).getPropertyValue(key).trim());
      root.style.setProperty(key, isUsable ? value : "");
    }
  };

  // Such a host sets its own variables on the root, and may change them without a word.
  const observer = new MutationObserver(applyTokens);
  observer.observe(root, { attributes: true });
  // A hidden frame may have no computed styles.
  listen(cleanups, window, "resize", applyTokens);
  cleanups.add(() => {
    observer.disconnect();
    sheet.remove();
  });

  return (theme, context) => {
    const { mode } = theme;
    tokens = theme.tokens;
    // The first layer loses to all of the page's own CSS, but would beat its meta element.
    sheet.textContent =
      `${context[wire.STYLES]?.[wire.CSS]?.[wire.FONTS] ?? ""}@layer{` +
      `:root:not(:has(meta[name=color-scheme])){color-scheme:${mode}}` +
      `:root{${wire.BACKGROUND}:Canvas;${wire.SURFACE}:#8882;${wire.INK}:CanvasText;` +
      `${wire.MUTED_INK}:${mode === "dark" ? "#aaa" : "#666"};${wire.BORDER}:#8884;${wire.TYPEFACE}:system-ui}}`;
    (root.dataset as { theme?: string }).theme = mode;
    for (const key in tokens) sheet.style.setProperty(key, tokens[key] ?? "");
    applyTokens();
  };
};
