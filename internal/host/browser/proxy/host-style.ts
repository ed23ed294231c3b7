import { REFERRED_CSS } from "../mount/style-references.js";

/** The style element that a profile adds to a page, if any. Its layer loses to all of the page's own CSS. */
export const hostStyle = (bodyPadding: number, styleVariables: string): string => {
  const padding = bodyPadding ? `body{margin:0;padding:0 ${bodyPadding}px}` : "";
  const variables = styleVariables === "references" ? `:root{${REFERRED_CSS}}` : "";
  return padding || variables ? `<style>@layer{${padding}${variables}}</style>` : "";
};
