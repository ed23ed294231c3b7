import type { AnyTools, App, AppOptions, CallOptions, ThemeState } from "./api.js";
import { type Frame, METHOD_NOT_FOUND, openChannel } from "./channel.js";
import { dataOf } from "./data.js";
import { failure } from "./errors.js";
import { type Cleanups, emit, type Handler, subscribe, undo } from "./events.js";
import { watchSize } from "./size.js";
import * as wire from "./wire.js";

const OWN_EVENTS = ["tool-result", "tool-input", "tool-input-partial", "tool-cancelled", "theme-changed", "teardown"];

/** The notifications that have an event with a parsed payload, and whether the latest is replayed. */
const parse = (method: string, raw: object): [event?: string, payload?: unknown, replayed?: true] => {
  switch (method) {
    case wire.TOOL_RESULT:
      return [
        "tool-result",
        { content: dataOf(raw), structuredContent: (raw as wire.CallToolResult)[wire.STRUCTURED], raw },
        true,
      ];
    case wire.TOOL_INPUT:
      return ["tool-input", (raw as wire.ToolInputParams)[wire.INPUT] ?? {}, true];
    case wire.TOOL_INPUT_PARTIAL:
      return ["tool-input-partial", (raw as wire.ToolInputPartialParams)[wire.PARTIAL_INPUT] ?? {}];
    case wire.TOOL_CANCELLED:
      return ["tool-cancelled"];
    default:
      return [];
  }
};

/** An update replaces each key that it has, except that styles add to those already known. */
const merge = (context: wire.HostContext, update?: wire.HostContext): wire.HostContext => {
  const merged = { ...context, ...update };
  const known = context[wire.STYLES];
  const added = update?.[wire.STYLES];
  if (known)
    merged[wire.STYLES] = {
      ...known,
      ...added,
      [wire.VARIABLES]: { ...known[wire.VARIABLES], ...added?.[wire.VARIABLES] },
    };
  return merged;
};

const themeOf = (context: wire.HostContext): ThemeState => {
  const theme = context[wire.THEME];
  const dark = theme ? theme === wire.DARK : matchMedia("(prefers-color-scheme:dark)").matches;
  return { mode: dark ? "dark" : "light", tokens: { ...context[wire.STYLES]?.[wire.VARIABLES] } };
};

