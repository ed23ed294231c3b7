// Code generated from templates/ts/wire.ts.tmpl. DO NOT EDIT.

// Every name that the clients use on the wire.

import type * as spec from "./types.js";

// The handshake.
export const INITIALIZE = "ui/initialize";
export const APP_INFO = "appInfo";
export const PEER_NAME = "name";
export const PEER_VERSION = "version";
export const APP_CAPABILITIES = "appCapabilities";
export const PROTOCOL = "protocolVersion";
export const OUR_PROTOCOL = "2026-01-26";
export const HOST_CONTEXT = "hostContext";
export const INITIALIZED = "ui/notifications/initialized";

// Staying alive.
export const PING = "ping";
export const TEARDOWN = "ui/resource-teardown";
export const SIZE_CHANGED = "ui/notifications/size-changed";
export const HEIGHT = "height";

// Links, prompts and what the model knows.
export const OPEN_LINK = "ui/open-link";
export const LINK_URL = "url";
export const LINK_FAILED = "isError";
export const MESSAGE = "ui/message";
export const ROLE = "role";
export const USER = "user";
export const MESSAGE_BLOCKS = "content";
export const MESSAGE_FAILED = "isError";
export const UPDATE_MODEL = "ui/update-model-context";
export const MODEL_STATE = "structuredContent";
export const MODEL_BLOCKS = "content";

// Tools.
export const CALL_TOOL = "tools/call";
export const TOOL_NAME = "name";
export const TOOL_ARGUMENTS = "arguments";
export const CANCELLED = "notifications/cancelled";
export const CANCELLED_ID = "requestId";
export const TOOL_INPUT = "ui/notifications/tool-input";
export const INPUT = "arguments";
export const TOOL_CANCELLED = "ui/notifications/tool-cancelled";
export const TOOL_RESULT = "ui/notifications/tool-result";
export const TOOL_FAILED = "isError";
export const STRUCTURED = "structuredContent";
export const RESULT_BLOCKS = "content";
export const BLOCK_TYPE = "type";
export const TEXT_BLOCK = "text";
export const TEXT = "text";

// The theme.
export const CONTEXT_CHANGED = "ui/notifications/host-context-changed";
export const THEME = "theme";
export const DARK = "dark";
export const STYLES = "styles";
export const VARIABLES = "variables";
export const CSS = "css";
export const FONTS = "fonts";
export const BACKGROUND = "--color-background-primary";
export const SURFACE = "--color-background-secondary";
export const INK = "--color-text-primary";
export const MUTED_INK = "--color-text-secondary";
export const BORDER = "--color-border-primary";
export const TYPEFACE = "--font-sans";

/** What a host does for a view's state. `save` is absent if it stores none. */
export interface StateStorage {
  saved?: Arguments | null | undefined;
  save?: (state: Arguments) => Promise<unknown>;
}

export const SAVE_STATE = "ui/set-view-state";
export const STATE = "state";
export const SAVED_STATE = "viewState";
export const CAPABILITIES = "hostCapabilities";
export const STORAGE = "viewState";
export const READ_ONLY = "readOnly";

export const storageOf = (
  greeting: InitializeResult,
  request: (method: typeof SAVE_STATE, params: { [STATE]: Arguments }) => Promise<unknown>,
): StateStorage => {
  const saved = greeting[HOST_CONTEXT]?.[SAVED_STATE];
  const storage = greeting[CAPABILITIES]?.[STORAGE];
  if (!storage || storage[READ_ONLY]) return { saved };
  return { saved, save: (state) => request(SAVE_STATE, { [STATE]: state }) };
};

// Only connectUI() uses this.
export const REASON = "reason";

// Only connect() uses these.
export const HOST_INFO = "hostInfo";
export const HOST_CAPABILITIES = "hostCapabilities";
export const TOOL_INFO = "toolInfo";
export const DIMENSIONS = "containerDimensions";
export const TOOL_INPUT_PARTIAL = "ui/notifications/tool-input-partial";
export const PARTIAL_INPUT = "arguments";
export const READ_RESOURCE = "resources/read";
export const RESOURCE_URI = "uri";

// The spec's types that the clients use. If the spec renames one, only the right-hand side changes.
export type AppCapabilities = spec.AppCapabilities;
export type CallToolParams = spec.CallToolParams;
export type CallToolResult = spec.CallToolResult;
export type CancelledParams = spec.CancelledParams;
export type ContentBlock = spec.ContentBlock;
export type HostCapabilities = spec.HostCapabilities;
export type HostContext = spec.HostContext;
export type HostContextContainerDimensions = spec.HostContextContainerDimensions;
export type HostContextToolInfo = spec.HostContextToolInfo;
export type Implementation = spec.Implementation;
export type InitializeParams = spec.InitializeParams;
export type InitializeResult = spec.InitializeResult;
export type ReadResourceResult = spec.ReadResourceResult;
export type ResourceTeardownParams = spec.ResourceTeardownParams;
export type TextContent = spec.TextContent;
export type ToolCancelledParams = spec.ToolCancelledParams;
export type ToolInputParams = spec.ToolInputParams;
export type ToolInputPartialParams = spec.ToolInputPartialParams;

/** The arguments of a tool that is not known. */
export type Arguments = { [key: string]: unknown };
export type StructuredKey = "structuredContent";
