import type { ThemeState } from "./api.js";
import { type Cleanups, listen } from "./events.js";
import * as wire from "./wire.js";

/** What the host has said of itself so far, and the theme that follows from it. */
export interface HostState {
  context: wire.HostContext;
  themeState: ThemeState;
  /** Replaces each key that the update has, except that styles add to those already known. */
  update(update?: wire.HostContext): void;
}

/** Puts a theme on the page. */
export type Painter = (theme: ThemeState, context: wire.HostContext) => void;

/** Until the host names a mode, the system's applies. `changed` hears of each new theme. */
export const trackHost = (
  cleanups: Cleanups,
  paint: Painter | undefined,
  changed: (theme: ThemeState, update?: wire.HostContext) => void,
): HostState => {
  const systemDark = matchMedia("(prefers-color-scheme:dark)");
  const host = { context: {} } as HostState;

  host.update = (update) => {
    const known = host.context[wire.STYLES];
    const added = update?.[wire.STYLES];
    const tokens = { ...known?.[wire.VARIABLES], ...added?.[wire.VARIABLES] };
    const context = { ...host.context, ...update };
    if (known) context[wire.STYLES] = { ...known, ...added, [wire.VARIABLES]: tokens };
    const isDark = context[wire.THEME] ? context[wire.THEME] === wire.DARK : systemDark.matches;
    const theme: ThemeState = { mode: isDark ? "dark" : "light", tokens };
    const isNew = JSON.stringify(theme) !== JSON.stringify(host.themeState);

    host.context = context;
    if (isNew || added) paint?.(theme, context);
    if (isNew) {
      host.themeState = theme;
      changed(theme, update);
    }
  };

  host.update();
  listen(cleanups, systemDark, "change", () => host.update());
  return host;
};
