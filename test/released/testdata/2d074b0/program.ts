// A program that uses every member of the release's clients and hooks. It is compiled, and never run.
// It passes the widest arguments that the release took, and asks for the results that it gave.

import type * as spec from "./released-types.js";
import type * as client from "./ts/index.js";
import { connect, connectUI, dataOf, ToolCallError } from "./ts/index.js";
import type { CallOutcome, Hooks, HooksOptions, SetViewState, ToolCaller, ToolResultState } from "./ts/react.js";
import { createHooks } from "./ts/react.js";

declare function some<T>(): T;

type Stop = () => void;
type Arguments = { [key: string]: unknown };
type Theme = { mode: "light" | "dark"; tokens: { [name: string]: string | undefined } };
type Options = { name: string; version: string; autoResize?: boolean; applyTheme?: boolean; capabilities?: spec.AppCapabilities };
type UIOptions = { name?: string; version?: string; autoResize?: boolean; dataElementId?: string };
type CallOptions = { signal?: AbortSignal };

type City = { city: string };
type Forecast = { degrees: number };
type Result = { content?: spec.ContentBlock[]; structuredContent?: Forecast };
interface Tools {
  forecast: { input: City; output: Forecast; callable: true; pushed: true };
  reset: { input: { all?: boolean }; output: unknown; callable: true; pushed: false };
}

// The named types.
some<client.ThemeState>() satisfies Theme;
some<Theme>() satisfies client.ThemeState;
some<Options>() satisfies client.AppOptions<Tools> & HooksOptions;
some<UIOptions>() satisfies client.UIOptions;
some<CallOptions>() satisfies client.CallOptions;
some<"forecast" | "reset">() satisfies client.CallableTool<Tools>;
some<[City, CallOptions]>() satisfies client.ToolArguments<Tools, "forecast">;
some<client.ToolOutput<Tools, "forecast"> | client.PushedData<Tools>>() satisfies Forecast;
some<client.PushedInput<Tools>>() satisfies City;
some<client.TypedResult<Forecast>>() satisfies Result;
some<client.AppEvents["tool-input"][0]>() satisfies Arguments;
some<client.HostEvents["tool-result"][0]>() satisfies spec.ToolResultParams;

// What the module and the global scripts offer.
connectUI() satisfies client.UIClient<client.AnyTools>;
connectUI<Tools>(some<UIOptions>()) satisfies client.UIClient<Tools>;
for (const open of [SynapseUI.connectUI, SynapseUI.connect, window.SynapseUI.connectUI]) {
  open() satisfies SynapseUI.Client;
  open<Tools>(some<UIOptions>()) satisfies SynapseUI.Client<Tools>;
}
connect(some<Options>()) satisfies Promise<client.App>;
connect<Tools>({ name: "", version: "", on: { "tool-result": some<(event: ResultEvent) => unknown>() } });
for (const open of [Synapse.connect, window.Synapse.connect]) {
  open(some<Options>()) satisfies Promise<Synapse.Client>;
  open<Tools>({ name: "", version: "", on: { "tool-result": some<(event: ResultEvent) => unknown>() } });
}
for (const read of [dataOf, SynapseUI.dataOf]) {
  read(some<Result>()) satisfies Forecast | null;
  read(some<spec.CallToolResult>());
}
for (const Failure of [ToolCallError, SynapseUI.ToolCallError]) {
  new Failure(some<spec.CallToolResult>()) satisfies Error & { result: spec.CallToolResult };
}

for (const ui of [connectUI<Tools>(), SynapseUI.connectUI<Tools>()]) {
  ui.data() satisfies Forecast | null;
  ui.input() satisfies City | null;
  ui.theme() satisfies Theme;
  ui.onData(some<(data: Forecast, result: Result | undefined) => unknown>()) satisfies Stop;
  ui.onInput(some<(input: City) => unknown>()) satisfies Stop;
  ui.onTheme(some<(theme: Theme) => unknown>()) satisfies Stop;
  ui.onError(some<(error: Error) => unknown>()) satisfies Stop;
  ui.resize();
  ui.resize(some<number | undefined>());
  ui.openLink(some<string>());
  ui.sendPrompt(some<string>());
  ui.updateModelContext(some<object>());
  ui.updateModelContext(some<object>(), some<string | undefined>());
  ui.callTool("reset") satisfies Promise<spec.CallToolResult>;
  ui.destroy();
}
// tsc misreads these arguments on a union of the two clients, so they stand outside the loops.
connectUI<Tools>().callTool("forecast", some<City>(), some<CallOptions>()) satisfies Promise<Result>;
SynapseUI.connectUI<Tools>().callTool("forecast", some<City>(), some<CallOptions>()) satisfies Promise<Result>;
connectUI().callTool(some<string>(), some<object>()) satisfies Promise<spec.CallToolResult>;
connectUI().input() satisfies Arguments | null;

