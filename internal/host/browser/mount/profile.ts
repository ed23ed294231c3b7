// What a host of a given profile says of itself, and what it lets through.

import type { Profile } from "../common/api.js";
import { type Advertised, type Feature, supports } from "../common/features.js";
import * as wire from "../common/names.js";
import type { CallToolResult, HostCapabilities, HostContext, InitializeResult, Tool } from "../common/types.js";
import { STYLE_REFERENCES } from "./style-references.js";
import { STYLE_VALUES } from "./style-variables.js";

export type Theme = "light" | "dark";

export const MAX_STATE_BYTES = 65536;

/** The key is empty where the spec lacks the capability. */
const CAPABILITIES: [key: string, value: object, fact?: Advertised][] = [
  [wire.CAN_OPEN_LINKS, {}],
  [wire.CAN_CALL_TOOLS, { [wire.TELLS_CHANGES]: true }],
  [wire.CAN_READ_RESOURCES, { [wire.TELLS_CHANGES]: true }, "readResources"],
  [wire.CAN_DOWNLOAD, {}, "download"],
  [wire.CAN_LOG, {}, "logging"],
  [wire.CAN_MESSAGE, { [wire.TAKES_TEXT]: {} }, "message"],
  [wire.CAN_UPDATE_MODEL, { [wire.TAKES_TEXT]: {}, [wire.TAKES_STRUCTURED]: {} }, "modelContext"],
  [wire.CAN_SAMPLE, {}, "sampling"],
  [wire.CAN_KEEP_STATE, { [wire.STATE_LIMIT]: MAX_STATE_BYTES }, "viewState"],
];

export const LISTINGS: (string | null)[] = [
  wire.LIST_TOOLS,
  wire.LIST_RESOURCES,
  wire.LIST_TEMPLATES,
  wire.LIST_PROMPTS,
];

const METHODS: [feature: Feature, methods: (string | null)[]][] = [
  ["resources", [wire.READ_RESOURCE, wire.LIST_RESOURCES, wire.LIST_TEMPLATES, wire.RESOURCES_CHANGED]],
  ["listings", LISTINGS],
  ["download", [wire.DOWNLOAD]],
  ["logging", [wire.LOG]],
  ["message", [wire.MESSAGE]],
  ["model-context", [wire.UPDATE_MODEL]],
  ["sampling", [wire.SAMPLE]],
  ["view-state", [wire.SET_VIEW_STATE]],
  ["teardown-request", [wire.REQUEST_TEARDOWN]],
];

/** A feature that a method needs and the profile lacks. */
export const missingFeature = (profile: Profile, method: string): Feature | undefined =>
  METHODS.find(([feature, methods]) => methods.includes(method) && !supports(profile, feature))?.[0];

const capabilitiesOf = (profile: Profile): HostCapabilities => {
  const advertised = CAPABILITIES.filter(([key, , fact]) => key && (!fact || profile.advertises.includes(fact)));
  return Object.fromEntries(advertised.map(([key, value]) => [key, value]));
};

const VARIABLES = { colors: STYLE_VALUES, references: STYLE_REFERENCES };

/** The context, but for the room that the view has. */
export const baseContext = (profile: Profile, theme: Theme): HostContext => ({
  [wire.THEME]: theme === "dark" ? wire.DARK : wire.LIGHT,
  ...(profile.styleVariables !== "none" && { [wire.STYLES]: { [wire.VARIABLES]: VARIABLES[profile.styleVariables] } }),
  [wire.LOCALE]: navigator.language,
  [wire.TIME_ZONE]: Intl.DateTimeFormat().resolvedOptions().timeZone,
  [wire.PLATFORM]: wire.WEB,
});

/** The answer to the handshake. */
export const initializeResult = (
  profile: Profile,
  context: HostContext,
  tool: Tool,
  state: unknown,
): InitializeResult => ({
  [wire.HOST_PROTOCOL]: wire.OUR_PROTOCOL,
  [wire.HOST_INFO]: { [wire.PEER_NAME]: "synapsegen preview", [wire.PEER_VERSION]: "0" },
  [wire.HOST_CAPABILITIES]: profile.sparse ? {} : capabilitiesOf(profile),
  [wire.HOST_CONTEXT]: profile.sparse
    ? {}
    : {
        ...context,
        ...(profile.toolInfo && { [wire.TOOL_INFO]: { [wire.TOOL]: tool } }),
        ...(wire.VIEW_STATE && profile.viewState && { [wire.VIEW_STATE]: state ? Object(state) : null }),
      },
});

/** A result as the view gets it. A host with a limit gives a pointer in place of a larger one. */
export const asDelivered = (result: CallToolResult, profile: Profile, strip: boolean): CallToolResult => {
  const { resultLimit } = profile;
  if (resultLimit && JSON.stringify(result).length > resultLimit) {
    const pointer = `The result is longer than ${resultLimit} characters, so the host has put it in a file.`;
    return { [wire.RESULT_BLOCKS]: [{ [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: pointer }] };
  }
  if (!strip && profile.structuredContent && profile.resultMeta) return result;
  const delivered = { ...result };
  if (strip || !profile.structuredContent) delete delivered[wire.STRUCTURED];
  if (strip || !profile.resultMeta) delete delivered._meta;
  return delivered;
};
