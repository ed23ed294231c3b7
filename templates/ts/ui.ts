import type { AnyTools, CallOptions, ThemeState, UIClient, UIOptions } from "./api.js";
import { type Channel, METHOD_NOT_FOUND, openChannel, type Request } from "./channel.js";
import { dataOf, parseJSON } from "./data.js";
import { failure, ToolCallError } from "./errors.js";
import { type Cleanups, emit, type Handler, listen, subscribe, undo } from "./events.js";
import { watchSize } from "./size.js";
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
  // The first layer loses to all of the page's own CSS. These colours suit both modes.
  const fallbacks =
    `@layer{:root{${wire.BACKGROUND}:Canvas;${wire.SURFACE}:#8882;${wire.INK}:CanvasText;` +
    `${wire.MUTED_INK}:#777;${wire.BORDER}:#8884;${wire.TYPEFACE}:system-ui}}`;
  const root = document.documentElement;
  const sheet = document.createElement("style");
  const systemDark = matchMedia("(prefers-color-scheme:dark)");
  const dataHandlers = new Set<Handler>();
  const themeHandlers = new Set<Handler>();
  const errorHandlers = new Set<Handler>();
  const cleanups: Cleanups = [() => (current = undefined)];
  let data: unknown = null;
  let unheard: unknown;
  let theme: ThemeState | undefined;
  let hostTheme: unknown;

  // An error that nobody hears is logged, and kept for a subscriber that comes late.
  const fail = (error: unknown): void => {
    if (cleanups[0] && !emit(errorHandlers, error)[0]) {
      unheard = error;
      console.error(error);
    }
  };

  const setData = (next: unknown): void => {
    if (next == null) return;
    data = next;
    unheard = undefined;
    emit(dataHandlers, data);
  };

  // A script in <head> runs before the element is parsed.
  const readBaked = (): unknown => {
    data ?? setData(parseJSON(document.getElementById(dataElementId)?.textContent));
    return data;
  };

  const setContext = (context?: wire.HostContext): void => {
    const fonts = context?.[wire.STYLES]?.[wire.CSS]?.[wire.FONTS];
    hostTheme = context?.[wire.THEME] ?? hostTheme;
    const next: ThemeState = {
      mode: (hostTheme ? hostTheme === wire.DARK : systemDark.matches) ? "dark" : "light",
      tokens: { ...theme?.tokens, ...context?.[wire.STYLES]?.[wire.VARIABLES] },
    };
    if (fonts) sheet.textContent = fonts + fallbacks;
    if (JSON.stringify(next) === JSON.stringify(theme)) return;
    theme = next;
    root.style.colorScheme = (root.dataset as { theme?: string }).theme = next.mode;
    for (const key in next.tokens) root.style.setProperty(key, next.tokens[key] ?? "");
    emit(themeHandlers, next);
  };

  // The inline adapter. In a frame, the mcpapps adapter replaces it.
  let request: Request = async () => {
    throw failure("HostUnsupportedError");
  };
  let post: Channel[0] | undefined;
  let shakeHands: Channel[2];
  let measure: (() => number) | undefined;

  // Before the handshake there is nothing to measure with, and the first report is still to come.
  const resize = (height = measure?.()): void => {
    if (height != null) post?.({ method: wire.SIZE_CHANGED, params: { [wire.HEIGHT]: height || 1 } });
  };

  sheet.textContent = fallbacks;
  document.head.prepend(sheet);
  setContext();
  listen(cleanups, systemDark, "change", () => setContext());
  listen(cleanups, document, "DOMContentLoaded", readBaked);

  if (parent !== window) {
    [post, request, shakeHands] = openChannel(cleanups, (method, params, id) => {
      if (id != null) {
        post?.(
          method === wire.PING || method === wire.TEARDOWN
            ? { id, result: {} }
            : { id, error: { code: METHOD_NOT_FOUND, message: method } },
        );
      } else if (method === wire.CONTEXT_CHANGED) {
        setContext(params);
      } else if (method === wire.TOOL_CANCELLED) {
        fail(failure("ToolCancelledError", { message: (params as wire.ToolCancelledParams)[wire.REASON] ?? "" }));
      } else if (method === wire.TOOL_RESULT) {
        if ((params as wire.CallToolResult)[wire.TOOL_FAILED]) fail(new ToolCallError(params));
        else setData(dataOf(params));
      }
    });
    shakeHands(
      {
        [wire.APP_INFO]: { [wire.PEER_NAME]: name, [wire.PEER_VERSION]: version },
        [wire.APP_CAPABILITIES]: {},
        [wire.PROTOCOL]: wire.OUR_PROTOCOL,
      },
      (welcome) => {
        post?.({ method: wire.INITIALIZED, params: {} });
        setContext(welcome[wire.HOST_CONTEXT]);
        measure = watchSize(cleanups, resize, autoResize);
      },
      fail,
    );
  }

  current = {
    data: readBaked,
    onData: (handler) => subscribe(dataHandlers, handler, readBaked()),
    theme: () => theme as ThemeState,
    onTheme: (handler) => subscribe(themeHandlers, handler),
    onError: (handler) => subscribe(errorHandlers, handler, unheard),
    resize,
    openLink: (url) => {
      if (!post && /^https?:/i.test(url)) open(url, "_blank", "noopener");
      else
        request(wire.OPEN_LINK, { [wire.LINK_URL]: url }).then(
          (result) => result[wire.LINK_FAILED] && fail(failure("HostError")),
          fail,
        );
    },
    sendPrompt: (text) => {
      request(wire.MESSAGE, {
        [wire.ROLE]: wire.USER,
        [wire.MESSAGE_BLOCKS]: [{ [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: text } as wire.TextContent],
      }).then((result) => result[wire.MESSAGE_FAILED] && fail(failure("HostError")), fail);
    },
    callTool: async (tool: string, args: unknown = {}, options?: CallOptions) => {
      const result = await request(
        wire.CALL_TOOL,
        { [wire.TOOL_NAME]: tool, [wire.TOOL_ARGUMENTS]: args as wire.Arguments },
        options?.signal,
      );
      if (result[wire.TOOL_FAILED]) throw new ToolCallError(result);
      return result;
    },
    destroy: () => undo(cleanups),
  } as UIClient;
  return current;
}) as <T = AnyTools>(options?: UIOptions) => UIClient<T>;
