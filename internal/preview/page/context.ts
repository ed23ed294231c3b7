import type { DisplayMode, HostCapabilities, HostContext, Styles, Theme } from "../../../out/ts/types.js";
import { byId } from "./dom.js";

export const DISPLAY_MODES: DisplayMode[] = ["inline", "fullscreen", "pip"];

export const CAPABILITIES: HostCapabilities = {
  openLinks: {},
  downloadFile: {},
  logging: {},
  serverTools: {},
  serverResources: {},
  message: { text: {} },
  updateModelContext: { text: {}, structuredContent: {} },
};

const VARIABLES: Styles = {
  "--color-background-primary": "light-dark(#ffffff, #16181c)",
  "--color-background-secondary": "light-dark(#f6f7f9, #1d2025)",
  "--color-background-danger": "light-dark(#fdf0ee, #38201e)",
  "--color-text-primary": "light-dark(#1a1d22, #e9ebee)",
  "--color-text-secondary": "light-dark(#626a76, #9aa2ae)",
  "--color-text-info": "light-dark(#2459d6, #84abff)",
  "--color-text-danger": "light-dark(#b3261e, #ff9a91)",
  "--color-border-primary": "light-dark(#dfe2e7, #32363d)",
  "--font-sans": "system-ui, sans-serif",
  "--font-mono": "ui-monospace, monospace",
  "--border-radius-md": "8px",
};

/** The context that the page's controls describe. */
export const currentContext = (frame: HTMLIFrameElement): HostContext => {
  const displayMode = byId<HTMLSelectElement>("mode").value as DisplayMode;
  const { offsetWidth: width, offsetHeight: height } = frame;
  return {
    theme: byId<HTMLSelectElement>("theme").value as Theme,
    displayMode,
    availableDisplayModes: DISPLAY_MODES,
    containerDimensions: displayMode === "inline" ? { width } : { width, height },
    styles: { variables: VARIABLES },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    platform: "web",
  };
};

/** Makes the page look as its controls say. */
export const applyControls = (): void => {
  document.documentElement.style.colorScheme = byId<HTMLSelectElement>("theme").value;
  byId("stage").style.setProperty("--width", byId<HTMLSelectElement>("width").value);
  byId("stage").setAttribute("data-mode", byId<HTMLSelectElement>("mode").value);
};
