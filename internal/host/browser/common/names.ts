// Code generated from templates/ts/preview.ts.tmpl. DO NOT EDIT.
// Every name that the host's page uses on the wire. The committed copy is for tsc alone.
// Where an older spec lacks one, a method is null and a key is empty.

export * from "./wire.js";

// Metadata.
export const META = "ui";
export const META_CSP = "csp";
export const META_PERMISSIONS = "permissions";
export const META_BORDER = "prefersBorder";
export const META_MODES = "availableDisplayModes";
export const CSP_CONNECT = "connectDomains";
export const CSP_RESOURCE = "resourceDomains";
export const CSP_FRAME = "frameDomains";
export const CSP_BASE_URI = "baseUriDomains";

// The sandbox proxy.
export const PROXY_READY = "ui/notifications/sandbox-proxy-ready";
export const RESOURCE_READY = "ui/notifications/sandbox-resource-ready";
export const SANDBOX_HTML = "html";
export const SANDBOX_CSP = "csp";
export const SANDBOX_PERMISSIONS = "permissions";

// What a view may ask, beyond what the clients do.
export const LOG = "notifications/message";
export const LOG_LEVEL = "level";
export const LOG_DATA = "data";
export const REQUEST_TEARDOWN = "ui/notifications/request-teardown";
export const DOWNLOAD = "ui/download-file";
export const DOWNLOAD_ITEMS = "contents";
export const REQUEST_MODE = "ui/request-display-mode";
export const ASKED_MODE = "mode";
export const GRANTED_MODE = "mode";
export const SET_VIEW_STATE = "ui/set-view-state";
export const NEW_VIEW_STATE = "state";
export const SAMPLE = "sampling/createMessage";
export const SAMPLE_MESSAGES = "messages";
export const SAMPLE_LIMIT = "maxTokens";
export const SAMPLE_CONTENT = "content";
export const SAMPLE_MODEL = "model";
export const SAMPLE_ROLE = "role";
export const ASSISTANT = "assistant";

// What a download holds.
export const EMBEDDED = "resource";
export const EMBEDDED_BLOCK = "resource";
export const CONTENTS_URI = "uri";
export const CONTENTS_TYPE = "mimeType";
export const CONTENTS_TEXT = "text";
export const CONTENTS_BLOB = "blob";
export const LINKED_URI = "uri";
export const LINKED_NAME = "name";
export const LINKED_TYPE = "mimeType";

// What passes between the view and the server.
export const LIST_RESOURCES = "resources/list";
export const LIST_TEMPLATES = "resources/templates/list";
export const LIST_PROMPTS = "prompts/list";
export const TOOLS_CHANGED = "notifications/tools/list_changed";
export const RESOURCES_CHANGED = "notifications/resources/list_changed";
export const PROMPTS_CHANGED = "notifications/prompts/list_changed";
export const PROGRESS = "notifications/progress";
export const PROGRESS_TOKEN = "progressToken";

// What the view declares, and its own tools.
export const APP_MODES = "availableDisplayModes";
export const APP_TOOLS = "tools";
export const LIST_TOOLS = "tools/list";
export const CURSOR = "cursor";
export const LISTED_TOOLS = "tools";
export const NEXT_CURSOR = "nextCursor";

// The host's capabilities.
export const HOST_PROTOCOL = "protocolVersion";
export const CAN_OPEN_LINKS = "openLinks";
export const CAN_DOWNLOAD = "downloadFile";
export const CAN_LOG = "logging";
export const CAN_CALL_TOOLS = "serverTools";
export const CAN_READ_RESOURCES = "serverResources";
export const TELLS_CHANGES = "listChanged";
export const CAN_SAMPLE = "sampling";
export const CAN_KEEP_STATE = "viewState";
export const STATE_LIMIT = "maxBytes";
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
export const ROOM_MAX_WIDTH = "maxWidth";
export const ROOM_MAX_HEIGHT = "maxHeight";
export const VIEW_STATE = "viewState";
export const LOCALE = "locale";
export const TIME_ZONE = "timeZone";
export const PLATFORM = "platform";
export const WEB = "web";
export const STYLE_VARIABLES = [
  "--color-background-primary",
  "--color-background-secondary",
  "--color-background-tertiary",
  "--color-background-inverse",
  "--color-background-ghost",
  "--color-background-info",
  "--color-background-danger",
  "--color-background-success",
  "--color-background-warning",
  "--color-background-disabled",
  "--color-text-primary",
  "--color-text-secondary",
  "--color-text-tertiary",
  "--color-text-inverse",
  "--color-text-ghost",
  "--color-text-info",
  "--color-text-danger",
  "--color-text-success",
  "--color-text-warning",
  "--color-text-disabled",
  "--color-border-primary",
  "--color-border-secondary",
  "--color-border-tertiary",
  "--color-border-inverse",
  "--color-border-ghost",
  "--color-border-info",
  "--color-border-danger",
  "--color-border-success",
  "--color-border-warning",
  "--color-border-disabled",
  "--color-ring-primary",
  "--color-ring-secondary",
  "--color-ring-inverse",
  "--color-ring-info",
  "--color-ring-danger",
  "--color-ring-success",
  "--color-ring-warning",
  "--font-sans",
  "--font-mono",
  "--font-weight-normal",
  "--font-weight-medium",
  "--font-weight-semibold",
  "--font-weight-bold",
  "--font-text-xs-size",
  "--font-text-sm-size",
  "--font-text-md-size",
  "--font-text-lg-size",
  "--font-heading-xs-size",
  "--font-heading-sm-size",
  "--font-heading-md-size",
  "--font-heading-lg-size",
  "--font-heading-xl-size",
  "--font-heading-2xl-size",
  "--font-heading-3xl-size",
  "--font-text-xs-line-height",
  "--font-text-sm-line-height",
  "--font-text-md-line-height",
  "--font-text-lg-line-height",
  "--font-heading-xs-line-height",
  "--font-heading-sm-line-height",
  "--font-heading-md-line-height",
  "--font-heading-lg-line-height",
  "--font-heading-xl-line-height",
  "--font-heading-2xl-line-height",
  "--font-heading-3xl-line-height",
  "--border-radius-xs",
  "--border-radius-sm",
  "--border-radius-md",
  "--border-radius-lg",
  "--border-radius-xl",
  "--border-radius-full",
  "--border-width-regular",
  "--shadow-hairline",
  "--shadow-sm",
  "--shadow-md",
  "--shadow-lg",
];
