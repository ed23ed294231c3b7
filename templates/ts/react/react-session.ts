// The page's one connection, and all that the host has said on it. It outlives every component.

import type { App, AppOptions, ThemeState, TypedResult } from "./api.js";
import { connect } from "./app.js";
import { trackHost } from "./context.js";
import { failure, ToolCallError } from "./errors.js";
import * as names from "./react-wire.js";
import { painter } from "./theme.js";
import * as wire from "./wire.js";

/** The options of `connect()`, except that the theme is applied by default. */
export type HooksOptions = Omit<AppOptions, "on">;

/** How the call that opened the view stands. After a failure, `data` and `result` are those of the last success. */
export type ToolResultState<Data = unknown> =
  | { status: "waiting"; data: null; result: null; error: null }
  | { status: "done"; data: Data | null; result: TypedResult<Data>; error: null }
  | { status: "error" | "cancelled"; data: Data | null; result: TypedResult<Data> | null; error: Error };

/** Each part is replaced when it changes, and only then, which is how React knows what to render. */
export interface Snapshot {
  connection: { app: App | null; error: Error | null };
  toolResult: ToolResultState;
  result: wire.CallToolResult | null;
  toolInput: wire.Arguments | null;
  theme: ThemeState;
  hostContext: wire.HostContext;
  /** The display modes that the view has declared and the host offers. */
  modes: readonly names.DisplayMode[];
  viewState: wire.Arguments;
}

/** What a server renders, and what hydration starts from. */
export const UNCONNECTED: Snapshot = {
  connection: { app: null, error: null },
  toolResult: { status: "waiting", data: null, result: null, error: null },
  result: null,
  toolInput: null,
  theme: { mode: "light", tokens: {} },
  hostContext: {},
  modes: [],
  viewState: {},
};

export interface Session {
  snapshot(): Snapshot;
  subscribe(listener: () => void): () => void;
  connected: Promise<App>;
  requestMode(mode: names.DisplayMode): Promise<names.DisplayMode>;
  changeState(changes: wire.Arguments): void;
}

export const modeOf = (hostContext: wire.HostContext): names.DisplayMode => hostContext[names.MODE] ?? names.INLINE;

const openSession = ({ applyTheme = true, capabilities, ...options }: HooksOptions): Session => {
  const declared = capabilities?.[names.DECLARED_MODES] ?? [names.INLINE, names.FULLSCREEN];
  const listeners = new Set<() => void>();
  const isDark = matchMedia("(prefers-color-scheme:dark)").matches;
  let snapshot: Snapshot = { ...UNCONNECTED, theme: { mode: isDark ? "dark" : "light", tokens: {} } };
  let modeRequests = 0;

  const publish = (changes: Partial<Snapshot>): void => {
    snapshot = { ...snapshot, ...changes };
    for (const listener of [...listeners]) listener();
  };

  // Until there is a client, the snapshot alone holds the state.
  const changeState = (changes: wire.Arguments): void => {
    const { app } = snapshot.connection;
    if (app) app.setViewState(changes);
    else publish({ viewState: { ...snapshot.viewState, ...changes } });
  };

  const publishFailure = (status: "error" | "cancelled", error: Error): void =>
    publish({ toolResult: { ...snapshot.toolResult, status, error } });

  // A host may grant a mode in its answer alone, so the client's own context can lag behind.
  const publishContext = (app: App, mode = snapshot.hostContext[names.MODE]): void => {
    const modes = declared.filter((each) => app.hostContext[names.OFFERED_MODES]?.includes(each));
    publish({
      hostContext: mode ? { ...app.hostContext, [names.MODE]: mode } : app.hostContext,
      modes: `${modes}` === `${snapshot.modes}` ? snapshot.modes : modes,
    });
  };

  const follow = (app: App): void => {
    publishContext(app, app.hostContext[names.MODE]);
    if (snapshot.viewState !== UNCONNECTED.viewState) app.setViewState(snapshot.viewState);
    publish({ connection: { app, error: null }, theme: app.theme, viewState: app.viewState() });
    app.onViewState((viewState) => publish({ viewState }));
    app.on(wire.CONTEXT_CHANGED, (changes) => publishContext(app, changes[names.MODE]));
    app.on("theme-changed", (theme) => publish({ theme }));
    app.on("tool-input", (toolInput) => publish({ toolInput }));
    app.on("tool-result", ({ content: data, raw: result }) => {
      publish({ result });
      if (result[wire.TOOL_FAILED]) publishFailure("error", new ToolCallError(result));
      else publish({ toolResult: { status: "done", data, result, error: null } });
    });
    app.on("tool-cancelled", (_, raw) =>
      publishFailure("cancelled", failure("ToolCancelledError", raw[wire.REASON] ?? "")),
    );
  };

  const standAlone = (error: Error): void => {
    trackHost(new Set(), applyTheme ? painter(new Set()) : undefined, (theme) => publish({ theme }));
    publish({ connection: { app: null, error } });
    publishFailure("error", error);
  };

  const connected = connect({
    ...options,
    applyTheme,
    capabilities: { ...capabilities, [names.DECLARED_MODES]: declared },
  });
  connected.then(follow, standAlone);

  const requestMode = async (mode: names.DisplayMode): Promise<names.DisplayMode> => {
    try {
      if (!declared.includes(mode)) throw Error(`Add "${mode}" to capabilities.${names.DECLARED_MODES} to ask for it`);
      const app = await connected;
      // The spec forbids asking for a mode that the host does not offer.
      if (snapshot.modes.includes(mode)) {
        const turn = ++modeRequests;
        const answer = await app.request(names.REQUEST_MODE, { [names.ASKED_MODE]: mode });
        if (turn === modeRequests) publishContext(app, answer[names.GRANTED_MODE]);
      }
    } catch (error) {
      console.error(error);
    }
    return modeOf(snapshot.hostContext);
  };

  return {
    snapshot: () => snapshot,
    subscribe: (listener) => {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    connected,
    requestMode,
    changeState,
  };
};

/** A server only renders, and shares its modules between users, so this session keeps nothing. */
const ON_SERVER: Session = {
  snapshot: () => UNCONNECTED,
  subscribe: () => () => {},
  connected: new Promise(() => {}),
  requestMode: async () => names.INLINE,
  changeState: () => {},
};

const SESSION: unique symbol = Symbol.for("synapsegen.react");

/** The session is kept on the window, because a hot reload evaluates modules again and a host greets a page once. */
export const pageSession = (options: HooksOptions): Session => {
  if (typeof window === "undefined") return ON_SERVER;
  const page = window as { [SESSION]?: Session };
  page[SESSION] ??= openSession(options);
  return page[SESSION];
};
