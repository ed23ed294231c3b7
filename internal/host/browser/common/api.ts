// Code generated from the routes in internal/host/api.go. DO NOT EDIT.

import type * as spec from "./types.js";

export type Cause =
  | "action-faulty"
  | "action-refused"
  | "action-tool-hidden"
  | "action-tool-missing"
  | "allow-unmatched"
  | "blocked-dialog"
  | "blocked-download"
  | "blocked-form"
  | "blocked-popup"
  | "blocked-storage"
  | "blocked-third-party"
  | "build-before"
  | "build-generate"
  | "build-project-file"
  | "build-tools"
  | "build-types"
  | "call-meta-dropped"
  | "client-not-built-in"
  | "client-other-spec"
  | "context-erased"
  | "csp-differs"
  | "csp-entry"
  | "csp-entry-ignored"
  | "csp-eval"
  | "csp-eval-likely"
  | "csp-eval-shown"
  | "csp-forbidden"
  | "csp-invalid"
  | "csp-misspelled"
  | "csp-no-scheme"
  | "csp-own"
  | "csp-relative"
  | "csp-undeclared"
  | "csp-unknown"
  | "definition-invalid"
  | "domain-not-hashed"
  | "domain-of-other-url"
  | "drawing-failed"
  | "echo-loop"
  | "empty-stripped"
  | "empty-view"
  | "entrypoint-without-view"
  | "flat-key-differs"
  | "flat-key-only"
  | "frame-early"
  | "frame-invalid"
  | "handshake-none"
  | "handshake-openai"
  | "handshake-refused"
  | "handshake-unfinished"
  | "ignored-loading"
  | "ignored-stripped"
  | "ignored-unchanged"
  | "input-box-full"
  | "lacks-base-uri"
  | "lacks-display-mode"
  | "lacks-download"
  | "lacks-frames"
  | "lacks-listings"
  | "lacks-logging"
  | "lacks-message"
  | "lacks-model-context"
  | "lacks-resources"
  | "lacks-sampling"
  | "lacks-teardown-request"
  | "lacks-uncaught"
  | "lacks-view-state"
  | "link-not-web"
  | "list-outdated"
  | "load-bare"
  | "load-cors"
  | "load-media"
  | "load-relative"
  | "load-remote"
  | "load-sandbox"
  | "load-unfinished"
  | "meta-forbidden"
  | "meta-invalid"
  | "meta-misplaced"
  | "meta-misspelled"
  | "meta-unknown"
  | "mime-listed"
  | "mime-wrong"
  | "mode-not-offered"
  | "mode-undeclared"
  | "navigated-form"
  | "navigated-fragment"
  | "navigated-link"
  | "navigated-reload"
  | "navigated-script"
  | "navigated-write"
  | "no-doctype"
  | "not-html"
  | "not-utf8"
  | "output-schema-dialect"
  | "output-schema-invalid"
  | "output-schema-not-object"
  | "output-schema-pattern"
  | "output-schema-unresolved"
  | "overflow"
  | "page-edited"
  | "page-lost"
  | "page-maybe-older"
  | "page-older"
  | "page-sources-broken"
  | "page-too-large"
  | "permission-withheld"
  | "property-not-object"
  | "resource-bad-blob"
  | "resource-empty"
  | "resource-other-uri"
  | "resource-silent"
  | "resource-unreadable"
  | "resource-withheld"
  | "resource-without-contents"
  | "result-invalid"
  | "result-too-large"
  | "result-without-content"
  | "rule-broken"
  | "rule-likely-broken"
  | "saved-tools-stale"
  | "script-frozen"
  | "script-muted"
  | "script-no-client"
  | "script-openai"
  | "script-threw"
  | "server-hung"
  | "server-silent"
  | "server-stopped"
  | "server-without-views"
  | "session-expired"
  | "size-early"
  | "size-loop"
  | "size-none"
  | "size-outgrown"
  | "size-zero"
  | "structured-mismatch"
  | "structured-missing"
  | "structured-not-object"
  | "structured-null"
  | "structured-omitted"
  | "structured-too-new"
  | "structured-zero"
  | "tool-failed"
  | "tool-gone"
  | "tool-hung"
  | "tool-own-failed"
  | "tool-past-first-page"
  | "tool-refused"
  | "tool-session-lost"
  | "tool-slow"
  | "tool-throttled"
  | "tool-unauthorized"
  | "tool-unavailable"
  | "tool-unfinished"
  | "tool-without-view"
  | "undeclared-hidden"
  | "undeclared-refused"
  | "unreadable-all"
  | "unreadable-faint"
  | "unreadable-result"
  | "uri-scheme"
  | "value-broken"
  | "value-stripped"
  | "view-refused"
  | "view-unread"
  | "view-unsettled"
  | "visible-to-nobody";

