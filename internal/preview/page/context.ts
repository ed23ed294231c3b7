import type { DisplayMode, HostCapabilities, HostContext, Styles } from "../../../out/ts/types.js";
import { byId } from "./dom.js";
import * as wire from "./names.js";

/** In the order of the control's options. */
const DISPLAY_MODES: DisplayMode[] = [wire.INLINE, wire.FULLSCREEN, wire.PIP];

/** Sets the control to a mode, if it offers that one. */
export const chooseMode = (mode: DisplayMode): void => {
  if (DISPLAY_MODES.includes(mode)) byId<HTMLSelectElement>("mode").selectedIndex = DISPLAY_MODES.indexOf(mode);
};

export const CAPABILITIES: HostCapabilities = {
  [wire.CAN_OPEN_LINKS]: {},
  [wire.CAN_DOWNLOAD]: {},
  [wire.CAN_LOG]: {},
  [wire.CAN_CALL_TOOLS]: {},
  [wire.CAN_READ_RESOURCES]: {},
  [wire.CAN_MESSAGE]: { [wire.TAKES_TEXT]: {} },
  [wire.CAN_UPDATE_MODEL]: { [wire.TAKES_TEXT]: {}, [wire.TAKES_STRUCTURED]: {} },
};

const VARIABLES: Styles = {
  [wire.BACKGROUND]: "light-dark(#ffffff, #16181c)",
  [wire.SURFACE]: "light-dark(#f6f7f9, #1d2025)",
  [wire.DANGER_SURFACE]: "light-dark(#fdf0ee, #38201e)",
  [wire.INK]: "light-dark(#1a1d22, #e9ebee)",
  [wire.MUTED_INK]: "light-dark(#626a76, #9aa2ae)",
  [wire.INFO_INK]: "light-dark(#2459d6, #84abff)",
  [wire.DANGER_INK]: "light-dark(#b3261e, #ff9a91)",
  [wire.BORDER]: "light-dark(#dfe2e7, #32363d)",
  [wire.TYPEFACE]: "system-ui, sans-serif",
  [wire.MONO_TYPEFACE]: "ui-monospace, monospace",
  [wire.RADIUS]: "8px",
};

/** The context that the page's controls describe. */
export const currentContext = (frame: HTMLIFrameElement): HostContext => {
  const displayMode = DISPLAY_MODES[byId<HTMLSelectElement>("mode").selectedIndex] ?? wire.INLINE;
  const width = { [wire.ROOM_WIDTH]: frame.offsetWidth };
  return {
    [wire.THEME]: byId<HTMLSelectElement>("theme").value === "dark" ? wire.DARK : wire.LIGHT,
    [wire.MODE]: displayMode,
    [wire.MODES]: DISPLAY_MODES,
    [wire.DIMENSIONS]: displayMode === wire.INLINE ? width : { ...width, [wire.ROOM_HEIGHT]: frame.offsetHeight },
    [wire.STYLES]: { [wire.VARIABLES]: VARIABLES },
    [wire.LOCALE]: navigator.language,
    [wire.TIME_ZONE]: Intl.DateTimeFormat().resolvedOptions().timeZone,
    [wire.PLATFORM]: wire.WEB,
  };
};

/** Makes the page look as its controls say. */
export const applyControls = (): void => {
  document.documentElement.style.colorScheme = byId<HTMLSelectElement>("theme").value;
  byId("stage").style.setProperty("--width", byId<HTMLSelectElement>("width").value);
  byId("stage").setAttribute("data-mode", byId<HTMLSelectElement>("mode").value);
};
