// Code generated from templates/ts/preview.ts.tmpl. DO NOT EDIT.
// Every name that the preview's page uses on the wire. The committed copy is for tsc alone.

export * from "../../../out/ts/wire.js";

// Metadata.
export const MIME_TYPE = "text/html;profile=mcp-app";
export const META = "ui";
export const META_RESOURCE = "resourceUri";
export const META_CSP = "csp";
export const META_PERMISSIONS = "permissions";
export const META_BORDER = "prefersBorder";

// The sandbox proxy.
export const PROXY_READY = "ui/notifications/sandbox-proxy-ready";
export const RESOURCE_READY = "ui/notifications/sandbox-resource-ready";
export const SANDBOX_HTML = "html";
export const SANDBOX_CSP = "csp";
export const SANDBOX_PERMISSIONS = "permissions";

// What a view may ask, beyond what the clients do.
export const LOG = "notifications/message";
export const REQUEST_TEARDOWN = "ui/notifications/request-teardown";
export const DOWNLOAD = "ui/download-file";
export const REQUEST_MODE = "ui/request-display-mode";
export const ASKED_MODE = "mode";
export const GRANTED_MODE = "mode";

// The host's capabilities.
export const HOST_PROTOCOL = "protocolVersion";
export const CAN_OPEN_LINKS = "openLinks";
export const CAN_DOWNLOAD = "downloadFile";
export const CAN_LOG = "logging";
export const CAN_CALL_TOOLS = "serverTools";
export const CAN_READ_RESOURCES = "serverResources";
export const CAN_MESSAGE = "message";
export const CAN_UPDATE_MODEL = "updateModelContext";
export const TAKES_TEXT = "text";
export const TAKES_STRUCTURED = "structuredContent";

// The host's context.
export const TOOL = "tool";
export const LIGHT = "light";
export const MODE = "displayMode";
export const MODES = "availableDisplayModes";
export const INLINE = "inline";
export const FULLSCREEN = "fullscreen";
export const PIP = "pip";
export const ROOM_WIDTH = "width";
export const ROOM_HEIGHT = "height";
export const LOCALE = "locale";
export const TIME_ZONE = "timeZone";
export const PLATFORM = "platform";
export const WEB = "web";
export const DANGER_SURFACE = "--color-background-danger";
export const INFO_INK = "--color-text-info";
export const DANGER_INK = "--color-text-danger";
export const MONO_TYPEFACE = "--font-mono";
export const RADIUS = "--border-radius-md";
