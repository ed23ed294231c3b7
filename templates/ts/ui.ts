import type { AnyTools, CallOptions, UIClient, UIOptions } from "./api.js";
import { type Channel, openChannel, type Request, type RequestID } from "./channel.js";
import { trackHost } from "./context.js";
import { dataOf, parseJSON } from "./data.js";
import { failure, ToolCallError } from "./errors.js";
import { type Cleanups, emit, type Handler, listen, subscribe, undo } from "./events.js";
import { openLink, sendMessage, updateModelContext } from "./requests.js";
import { type Resize, watchSize } from "./size.js";
import { keepState } from "./state.js";
import { painter } from "./theme.js";
import * as wire from "./wire.js";

let current: UIClient | undefined;

/**
 * Returns the page's push-first client. In a frame it speaks MCP Apps to the parent; at the top
 * level it stands alone, on baked data and neutral fallbacks.
 */
export const connectUI = (({
  name = "synapse-ui",
  version = "0",
  autoResize = true,
  dataElementId = "synapse-ui-data",
}: UIOptions = {}): UIClient => {
  if (current) return current;
  const dataHandlers = new Set<Handler>();
  const resultHandlers = new Set<Handler>();
  const inputHandlers = new Set<Handler>();
  const themeHandlers = new Set<Handler>();
  const errorHandlers = new Set<Handler>();
  const cleanups: Cleanups = new Set([() => (current = undefined)]);
  const host = trackHost(cleanups, painter(cleanups), (theme) => emit(themeHandlers, theme));
  let data: unknown = null;
  let dataSource: wire.CallToolResult | undefined;
  let result: wire.CallToolResult | undefined;
  let input: wire.Arguments | null = null;
  let unheard: unknown;

  // An error that nobody hears is logged, and kept for a subscriber that comes late.
  const fail = (error: unknown): void => {
    if (current !== client) return;
    if (errorHandlers.size) emit(errorHandlers, error);
    else {
      unheard = error;
      console.error(error);
    }
  };

  const setData = (next: unknown, source?: wire.CallToolResult): void => {
    if (next == null) return;
    data = next;
    dataSource = source;
    unheard = undefined;
    emit(dataHandlers, data, dataSource);
  };

  // A script in <head> runs before the element is parsed.
  const readBaked = (): unknown => {
    if (data == null) setData(parseJSON(document.getElementById(dataElementId)?.textContent));
    return data;
  };

  const notified = (method: string, params: object): void => {
    if (method === wire.CONTEXT_CHANGED) {
      host.update(params);
    } else if (method === wire.TOOL_INPUT) {
      input = (params as wire.ToolInputParams)[wire.INPUT] ?? {};
      emit(inputHandlers, input);
    } else if (method === wire.TOOL_CANCELLED) {
      fail(failure("ToolCancelledError", (params as wire.ToolCancelledParams)[wire.REASON] ?? ""));
    } else if (method === wire.TOOL_RESULT) {
      result = params as wire.CallToolResult;
      emit(resultHandlers, result);
      if (result[wire.TOOL_FAILED]) fail(new ToolCallError(result));
      else setData(dataOf(result), result);
    }
  };

  const state = keepState(fail);

  // The host may remove the view as soon as it has the answer.
  const asked = (method: string, _params: object, id: RequestID): boolean =>
    method === wire.TEARDOWN && !!state.saving()?.then(() => channel?.post({ id, result: {} }));

  const channel: Channel | undefined = parent === window ? undefined : openChannel(cleanups, notified, asked);
  const request: Request =
    channel?.send ??
    (async () => {
      throw failure("HostUnsupportedError", "The host is missing");
    });

  // Before the handshake there is nothing to measure with, and the first report is still to come.
  let resize: Resize = (height) => {
    if (height != null) channel?.post({ method: wire.SIZE_CHANGED, params: { [wire.HEIGHT]: height || 1 } });
  };

  const client = {
    ...state.members,
    data: readBaked,
    onData: (handler) => subscribe(dataHandlers, handler, readBaked(), dataSource),
    onResult: (handler) => subscribe(resultHandlers, handler, result),
    input: () => input,
    onInput: (handler) => subscribe(inputHandlers, handler, input),
    theme: () => host.themeState,
    onTheme: (handler) => subscribe(themeHandlers, handler),
    onError: (handler) => subscribe(errorHandlers, handler, unheard),
    openLink: (url) => {
      if (!channel && /^https?:/i.test(url)) open(url, "_blank", "noopener");
      else openLink(request, url).catch(fail);
    },
    sendPrompt: (text) => {
      sendMessage(request, text).catch(fail);
    },
    updateModelContext: (known, summary) => {
      updateModelContext(request, known, summary).catch(fail);
    },
    callTool: async (tool: string, args: unknown = {}, options?: CallOptions) => {
      const params = { [wire.TOOL_NAME]: tool, [wire.TOOL_ARGUMENTS]: args as wire.Arguments };
      const answer = await request(wire.CALL_TOOL, params, options?.signal);
      if (answer[wire.TOOL_FAILED]) throw new ToolCallError(answer);
      return answer;
    },
    resize: (height) => resize(height),
    destroy: () => undo(cleanups),
  } as UIClient;

  listen(cleanups, document, "DOMContentLoaded", readBaked);
  channel?.shakeHands(
    {
      [wire.APP_INFO]: { [wire.PEER_NAME]: name, [wire.PEER_VERSION]: version },
      [wire.APP_CAPABILITIES]: {},
      [wire.PROTOCOL]: wire.OUR_PROTOCOL,
    },
    (greeting) => {
      host.update(greeting[wire.HOST_CONTEXT]);
      state.attach(wire.storageOf(greeting, request));
      resize = watchSize(cleanups, resize, autoResize);
    },
    (error) => {
      state.attach({});
      fail(error);
    },
  );
  if (!channel) state.attach({});
  current = client;
  return client;
}) as <T = AnyTools>(options?: UIOptions) => UIClient<T>;
