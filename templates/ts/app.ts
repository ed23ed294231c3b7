import type { AnyTools, App, AppOptions, CallOptions } from "./api.js";
import { openChannel, type RequestID } from "./channel.js";
import { trackHost } from "./context.js";
import { dataOf } from "./data.js";
import { failure } from "./errors.js";
import { type Cleanups, emit, type Handler, subscribe, undo } from "./events.js";
import { openLink, sendMessage, updateModelContext } from "./requests.js";
import { type Resize, watchSize } from "./size.js";
import { keepState } from "./state.js";
import { painter } from "./theme.js";
import * as wire from "./wire.js";

const INTERNAL_ERROR = -32603;

const OWN_EVENTS = ["tool-result", "tool-input", "tool-input-partial", "tool-cancelled", "theme-changed", "teardown"];

/** Returns the event of a notification whose payload is parsed. */
const parse = (method: string, raw: object): { event?: string; payload?: unknown } => {
  switch (method) {
    case wire.TOOL_RESULT:
      return {
        event: "tool-result",
        payload: { content: dataOf(raw), structuredContent: (raw as wire.CallToolResult)[wire.STRUCTURED], raw },
      };
    case wire.TOOL_INPUT:
      return { event: "tool-input", payload: (raw as wire.ToolInputParams)[wire.INPUT] ?? {} };
    case wire.TOOL_INPUT_PARTIAL:
      return { event: "tool-input-partial", payload: (raw as wire.ToolInputPartialParams)[wire.PARTIAL_INPUT] ?? {} };
    case wire.TOOL_CANCELLED:
      return { event: "tool-cancelled" };
    default:
      return {};
  }
};

/** Shakes hands with the host, and resolves to the client that reaches every message. */
export const connect = async <T = AnyTools>(options: AppOptions<T>): Promise<App<T>> => {
  if (typeof window === "undefined" || parent === window) throw failure("HostUnsupportedError", "The host is missing");
  const { name, version, autoResize = true, applyTheme, capabilities = {} } = options;
  const cleanups: Cleanups = new Set();
  const subscribers = new Map<string, Set<Handler>>();
  const latest = new Map<string, unknown[]>();
  const responders = new Map<string, Handler>();
  const unanswered = new Set<unknown>();
  const state = keepState(console.error);

  const handlersOf = (event: string): Set<Handler> =>
    subscribers.get(event) ?? (subscribers.set(event, new Set()).get(event) as Set<Handler>);

  const on = (event: string, handler: Handler): (() => void) =>
    subscribe(handlersOf(event), handler, ...(latest.get(event) ?? []));

  const host = trackHost(cleanups, applyTheme ? painter(cleanups) : undefined, (theme, update = {}) =>
    emit(handlersOf("theme-changed"), theme, update),
  );

  const notified = (method: string, params: object): void => {
    if (method === wire.CONTEXT_CHANGED) host.update(params);
    if (method === wire.CANCELLED) unanswered.delete((params as wire.CancelledParams)[wire.CANCELLED_ID]);
    const parsed = parse(method, params);
    for (const event of new Set([method, `${method}`.replace(/^(ui\/)?notifications\//, ""), parsed.event ?? method])) {
      // Another method must not pass for one of the six, as an old name would after a rename.
      if (event !== parsed.event && OWN_EVENTS.includes(event)) continue;
      const args = [event === parsed.event ? parsed.payload : params, params];
      if (method === wire.TOOL_RESULT || method === wire.TOOL_INPUT) latest.set(event, args);
      emit(handlersOf(event), ...args);
    }
  };

  const answer = async (method: string, params: object, id: RequestID): Promise<void> => {
    unanswered.add(id);
    try {
      if (method === wire.TEARDOWN) await Promise.all(emit(handlersOf("teardown"), undefined, params));
      const result = (await responders.get(method)?.(params as never)) ?? {};
      // The host may remove the view as soon as it has the answer.
      if (method === wire.TEARDOWN) await state.saving();
      if (unanswered.has(id)) post({ id, result });
    } catch (thrown) {
      const { code, message = `${thrown}` } = Object(thrown);
      if (!(code < 0)) reportError(thrown); // with a code of JSON-RPC, it is a refusal and no bug
      if (unanswered.has(id)) post({ id, error: { code: code < 0 ? code : INTERNAL_ERROR, message } });
    }
    unanswered.delete(id);
  };

  const asked = (method: string, params: object, id: RequestID): boolean => {
    const hasLastWork = handlersOf("teardown").size > 0 || !!state.saving();
    const isOurs = responders.has(method) || (method === wire.TEARDOWN && hasLastWork);
    if (isOurs) answer(method, params, id);
    return isOurs;
  };

  const channel = openChannel(cleanups, notified, asked);
  const { post, send: request } = channel;
  const notify = (method: string, params: unknown = {}): void => post({ method, params: params as object });
  let resize: Resize = (height) => notify(wire.SIZE_CHANGED, { [wire.HEIGHT]: height || 1 });

  resize(document.documentElement.offsetHeight);
  const greeting = await new Promise<wire.InitializeResult>((resolve, reject) =>
    channel.shakeHands(
      {
        [wire.APP_INFO]: { [wire.PEER_NAME]: name, [wire.PEER_VERSION]: version },
        [wire.APP_CAPABILITIES]: capabilities,
        [wire.PROTOCOL]: wire.OUR_PROTOCOL,
      },
      (result) => {
        host.update(result[wire.HOST_CONTEXT]);
        state.attach(wire.storageOf(result, request));
        for (const [event, handler] of Object.entries(options.on ?? {})) if (handler) on(event, handler as Handler);
        // This reports the size again, because a strict host has dropped the first.
        resize = watchSize(cleanups, resize, autoResize);
        resolve(result);
      },
      (error) => {
        undo(cleanups);
        reject(error);
      },
    ),
  );

  const app: App = {
    ...state.members,
    get theme() {
      return host.themeState;
    },
    get hostContext() {
      return host.context;
    },
    get toolInfo() {
      return host.context[wire.TOOL_INFO];
    },
    get containerDimensions() {
      return host.context[wire.DIMENSIONS];
    },
    hostInfo: Object.assign({ [wire.PEER_NAME]: "unknown", [wire.PEER_VERSION]: "unknown" }, greeting[wire.HOST_INFO]),
    hostCapabilities: greeting[wire.HOST_CAPABILITIES] ?? {},
    on,
    callTool: async (tool: string, args: unknown = {}, call?: CallOptions) => {
      const params = { [wire.TOOL_NAME]: tool, [wire.TOOL_ARGUMENTS]: args as wire.Arguments };
      const raw = await request(wire.CALL_TOOL, params, call?.signal);
      return {
        data: dataOf(raw) as never,
        isError: !!raw[wire.TOOL_FAILED],
        content: raw[wire.RESULT_BLOCKS] ?? [],
        raw,
      };
    },
    openLink: (url) => openLink(request, url),
    sendMessage: (text) => sendMessage(request, text),
    updateModelContext: (known, summary) => updateModelContext(request, known, summary),
    readServerResource: (uri) => request(wire.READ_RESOURCE, { [wire.RESOURCE_URI]: uri }),
    resize,
    request: (method, ...[params = {}, call]: unknown[]) =>
      request(method, params as never, (call as CallOptions | undefined)?.signal),
    notify,
    handle: (method, responder) => {
      responders.set(method, responder);
      return () => responders.get(method) === responder && responders.delete(method);
    },
    destroy: () => undo(cleanups),
  };
  return app as unknown as App<T>;
};