export interface Event {
  notification?: {
    method: string;
    params?: unknown;
  };
  rebundled?: { [key: string]: never };
  state?: ServerState;
}

export interface Explanation {
  assumed: string[];
  bases: {
    date: string;
    differences: string[];
    measured: boolean;
    source: string;
  }[];
  product: string;
  refused: string[];
}

export interface Failure {
  code: number;
  message: string;
  data?: unknown;
  finding?: Cause;
  gone?: boolean;
}

export interface Fault {
  path: string;
  text: string;
  warning: boolean;
  early?: boolean;
}

export interface Finding {
  cause: Cause;
  host: string;
  id: string;
  remedy: string;
  severity: "error" | "warning" | "allowed";
  text: string;
  title: string;
  tool: string;
}

export interface ListedTool {
  definition: spec.Tool;
  addCommand: string;
  description: string;
  forModel: boolean;
  forUser: boolean;
  forView: boolean;
  name: string;
  readOnly: boolean;
  schemaText: string;
  view: string;
}

export interface Prepared {
  meta: spec.ResourceMeta | null;
  allow: string;
  html: string;
  id: string;
  unseenTools: string[];
  url: string;
}

export interface Profile {
  advertises: ("message" | "modelContext" | "download" | "sampling" | "viewState" | "logging" | "readResources")[];
  allPages: boolean;
  baseUri: boolean;
  blobWorkers: boolean;
  bodyPadding: number;
  callMeta: boolean;
  cancelsCalls: boolean;
  contextChanges: boolean;
  date: string;
  declaresExtension: boolean;
  domainSuffix: string;
  download: boolean;
  earlyPushes: boolean;
  echoes: boolean;
  eval: boolean;
  explanation: Explanation;
  fixedHeight: boolean;
  flexibleWidth: boolean;
  forms: boolean;
  frames: boolean;
  grants: ("camera" | "microphone" | "geolocation" | "clipboard-write")[];
  heightLimit: number;
  links: "any" | "web";
  listings: boolean;
  logging: boolean;
  message: "sends" | "fills" | "none";
  minHeight: number;
  modelContext: boolean;
  modes: ("inline" | "fullscreen" | "pip")[];
  name: string;
  pageLimit: number;
  partialInput: boolean;
  pointerLock: boolean;
  popups: boolean;
  progress: boolean;
  readResources: boolean;
  resultLimit: number;
  resultMeta: boolean;
  sameOrigin: boolean;
  sampling: boolean;
  sandbox: string[];
  sandboxDownloads: boolean;
  serverErrors: boolean;
  source: string;
  sparse: boolean;
  structuredContent: boolean;
  styleVariables: "colors" | "references" | "none";
  teardown: boolean;
  teardownRequest: boolean;
  toolCancelled: boolean;
  toolInfo: boolean;
  viewState: boolean;
  width: number;
}

export interface Routes {
  drawing: {
    answer: RoutesDrawingAnswerItem[];
    query: {
      report: string;
      view: string;
    };
  };
  forward: {
    answer: unknown;
    query: {
      from: Sender;
      method: string;
      params: string;
    };
  };
  judge: {
    answer: RoutesDrawingAnswerItem[];
    query: {
      result: string;
      tool: string;
    };
  };
  locate: {
    answer: {
      file: string;
      line: number;
    };
    query: {
      column: number;
      line: number;
      view: string;
    };
  };
  mask: {
    answer: string;
    query: {
      log: string;
    };
  };
  prepare: {
    answer: {
      findings: Finding[];
      view: Prepared | null;
    };
    query: {
      profile: string;
      tool: string;
    };
  };
  restart: {
    answer: { [key: string]: never };
    query: { [key: string]: never };
  };
  setup: {
    answer: Setup;
    query: { [key: string]: never };
  };
  signIn: {
    answer: string;
    query: { [key: string]: never };
  };
  validate: {
    answer: Fault[];
    query: {
      frame: string;
      from: Sender;
      view: string;
    };
  };
}

export type RoutesDrawingAnswerItem = {
  cause: Cause;
  values: { [key: string]: string };
};

export type Sender = "host" | "view";

export interface ServerState {
  server: spec.Implementation | null;
  buildError: string;
  buildFindings: Finding[];
  error: string;
  findings: Finding[];
  phase: "starting" | "ready" | "down";
  run: number;
  signIn: boolean;
  signInError: string;
  silent: boolean;
  startedBy: "launch" | "user" | "watch" | "session";
  tools: ListedTool[];
}

export interface Setup {
  allow: string[];
  causes: { [key: string]: Finding };
  profile: string;
  profiles: Profile[];
}