const textBlocks = (text: string): wire.TextContent[] => [{ [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: text }];

const refused = (): never => {
  throw failure("HostError", { message: "The host refused" });
};

/** Shakes hands with the host, and resolves to the client that reaches every message. */
export const connect = async <T = AnyTools>(options: AppOptions<T>): Promise<App<T>> => {
  if (typeof window === "undefined" || parent === window) {
    throw failure("HostUnsupportedError", { message: "The page is not in a host's frame" });
  }
  const { name, version, autoResize = true, capabilities = {} } = options;
  const cleanups: Cleanups = [];
  const subscribers = new Map<string, Set<Handler>>();
  const latest = new Map<string, unknown[]>();
  const responders = new Map<string, Handler>();
  let context: wire.HostContext = {};
  let theme = themeOf(context);
  let measure: (() => number) | undefined;

  const handlersOf = (event: string): Set<Handler> =>
    subscribers.get(event) ?? (subscribers.set(event, new Set()).get(event) as Set<Handler>);

  const on = (event: string, handler: Handler): (() => void) => {
    const args = latest.get(event);
    if (args) emit([handler], ...args);
    return subscribe(handlersOf(event), handler);
  };

  const notified = (method: string, params: object): void => {
    if (method === wire.CONTEXT_CHANGED) {
      context = merge(context, params);
      if (JSON.stringify(themeOf(context)) !== JSON.stringify(theme)) {
        theme = themeOf(context);
        emit(handlersOf("theme-changed"), theme, params);
      }
    }
    const [parsed, payload, replayed] = parse(method, params);
    for (const event of new Set([method, method.replace(/^(ui\/)?notifications\//, ""), parsed ?? method])) {
      // Another method must not pass for one of the six, as an old name would after a rename.
      if (event !== parsed && OWN_EVENTS.includes(event)) continue;
      const args = [event === parsed ? payload : params, params];
      if (replayed) latest.set(event, args);
      emit(handlersOf(event), ...args);
    }
  };

  const answer = async (method: string, params: object, id: NonNullable<Frame["id"]>): Promise<void> => {
    try {
      const responder = responders.get(method);
      if (method === wire.TEARDOWN) await Promise.all(emit(handlersOf("teardown"), undefined, params));
      else if (!responder && method !== wire.PING) throw { code: METHOD_NOT_FOUND, message: method };
      post({ id, result: (await responder?.(params as never)) ?? {} });
    } catch (thrown) {
      const { code, message = `${thrown}` } = Object(thrown);
      post({ id, error: { code: code < 0 ? code : -32603, message } });
    }
  };

  const [post, request, shakeHands] = openChannel(cleanups, (method, params, id) =>
    id == null ? notified(`${method}`, params) : answer(method, params, id),
  );
  const notify = (method: string, params: unknown = {}): void => post({ method, params: params as object });
  const resize = (height = measure?.()): void => notify(wire.SIZE_CHANGED, { [wire.HEIGHT]: height || 1 });

  resize(document.documentElement.offsetHeight);
  const welcome = await new Promise<wire.InitializeResult>((resolve, reject) =>
    shakeHands(
      {
        [wire.APP_INFO]: { [wire.PEER_NAME]: name, [wire.PEER_VERSION]: version },
        [wire.APP_CAPABILITIES]: capabilities,
        [wire.PROTOCOL]: wire.OUR_PROTOCOL,
      },
      (result) => {
        context = merge(context, result[wire.HOST_CONTEXT]);
        theme = themeOf(context);
        for (const [event, handler] of Object.entries(options.on ?? {})) if (handler) on(event, handler as Handler);
        notify(wire.INITIALIZED);
        // This reports the size again, because a strict host has dropped the first.
        measure = watchSize(cleanups, resize, autoResize);
        resolve(result);
      },
      (error) => {
        undo(cleanups);
        reject(error);
      },
    ),
  );

  const app: App = {
    get theme() {
      return theme;
    },
    get hostContext() {
      return context;
    },
    get toolInfo() {
      return context[wire.TOOL_INFO];
    },
    get containerDimensions() {
      return context[wire.DIMENSIONS];
    },
    hostInfo: Object.assign({ [wire.PEER_NAME]: "unknown", [wire.PEER_VERSION]: "unknown" }, welcome[wire.HOST_INFO]),
    hostCapabilities: welcome[wire.HOST_CAPABILITIES] ?? {},
    on,
    callTool: async (tool: string, args: unknown = {}, call?: CallOptions) => {
      const raw = await request(
        wire.CALL_TOOL,
        { [wire.TOOL_NAME]: tool, [wire.TOOL_ARGUMENTS]: args as wire.Arguments },
        call?.signal,
      );
      return {
        data: dataOf(raw) as never,
        isError: !!raw[wire.TOOL_FAILED],
        content: raw[wire.RESULT_BLOCKS] ?? [],
        raw,
      };
    },
    openLink: async (url) => {
      const result = await request(wire.OPEN_LINK, { [wire.LINK_URL]: url });
      if (result[wire.LINK_FAILED]) refused();
    },
    sendMessage: async (text) => {
      const result = await request(wire.MESSAGE, { [wire.ROLE]: wire.USER, [wire.MESSAGE_BLOCKS]: textBlocks(text) });
      if (result[wire.MESSAGE_FAILED]) refused();
    },
    updateModelContext: (state, summary = JSON.stringify(state)) =>
      request(wire.UPDATE_MODEL, {
        [wire.MODEL_STATE]: state as wire.Arguments,
        [wire.MODEL_BLOCKS]: textBlocks(summary),
      }),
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
