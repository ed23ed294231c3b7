import type { HostNotifications, HostRequests, ViewNotifications, ViewRequests } from "./directions.js";
import type * as wire from "./wire.js";

/** The tools of a server that is not known. `synapsegen tools` writes `Tools` for one that is. */
export interface AnyTools {
  [name: string]: { input: object; output: unknown; callable: true; pushed: true };
}

/** The names of the tools that a view may call. */
export type CallableTool<T> = { [N in keyof T]: T[N] extends { callable: true } ? N : never }[keyof T] & string;

/** What a tool returns as structured content. */
export type ToolOutput<T, N extends keyof T> = T[N] extends { output: infer Output } ? Output : unknown;

/** The data that the host can push: the output of a tool that opens a view. */
export type PushedData<T> = { [N in keyof T]: T[N] extends { pushed: true } ? ToolOutput<T, N> : never }[keyof T];

/** The arguments that the host can push: the input of a tool that opens a view. */
export type PushedInput<T> = string extends keyof T
  ? wire.Arguments
  : { [N in keyof T]: T[N] extends { pushed: true; input: infer Input } ? Input : never }[keyof T];

/** What follows the name in a call of a tool. The arguments may be left out if none is required. */
export type ToolArguments<T, N extends keyof T> = T[N] extends { input: infer Input }
  ? Record<never, never> extends Input
    ? [args?: Input, options?: CallOptions]
    : [args: Input, options?: CallOptions]
  : never;

/** A tool's result, with its structured content typed. */
export type TypedResult<Output> = unknown extends Output
  ? wire.CallToolResult
  : Omit<wire.CallToolResult, wire.StructuredKey> & { [key in wire.StructuredKey]?: Output };

/** Any result whose structured content, if it has any, is `Data`. */
export type ResultWith<Data> = Omit<wire.CallToolResult, wire.StructuredKey> & {
  [key in wire.StructuredKey]?: Data | undefined;
};

export interface CallOptions {
  /** Aborting rejects the call and tells the host. There is no other deadline: a user may be asked first. */
  signal?: AbortSignal;
}

export interface ThemeState {
  mode: "light" | "dark";
  /** The CSS variables that the host has sent, by name. */
  tokens: { [name: string]: string | undefined };
}

export interface UIOptions {
  /** How the view names itself to the host. */
  name?: string;
  version?: string;
  /** Whether to report the page's height whenever it changes. The default is true. */
  autoResize?: boolean;
  /** The id of a JSON script element with data baked into the page. The default is "synapse-ui-data". */
  dataElementId?: string;
}

/** A view's one JSON object of state. A host that stores it gives it back when it next shows the view. */
interface StateMembers {
  /** Saved state is not checked against `State`, and an older version of your view may have saved it. */
  viewState<State extends object = wire.Arguments>(): Partial<State>;
  /** Calls the handler once the host has said what it saved, at once if it has, and then with each change. */
  onViewState<State extends object = wire.Arguments>(handler: (state: Partial<State>) => unknown): () => void;
  /** Replaces the keys that it is given, and keeps the others. Where the host stores none, they stay in memory. */
  setViewState<State extends object = wire.Arguments>(keys: Partial<State>): void;
}

/** The push-first client. Each `on…` returns a function that unsubscribes. */
export interface UIClient<T = AnyTools> extends StateMembers {
  /** The latest data: the structured content, else the first text block that is JSON, else the text. */
  data(): PushedData<T> | null;
  /**
   * Calls the handler with the current data if there is any, and then with each update. It also gets
   * the whole result, which baked data lacks.
   */
  onData(handler: (data: PushedData<T>, result: TypedResult<PushedData<T>> | undefined) => unknown): () => void;
  /** Calls the handler with the latest pushed result and each later one, as the host sent it, with or without data. */
  onResult(handler: (result: TypedResult<PushedData<T>>) => unknown): () => void;
  /** The arguments of the call that opened the view. */
  input(): PushedInput<T> | null;
  /** Calls the handler with the current input if there is any, and then with each update. */
  onInput(handler: (input: PushedInput<T>) => unknown): () => void;
  /** The current theme, which is also applied to the page. */
  theme(): ThemeState;
  onTheme(handler: (theme: ThemeState) => unknown): () => void;
  /** Hears of error results, cancellations, a failed handshake, and failures of the members that return nothing. */
  onError(handler: (error: Error) => unknown): () => void;
  /** Reports a height in pixels, by default the page's own. */
  resize(height?: number): void;
  openLink(url: string): void;
  /** Sends text to the conversation, as if the user had typed it. */
  sendPrompt(text: string): void;
  /** Replaces what the model knows of the view. The summary defaults to the state as JSON. */
  updateModelContext(state: object, summary?: string): void;
  /** Rejects with a `ToolCallError` if the result is an error. */
  callTool<N extends CallableTool<T>>(name: N, ...rest: ToolArguments<T, N>): Promise<TypedResult<ToolOutput<T, N>>>;
  /** Rejects pending calls, and removes every listener, observer and timer. */
  destroy(): void;
}

