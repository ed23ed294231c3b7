// Code generated from templates/dataview/common/names.ts.tmpl. DO NOT EDIT.
// Every name that only the data view uses on the wire. The committed copy is for tsc alone.

// Display modes, and the room.
export const REQUEST_MODE = "ui/request-display-mode";
export const ASKED_MODE = "mode";
export const GRANTED_MODE = "mode";
export const DECLARED_MODES = "availableDisplayModes";
export const OFFERED_MODES = "availableDisplayModes";
export const MODE = "displayMode";
export const INLINE = "inline";
export const FULLSCREEN = "fullscreen";
export const HEIGHT = "height";
export const MAX_HEIGHT = "maxHeight";

// How values read.
export const LOCALE = "locale";
export const TIME_ZONE = "timeZone";

// The tool that opened the view, and its result.
export const TOOL = "tool";
export const NAME = "name";
export const TITLE = "title";
export const ANNOTATIONS = "annotations";
export const READ_ONLY = "readOnlyHint";
export const TOOL_META = "_meta";
export const SETTINGS = "ui";
export const VISIBILITY = "visibility";
export const APP = "app";
export const META = "_meta";
export const IMAGE_DATA = "data";
export const IMAGE_TYPE = "mimeType";
export const IMAGE_KIND = "type";
export const IMAGE_BLOCK = "image";
export const EMBEDDED = "resource";
export const FILE_URI = "uri";
export const FILE_TEXT = "text";

// The host's variables, beyond those that the client has defaults for.
export const LINK_INK = "--color-text-info";
export const ERROR_INK = "--color-text-danger";
export const GOOD_INK = "--color-text-success";
export const WARNING_INK = "--color-text-warning";
export const MONO_FONT = "--font-mono";
export const RING = "--color-ring-primary";
export const RADIUS = "--border-radius-md";
export const TEXT_SIZE = "--font-text-sm-size";