type ResultEvent = { content: Forecast | null; structuredContent: Forecast | undefined; raw: spec.CallToolResult };
type Outcome = { data: Forecast | null; isError: boolean; content: spec.ContentBlock[]; raw: spec.CallToolResult };
some<client.ToolResultEvent<Forecast>>() satisfies ResultEvent;
some<client.ToolCallOutcome<Forecast>>() satisfies Outcome;

for (const app of [await connect<Tools>(some<Options>()), await Synapse.connect<Tools>(some<Options>())]) {
  app.theme satisfies Theme;
  app.hostInfo satisfies spec.Implementation;
  app.hostCapabilities satisfies spec.HostCapabilities;
  app.hostContext satisfies spec.HostContext;
  app.toolInfo satisfies spec.HostContextToolInfo | undefined;
  app.containerDimensions satisfies spec.HostContextContainerDimensions | undefined;
  app.on("tool-result", some<(event: ResultEvent, raw: spec.CallToolResult) => unknown>()) satisfies Stop;
  app.on("tool-input", some<(args: Arguments, raw: spec.ToolInputParams) => unknown>());
  app.on("tool-input-partial", some<(args: Arguments, raw: spec.ToolInputPartialParams) => unknown>());
  app.on("tool-cancelled", some<(nothing: undefined, raw: spec.ToolCancelledParams) => unknown>());
  app.on("theme-changed", some<(theme: Theme, raw: spec.HostContext) => unknown>());
  app.on("teardown", some<(nothing: undefined, raw: spec.ResourceTeardownParams) => unknown>());
  app.on("host-context-changed", some<(params: spec.HostContextChangedParams) => unknown>());
  app.on("notifications/progress", some<(params: spec.ProgressParams, raw: spec.ProgressParams) => unknown>());
  app.callTool("reset");
  app.openLink(some<string>()) satisfies Promise<void>;
  app.sendMessage(some<string>()) satisfies Promise<void>;
  app.updateModelContext(some<object>()) satisfies Promise<unknown>;
  app.updateModelContext(some<object>(), some<string | undefined>());
  app.readServerResource(some<string>()) satisfies Promise<spec.ReadResourceResult>;
  app.resize();
  app.resize(some<number | undefined>());
  app.request("ping") satisfies Promise<spec.EmptyResult>;
  app.request("ui/open-link", some<spec.OpenLinkParams>(), some<CallOptions>()) satisfies Promise<spec.OpenLinkResult>;
  app.notify("ui/notifications/request-teardown");
  app.notify("notifications/message", some<spec.LoggingMessageParams>());
  app.handle("tools/call", some<(params: spec.CallToolParams) => spec.CallToolResult | Promise<spec.CallToolResult>>()) satisfies Stop;
  app.destroy();
}
some<client.App<Tools>>().callTool("forecast", some<City>(), some<CallOptions>()) satisfies Promise<Outcome>;
some<Synapse.Client<Tools>>().callTool("forecast", some<City>(), some<CallOptions>()) satisfies Promise<Outcome>;

type Called = { data: Forecast | null; error: null } | { data: null; error: Error };
type ResultState =
  | { status: "waiting"; data: null; result: null; error: null }
  | { status: "done"; data: Forecast | null; result: Result; error: null }
  | { status: "error" | "cancelled"; data: Forecast | null; result: Result | null; error: Error };
some<CallOutcome<Forecast>>() satisfies Called;
some<ToolResultState<Forecast>>() satisfies ResultState;

createHooks(some<Options>()) satisfies Hooks;
const hooks = createHooks<Tools>(some<Options>());
hooks.useApp() satisfies { app: client.App<Tools> | null; error: Error | null };
hooks.useToolResult() satisfies ResultState;
hooks.useToolInput() satisfies City | null;
hooks.useTheme() satisfies Theme;
hooks.useHostContext() satisfies spec.HostContext;

const caller = hooks.useCallTool("forecast") satisfies ToolCaller<Tools, "forecast">;
caller satisfies { data: Forecast | null; error: Error | null; isPending: boolean };
caller.call(some<City>(), some<CallOptions>()) satisfies Promise<Called>;
hooks.useCallTool("reset").call();

const [mode, requestMode, available] = hooks.useDisplayMode();
mode satisfies spec.DisplayMode;
requestMode(some<spec.DisplayMode>()) satisfies Promise<spec.DisplayMode>;
available satisfies readonly spec.DisplayMode[];

const [state, setState] = hooks.useViewState(some<City>());
state satisfies City;
setState satisfies SetViewState<City>;
setState(some<Partial<City> | ((state: City) => Partial<City>)>());
