export interface Annotations {
  audience?: Role[];
  lastModified?: string;
  priority?: number;
}
export interface AppCapabilities {
  availableDisplayModes?: DisplayMode[];
  experimental?: { [key: string]: { [key: string]: unknown } };
  tools?: ListCapability;
}
export interface AudioContent {
  type: "audio";
  data: string;
  mimeType: string;
  annotations?: Annotations;
  _meta?: { [key: string]: unknown };
}
export interface BlobResourceContents {
  blob: string;
  uri: string;
  mimeType?: string;
  _meta?: { [key: string]: unknown };
}
export interface CallToolParams {
  name: string;
  arguments?: { [key: string]: unknown };
  _meta?: { [key: string]: unknown };
}
export interface CallToolRequest {
  method: "tools/call";
  params: CallToolParams;
}
export interface CallToolResult {
  content?: ContentBlock[];
  isError?: boolean;
  structuredContent?: unknown;
  _meta?: CallToolResultMeta;
}
export interface CallToolResultMeta {
  "io.modelcontextprotocol/serverInfo"?: Implementation;
  [key: string]: unknown;
}
export interface CancelledNotification {
  method: "notifications/cancelled";
  params: CancelledParams;
}
export interface CancelledParams {
  reason?: string;
  requestId?: RequestID;
  _meta?: { [key: string]: unknown };
}
export interface ClientCapabilities {
  mimeTypes?: string[];
}
export type ContentBlock = TextContent | ImageContent | AudioContent | ResourceLink | EmbeddedResource;
export interface CreateMessageParams {
  maxTokens: number;
  messages: SamplingMessage[];
  includeContext?: IncludeContext;
  metadata?: { [key: string]: unknown };
  modelPreferences?: ModelPreferences;
  stopSequences?: string[];
  systemPrompt?: string;
  temperature?: number;
  toolChoice?: ToolChoice;
  tools?: Tool[];
  _meta?: { [key: string]: unknown };
}
export interface CreateMessageRequest {
  method: "sampling/createMessage";
  params: CreateMessageParams;
}
export interface CreateMessageResult {
  content: SamplingContent;
  model: string;
  role: Role;
  stopReason?: string;
  _meta?: { [key: string]: unknown };
}
export type DisplayMode = "inline" | "fullscreen" | "pip";
export interface DownloadFileParams {
  contents: DownloadItem[];
}
export interface DownloadFileRequest {
  method: "ui/download-file";
  params: DownloadFileParams;
}
export interface DownloadFileResult {
  isError?: boolean;
}
export type DownloadItem = EmbeddedResource | ResourceLink;
export interface EmbeddedResource {
  type: "resource";
  resource: ResourceContents;
  annotations?: Annotations;
  _meta?: { [key: string]: unknown };
}
export interface EmptyResult {
  [key: string]: unknown;
}
export interface Entrypoint {
  type: string;
  [key: string]: unknown;
}
export interface GlobalEntrypoint {
  type: "global";
}
export interface HostCSS {
  fonts?: string;
}
export interface HostCapabilities {
  downloadFile?: { [key: string]: never };
  experimental?: { [key: string]: { [key: string]: unknown } };
  logging?: { [key: string]: never };
  message?: SupportedContentBlockModalities;
  openLinks?: { [key: string]: never };
  sampling?: HostCapabilitiesSampling;
  sandbox?: HostCapabilitiesSandbox;
  serverResources?: ListCapability;
  serverTools?: ListCapability;
  updateModelContext?: SupportedContentBlockModalities;
  viewState?: HostCapabilitiesViewState;
}
export interface HostCapabilitiesSampling {
  tools?: { [key: string]: never };
}
export interface HostCapabilitiesSandbox {
  csp?: ResourceCSP;
  permissions?: ResourcePermissions;
}
export interface HostCapabilitiesViewState {
  maxBytes: number;
  readOnly?: boolean;
}
export interface HostContext {
  availableDisplayModes?: DisplayMode[];
  containerDimensions?: HostContextContainerDimensions;
  deviceCapabilities?: HostContextDeviceCapabilities;
  displayMode?: DisplayMode;
  locale?: string;
  platform?: HostContextPlatform;
  safeAreaInsets?: HostContextSafeAreaInsets;
  styles?: HostStyles;
  theme?: Theme;
  timeZone?: string;
  toolInfo?: HostContextToolInfo;
  userAgent?: string;
  viewState?: { [key: string]: unknown } | null;
}
export interface HostContextChangedNotification {
  method: "ui/notifications/host-context-changed";
  params: HostContextChangedParams;
}
export type HostContextChangedParams = HostContext;
export interface HostContextContainerDimensions {
  height?: number;
  maxHeight?: number;
  maxWidth?: number;
  width?: number;
}
export interface HostContextDeviceCapabilities {
  hover?: boolean;
  touch?: boolean;
}
export type HostContextPlatform = "web" | "desktop" | "mobile";
export interface HostContextSafeAreaInsets {
  bottom: number;
  left: number;
  right: number;
  top: number;
}
export interface HostContextToolInfo {
  tool: Tool;
  id?: RequestID;
}
export interface HostStyles {
  css?: HostCSS;
  variables?: Styles;
}
export interface Icon {
  src: string;
  mimeType?: string;
  sizes?: string[];
  theme?: Theme;
}
export interface ImageContent {
  type: "image";
  data: string;
  mimeType: string;
  annotations?: Annotations;
  _meta?: { [key: string]: unknown };
}
export interface Implementation {
  name: string;
  version: string;
  description?: string;
  icons?: Icon[];
  title?: string;
  websiteUrl?: string;
}
export type IncludeContext = "none" | "thisServer" | "allServers";
export interface InitializeParams {
  appCapabilities: AppCapabilities;
  appInfo: Implementation;
  protocolVersion: string;
}
export interface InitializeRequest {
  method: "ui/initialize";
  params: InitializeParams;
}
export interface InitializeResult {
  hostCapabilities: HostCapabilities;
  hostContext: HostContext;
  hostInfo: Implementation;
  protocolVersion: string;
}
export interface InitializedNotification {
  method: "ui/notifications/initialized";
  params?: InitializedParams;
}
export interface InitializedParams {
  [key: string]: never;
}
export interface ListCapability {
  listChanged?: boolean;
}
export interface ListPromptsParams {
  cursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListPromptsRequest {
  method: "prompts/list";
  params?: ListPromptsParams;
}
export interface ListPromptsResult {
  prompts: Prompt[];
  nextCursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListResourceTemplatesParams {
  cursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListResourceTemplatesRequest {
  method: "resources/templates/list";
  params?: ListResourceTemplatesParams;
}
export interface ListResourceTemplatesResult {
  resourceTemplates: ResourceTemplate[];
  nextCursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListResourcesParams {
  cursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListResourcesRequest {
  method: "resources/list";
  params?: ListResourcesParams;
}
export interface ListResourcesResult {
  resources: Resource[];
  nextCursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListToolsParams {
  cursor?: string;
  _meta?: { [key: string]: unknown };
}
export interface ListToolsRequest {
  method: "tools/list";
  params?: ListToolsParams;
}
export interface ListToolsResult {
  tools: Tool[];
  nextCursor?: string;
  _meta?: { [key: string]: unknown };
}
export type LoggingLevel =
  | "debug"
  | "info"
  | "notice"
  | "warning"
  | "error"
  | "critical"
  | "alert"
  | "emergency";
export interface LoggingMessageNotification {
  method: "notifications/message";
  params: LoggingMessageParams;
}
export interface LoggingMessageParams {
  data: unknown;
  level: LoggingLevel;
  logger?: string;
  _meta?: { [key: string]: unknown };
}
export interface MessageParams {
  content: ContentBlock[];
  role: MessageParamsRole;
}
export type MessageParamsRole = "user";
export interface MessageRequest {
  method: "ui/message";
  params: MessageParams;
}
export interface MessageResult {
  isError?: boolean;
}
export interface ModelHint {
  name?: string;
}
export interface ModelPreferences {
  costPriority?: number;
  hints?: ModelHint[];
  intelligencePriority?: number;
  speedPriority?: number;
}
export interface OpenLinkParams {
  url: string;
}
export interface OpenLinkRequest {
  method: "ui/open-link";
  params: OpenLinkParams;
}
export interface OpenLinkResult {
  isError?: boolean;
}
export interface PingParams {
  [key: string]: never;
}
export interface PingRequest {
  method: "ping";
  params?: PingParams;
}
export interface ProgressNotification {
  method: "notifications/progress";
  params: ProgressParams;
}
export interface ProgressParams {
  progress: number;
  progressToken: RequestID;
  message?: string;
  total?: number;
  _meta?: { [key: string]: unknown };
}
export interface Prompt {
  name: string;
  arguments?: PromptArgument[];
  description?: string;
  icons?: Icon[];
  title?: string;
  _meta?: { [key: string]: unknown };
}
export interface PromptArgument {
  name: string;
  description?: string;
  required?: boolean;
  title?: string;
}
export interface PromptListChangedNotification {
  method: "notifications/prompts/list_changed";
  params?: PromptListChangedParams;
}
export interface PromptListChangedParams {
  [key: string]: never;
}
export interface ReadResourceParams {
  uri: string;
  _meta?: { [key: string]: unknown };
}
export interface ReadResourceRequest {
  method: "resources/read";
  params: ReadResourceParams;
}
export interface ReadResourceResult {
  contents: ResourceContents[];
  _meta?: { [key: string]: unknown };
}
export interface RequestDisplayModeParams {
  mode: DisplayMode;
}
export interface RequestDisplayModeRequest {
  method: "ui/request-display-mode";
  params: RequestDisplayModeParams;
}
export interface RequestDisplayModeResult {
  mode: DisplayMode;
}
export type RequestID = string | number;
export interface RequestTeardownNotification {
  method: "ui/notifications/request-teardown";
  params?: RequestTeardownParams;
}
export interface RequestTeardownParams {
  [key: string]: never;
}
export interface Resource {
  name: string;
  uri: string;
  annotations?: Annotations;
  description?: string;
  icons?: Icon[];
  mimeType?: string;
  size?: number;
  title?: string;
  _meta?: { [key: string]: unknown };
}
export interface ResourceCSP {
  baseUriDomains?: string[];
  connectDomains?: string[];
  frameDomains?: string[];
  resourceDomains?: string[];
}
export type ResourceContents = TextResourceContents | BlobResourceContents;
export interface ResourceLink {
  type: "resource_link";
  name: string;
  uri: string;
  annotations?: Annotations;
  description?: string;
  icons?: Icon[];
  mimeType?: string;
  size?: number;
  title?: string;
  _meta?: { [key: string]: unknown };
}
export interface ResourceListChangedNotification {
  method: "notifications/resources/list_changed";
  params?: ResourceListChangedParams;
}
export interface ResourceListChangedParams {
  [key: string]: never;
}
export interface ResourceMeta {
  availableDisplayModes?: DisplayMode[];
  csp?: ResourceCSP;
  domain?: string;
  permissions?: ResourcePermissions;
  preferredDisplayMode?: DisplayMode;
  prefersBorder?: boolean;
}
export interface ResourcePermissions {
  camera?: { [key: string]: never };
  clipboardWrite?: { [key: string]: never };
  geolocation?: { [key: string]: never };
  microphone?: { [key: string]: never };
}
export interface ResourceTeardownParams {
  [key: string]: never;
}
export interface ResourceTeardownRequest {
  method: "ui/resource-teardown";
  params: ResourceTeardownParams;
}
export interface ResourceTeardownResult {
  [key: string]: unknown;
}
export interface ResourceTemplate {
  name: string;
  uriTemplate: string;
  annotations?: Annotations;
  description?: string;
  icons?: Icon[];
  mimeType?: string;
  title?: string;
  _meta?: { [key: string]: unknown };
}
export type Role = "user" | "assistant";
export type SamplingBlock = TextContent | ImageContent | AudioContent | ToolUseContent | ToolResultContent;
export type SamplingContent =
  | TextContent
  | ImageContent
  | AudioContent
  | ToolUseContent
  | ToolResultContent
  | SamplingContentList;
export type SamplingContentList = SamplingBlock[];
export interface SamplingMessage {
  content: SamplingContent;
  role: Role;
  _meta?: { [key: string]: unknown };
}
export interface SandboxProxyReadyNotification {
  method: "ui/notifications/sandbox-proxy-ready";
  params: SandboxProxyReadyParams;
}
export interface SandboxProxyReadyParams {
  [key: string]: never;
}
export interface SandboxResourceReadyNotification {
  method: "ui/notifications/sandbox-resource-ready";
  params: SandboxResourceReadyParams;
}
export interface SandboxResourceReadyParams {
  html: string;
  csp?: ResourceCSP;
  permissions?: ResourcePermissions;
  sandbox?: string;
}
export interface SetViewStateParams {
  state: { [key: string]: unknown } | null;
}
export interface SetViewStateRequest {
  method: "ui/set-view-state";
  params: SetViewStateParams;
}
export interface SetViewStateResult {
  [key: string]: unknown;
}
export interface SizeChangedNotification {
  method: "ui/notifications/size-changed";
  params: SizeChangedParams;
}
export interface SizeChangedParams {
  height?: number;
  width?: number;
}
export type StyleVariableKey =
  | "--color-background-primary"
  | "--color-background-secondary"
  | "--color-background-tertiary"
  | "--color-background-inverse"
  | "--color-background-ghost"
  | "--color-background-info"
  | "--color-background-danger"
  | "--color-background-success"
  | "--color-background-warning"
  | "--color-background-disabled"
  | "--color-text-primary"
  | "--color-text-secondary"
  | "--color-text-tertiary"
  | "--color-text-inverse"
  | "--color-text-ghost"
  | "--color-text-info"
  | "--color-text-danger"
  | "--color-text-success"
  | "--color-text-warning"
  | "--color-text-disabled"
  | "--color-border-primary"
  | "--color-border-secondary"
  | "--color-border-tertiary"
  | "--color-border-inverse"
  | "--color-border-ghost"
  | "--color-border-info"
  | "--color-border-danger"
  | "--color-border-success"
  | "--color-border-warning"
  | "--color-border-disabled"
  | "--color-ring-primary"
  | "--color-ring-secondary"
  | "--color-ring-inverse"
  | "--color-ring-info"
  | "--color-ring-danger"
  | "--color-ring-success"
  | "--color-ring-warning"
  | "--font-sans"
  | "--font-mono"
  | "--font-weight-normal"
  | "--font-weight-medium"
  | "--font-weight-semibold"
  | "--font-weight-bold"
  | "--font-text-xs-size"
  | "--font-text-sm-size"
  | "--font-text-md-size"
  | "--font-text-lg-size"
  | "--font-heading-xs-size"
  | "--font-heading-sm-size"
  | "--font-heading-md-size"
  | "--font-heading-lg-size"
  | "--font-heading-xl-size"
  | "--font-heading-2xl-size"
  | "--font-heading-3xl-size"
  | "--font-text-xs-line-height"
  | "--font-text-sm-line-height"
  | "--font-text-md-line-height"
  | "--font-text-lg-line-height"
  | "--font-heading-xs-line-height"
  | "--font-heading-sm-line-height"
  | "--font-heading-md-line-height"
  | "--font-heading-lg-line-height"
  | "--font-heading-xl-line-height"
  | "--font-heading-2xl-line-height"
  | "--font-heading-3xl-line-height"
  | "--border-radius-xs"
  | "--border-radius-sm"
  | "--border-radius-md"
  | "--border-radius-lg"
  | "--border-radius-xl"
  | "--border-radius-full"
  | "--border-width-regular"
  | "--shadow-hairline"
  | "--shadow-sm"
  | "--shadow-md"
  | "--shadow-lg";
export type Styles = { [key in StyleVariableKey]?: string };
export interface SupportedContentBlockModalities {
  audio?: { [key: string]: never };
  image?: { [key: string]: never };
  resource?: { [key: string]: never };
  resourceLink?: { [key: string]: never };
  structuredContent?: { [key: string]: never };
  text?: { [key: string]: never };
}
export interface TextContent {
  type: "text";
  text: string;
  annotations?: Annotations;
  _meta?: { [key: string]: unknown };
}
export interface TextResourceContents {
  text: string;
  uri: string;
  mimeType?: string;
  _meta?: { [key: string]: unknown };
}
export type Theme = "light" | "dark";
export interface ThreadEntrypoint {
  type: "thread";
}
export interface Tool {
  inputSchema: ToolInputSchema;
  name: string;
  annotations?: ToolAnnotations;
  description?: string;
  execution?: ToolExecution;
  icons?: Icon[];
  outputSchema?: ToolOutputSchema;
  title?: string;
  _meta?: { [key: string]: unknown };
}
export interface ToolAnnotations {
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
  readOnlyHint?: boolean;
  title?: string;
}
export interface ToolCancelledNotification {
  method: "ui/notifications/tool-cancelled";
  params: ToolCancelledParams;
}
export interface ToolCancelledParams {
  reason?: string;
}
export interface ToolChoice {
  mode?: ToolChoiceMode;
}
export type ToolChoiceMode = "auto" | "required" | "none";
export interface ToolExecution {
  taskSupport?: ToolExecutionTaskSupport;
}
export type ToolExecutionTaskSupport = "required" | "optional" | "forbidden";
export interface ToolInputNotification {
  method: "ui/notifications/tool-input";
  params: ToolInputParams;
}
export interface ToolInputParams {
  arguments?: { [key: string]: unknown };
}
export interface ToolInputPartialNotification {
  method: "ui/notifications/tool-input-partial";
  params: ToolInputPartialParams;
}
export interface ToolInputPartialParams {
  arguments?: { [key: string]: unknown };
}
export interface ToolInputSchema {
  type: "object";
  properties?: { [key: string]: unknown };
  required?: string[];
  [key: string]: unknown;
}
export interface ToolListChangedNotification {
  method: "notifications/tools/list_changed";
  params?: ToolListChangedParams;
}
export interface ToolListChangedParams {
  [key: string]: never;
}
export interface ToolMeta {
  csp?: never;
  entrypoints?: Entrypoint[];
  permissions?: never;
  resourceUri?: string;
  visibility?: ToolVisibility[];
}
export interface ToolOutputSchema {
  $schema?: string;
  [key: string]: unknown;
}
export interface ToolResultContent {
  type: "tool_result";
  content?: ContentBlock[];
  toolUseId: string;
  isError?: boolean;
  structuredContent?: unknown;
  _meta?: { [key: string]: unknown };
}
export interface ToolResultNotification {
  method: "ui/notifications/tool-result";
  params: ToolResultParams;
}
export type ToolResultParams = CallToolResult;
export interface ToolUseContent {
  type: "tool_use";
  id: string;
  input: { [key: string]: unknown };
  name: string;
  _meta?: { [key: string]: unknown };
}
export type ToolVisibility = "model" | "app";
export interface UpdateModelContextParams {
  content?: ContentBlock[];
  structuredContent?: { [key: string]: unknown };
}
export interface UpdateModelContextRequest {
  method: "ui/update-model-context";
  params: UpdateModelContextParams;
}