export interface ToolResultEvent<Data = unknown> {
  /** The structured content, else the first text block that is JSON, else the text. */
  content: Data | null;
  structuredContent: Data | undefined;
  raw: wire.CallToolResult;
}

export interface ToolCallOutcome<Data = unknown> {
  /** The structured content, else the first text block that is JSON, else the text. */
  data: Data | null;
  isError: boolean;
  content: wire.ContentBlock[];
  raw: wire.CallToolResult;
}

type ShortName<M> = M extends `${"ui/" | ""}notifications/${infer Name}` ? Name : M;

/** Every notification of the host, under its method and under that less "ui/notifications/". */
export type HostEvents = {
  [M in keyof HostNotifications as M | ShortName<M>]: [
    params: HostNotifications[M]["params"],
    raw: HostNotifications[M]["params"],
  ];
};

/** Only a `View` types the input of `connect()`, so that code written for plain `Tools` can read any key. */
type ViewInput<T> = [Extract<T[keyof T], { perView: true }>] extends [never] ? wire.Arguments : PushedInput<T>;

interface ParsedEvents<T> {
  "tool-result": [result: ToolResultEvent<PushedData<T>>, raw: wire.CallToolResult];
  "tool-input": [args: ViewInput<T>, raw: wire.ToolInputParams];
  "tool-input-partial": [args: wire.Arguments, raw: wire.ToolInputPartialParams];
  "tool-cancelled": [nothing: undefined, raw: wire.ToolCancelledParams];
  "theme-changed": [theme: ThemeState, raw: wire.HostContext];
  /** The host gets its answer once the promises that these handlers return have settled. */
  teardown: [nothing: undefined, raw: wire.ResourceTeardownParams];
}

/** What the handlers of each event receive. */
export type AppEvents<T = AnyTools> = ParsedEvents<T> & Omit<HostEvents, keyof ParsedEvents<T>>;

type Listener<Args> = Args extends [infer Payload, infer Raw] ? (payload: Payload, raw: Raw) => unknown : never;

type ParamsOf<Entry> = Entry extends { params: infer Params }
  ? Record<never, never> extends Params
    ? [params?: Params]
    : [params: Params]
  : never;

export interface AppOptions<T = AnyTools> {
  /** How the view names itself to the host. */
  name: string;
  version: string;
  /** Whether to report the page's height whenever it changes. The default is true. */
  autoResize?: boolean;
  /** Whether to apply the host's theme to the page, as `connectUI()` does. The default is false. */
  applyTheme?: boolean;
  capabilities?: wire.AppCapabilities;
  /** Handlers that are in place before the host can push anything. */
  on?: { [E in keyof AppEvents<T>]?: Listener<AppEvents<T>[E]> };
}

/** The client that reaches every message. */
export interface App<T = AnyTools> extends StateMembers {
  readonly theme: ThemeState;
  readonly hostInfo: wire.Implementation;
  readonly hostCapabilities: wire.HostCapabilities;
  /** The context from the handshake, with every update merged in. */
  readonly hostContext: wire.HostContext;
  readonly toolInfo: wire.HostContextToolInfo | undefined;
  readonly containerDimensions: wire.HostContextContainerDimensions | undefined;
  /** Subscribes, and returns a function that unsubscribes. The latest input and result are replayed. */
  on<E extends keyof AppEvents<T>>(event: E, handler: Listener<AppEvents<T>[E]>): () => void;
  /** Resolves for an error result too: see `isError`. */
  callTool<N extends CallableTool<T>>(
    name: N,
    ...rest: ToolArguments<T, N>
  ): Promise<ToolCallOutcome<ToolOutput<T, N>>>;
  /** Rejects if the host refuses. */
  openLink(url: string): Promise<void>;
  /** Sends text to the conversation, as if the user had typed it. Rejects if the host refuses. */
  sendMessage(text: string): Promise<void>;
  /** Replaces what the model knows of the view. The summary defaults to the state as JSON. */
  updateModelContext(state: object, summary?: string): Promise<unknown>;
  readServerResource(uri: string): Promise<wire.ReadResourceResult>;
  /** Reports a height in pixels, by default the page's own. */
  resize(height?: number): void;
  /** Sends any request that a view may send. */
  request<M extends keyof ViewRequests>(
    method: M,
    ...rest: [...params: ParamsOf<ViewRequests[M]>, options?: CallOptions]
  ): Promise<ViewRequests[M]["result"]>;
  /** Sends any notification that a view may send. */
  notify<M extends keyof ViewNotifications>(method: M, ...params: ParamsOf<ViewNotifications[M]>): void;
  /** Answers a request of the host, and returns a function that stops doing so. */
  handle<M extends keyof HostRequests>(
    method: M,
    handler: (params: HostRequests[M]["params"]) => HostRequests[M]["result"] | Promise<HostRequests[M]["result"]>,
  ): () => void;
  /** Rejects pending calls, and removes every listener, observer and timer. */
  destroy(): void;
}
