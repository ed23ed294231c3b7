// Hooks for React 18 and later, and for preact/compat.

import { useCallback, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type {
  AnyTools,
  App,
  CallableTool,
  CallOptions,
  PushedData,
  PushedInput,
  ThemeState,
  ToolArguments,
  ToolOutput,
  TypedResult,
} from "./api.js";
import { ToolCallError } from "./errors.js";
import {
  type HooksOptions,
  modeOf,
  pageSession,
  type Session,
  type Snapshot,
  type ToolResultState,
  UNCONNECTED,
} from "./react-session.js";
import type { DisplayMode } from "./react-wire.js";
import type { Arguments, HostContext } from "./wire.js";

export type { HooksOptions, ToolResultState };

/** How a call of the view's own ended. An error result is a `ToolCallError`. */
export type CallOutcome<Data = unknown> = { data: Data | null; error: null } | { data: null; error: Error };

/** A tool, and the state of the latest call that this component made of it. */
export interface ToolCaller<T, N extends keyof T> {
  /** Waits for the handshake if it must. It never rejects: it resolves to the outcome of this very call. */
  call: (...rest: ToolArguments<T, N>) => Promise<CallOutcome<ToolOutput<T, N>>>;
  /** It stays while the next call is pending. */
  data: ToolOutput<T, N> | null;
  error: Error | null;
  isPending: boolean;
}

/** Replaces the keys that it is given, and keeps the others. */
export type SetViewState<State> = (changes: Partial<State> | ((state: State) => Partial<State>)) => void;

export interface Hooks<T = AnyTools> {
  /** The client of `connect()` once the host has answered, or the reason why there is none. */
  useApp: () => { app: App<T> | null; error: Error | null };
  /** The result of the call that opened the view. A failed handshake is an error here too. */
  useToolResult: () => ToolResultState<PushedData<T>>;
  /** The latest pushed result as the host sent it, with or without data, and even if it is an error. */
  useResult: () => TypedResult<PushedData<T>> | null;
  /** The arguments of the call that opened the view. */
  useToolInput: () => PushedInput<T> | null;
  useCallTool: <N extends CallableTool<T>>(name: N) => ToolCaller<T, N>;
  useTheme: () => ThemeState;
  /** The context from the handshake, with every update merged in. It is empty until then. */
  useHostContext: () => HostContext;
  /** `request` resolves to the mode that is then in force. It asks the host only for one of `available`. */
  useDisplayMode: () => [
    mode: DisplayMode,
    request: (mode: DisplayMode) => Promise<DisplayMode>,
    available: readonly DisplayMode[],
  ];
  /** The view's one JSON object, over these defaults. It is kept in memory where the host stores none. */
  useViewState: <State extends object>(defaults: State) => [state: State, setState: SetViewState<State>];
}

const useSnapshot = <Part>(session: Session, select: (snapshot: Snapshot) => Part): Part =>
  useSyncExternalStore(
    session.subscribe,
    () => select(session.snapshot()),
    () => select(UNCONNECTED),
  );

const callTool = async (
  session: Session,
  name: string,
  input?: object,
  options?: CallOptions,
): Promise<CallOutcome> => {
  try {
    const app = await session.connected;
    const { data, isError, raw } = await app.callTool(name, input, options);
    return isError ? { data: null, error: new ToolCallError(raw) } : { data, error: null };
  } catch (thrown) {
    // A signal may be aborted with any reason.
    return { data: null, error: thrown instanceof Error ? thrown : Error(`${thrown}`) };
  }
};

const IDLE = { data: null, error: null, isPending: false };

const useCallTool = (session: Session, name: string): ToolCaller<AnyTools, string> => {
  const [latest, setLatest] = useState<CallOutcome & { name: string; isPending: boolean }>({ name, ...IDLE });
  const calls = useRef(0);
  const call = useCallback(
    async (input?: object, options?: CallOptions) => {
      const turn = ++calls.current;
      setLatest((last) => ({ name, data: last.name === name ? last.data : null, error: null, isPending: true }));
      const outcome = await callTool(session, name, input, options);
      if (turn === calls.current) setLatest({ name, ...outcome, isPending: false });
      return outcome;
    },
    [session, name],
  );
  // Another tool's data would have the wrong type.
  const { data, error, isPending } = latest.name === name ? latest : IDLE;
  return { call, data, error, isPending };
};

const useViewState = <State extends object>(session: Session, initial: State): [State, SetViewState<State>] => {
  const [defaults] = useState(initial);
  const stored = useSnapshot(session, (now) => now.viewState);
  const state = useMemo(() => ({ ...defaults, ...stored }), [defaults, stored]);
  const setState = useCallback<SetViewState<State>>(
    (changes) => {
      const current = { ...defaults, ...session.snapshot().viewState };
      session.changeState((typeof changes === "function" ? changes(current) : changes) as Arguments);
    },
    [session, defaults],
  );
  return [state, setState];
};

/**
 * Returns the hooks, and in a browser starts the handshake. A page has one connection, so a later
 * call shares it and its options are ignored.
 */
export const createHooks = <T = AnyTools>(options: HooksOptions): Hooks<T> => {
  const session = pageSession(options);
  const hooks: Hooks = {
    useApp: () => useSnapshot(session, (now) => now.connection),
    useToolResult: () => useSnapshot(session, (now) => now.toolResult),
    useResult: () => useSnapshot(session, (now) => now.result),
    useToolInput: () => useSnapshot(session, (now) => now.toolInput),
    useCallTool: (name) => useCallTool(session, name),
    useTheme: () => useSnapshot(session, (now) => now.theme),
    useHostContext: () => useSnapshot(session, (now) => now.hostContext),
    useDisplayMode: () => [
      useSnapshot(session, (now) => modeOf(now.hostContext)),
      session.requestMode,
      useSnapshot(session, (now) => now.modes),
    ],
    useViewState: (defaults) => useViewState(session, defaults),
  };
  return hooks as unknown as Hooks<T>;
};
