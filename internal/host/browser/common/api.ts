// What the page and package host say to each other. api.go is the other end.

import type { Implementation, ResourceMeta, Tool } from "./types.js";

export type Sender = "host" | "view";

/** A row of the table of findings. Its text and remedy hold `{placeholders}`. */
export interface Cause {
  id: string;
  severity: "error" | "warning";
  title: string;
  text: string;
  remedy: string;
}

/** A cause, with its placeholders filled in. */
export interface Finding extends Cause {
  tool: string;
  host: string;
}

/** Something that a view may use and a host may lack. Each has the cause `lacks-FEATURE`. */
export type Feature =
  | "message"
  | "model-context"
  | "download"
  | "resources"
  | "listings"
  | "sampling"
  | "view-state"
  | "logging"
  | "teardown-request"
  | "frames"
  | "base-uri";

export type Mode = "inline" | "fullscreen" | "pip";

/** The facts that a handshake can announce. */
export type Advertised =
  "message" | "modelContext" | "download" | "sampling" | "viewState" | "logging" | "readResources";

/**
 * How one host behaves. The table in profile/facts.go explains each fact. These are our own words, so no
 * rename in the spec touches a profile. A limit of 0 is no limit.
 */
export interface Profile {
  name: string;
  source: string;
  date: string;
  /** The tokens of the view's sandbox attribute, which follow from the facts. */
  sandbox: string[];
  explanation: Explanation;

  // The container
  width: number;
  flexibleWidth: boolean;
  heightLimit: number;
  fixedHeight: boolean;
  minHeight: number;
  bodyPadding: number;
  modes: Mode[];

  // The handshake
  advertises: Advertised[];
  sparse: boolean;
  toolInfo: boolean;
  contextChanges: boolean;
  styleVariables: "colors" | "references" | "none";
  earlyPushes: boolean;
  partialInput: boolean;
  declaresExtension: boolean;

  // The sandbox
  sameOrigin: boolean;
  forms: boolean;
  popups: boolean;
  sandboxDownloads: boolean;
  pointerLock: boolean;
  eval: boolean;
  blobWorkers: boolean;
  frames: boolean;
  baseUri: boolean;
  grants: string[];

  // The requests
  readResources: boolean;
  listings: boolean;
  logging: boolean;
  message: "sends" | "fills" | "none";
  modelContext: boolean;
  download: boolean;
  sampling: boolean;
  viewState: boolean;
  links: "any" | "web";
  teardownRequest: boolean;

  // The calls
  callMeta: boolean;
  progress: boolean;
  serverErrors: boolean;
  cancelsCalls: boolean;
  toolCancelled: boolean;
  teardown: boolean;
  structuredContent: boolean;
  resultMeta: boolean;
  echoes: boolean;
  resultLimit: number;
  pageLimit: number;
  domainSuffix: string;
  allPages: boolean;
}

/** How a host differs from the spec, in plain words, and how we know. */
export interface Explanation {
  /** With its version. Empty if the profile names none. */
  product: string;
  /** The measurement and each report, with the differences that rest on it. Only a report has a source. */
  bases: { measured: boolean; source: string; date: string; differences: string[] }[];
  /** The unknown facts that are played as the spec has them. */
  assumed: string[];
  /** The unknown features that are refused, as they are not advertised. */
  refused: string[];
}

export interface Setup {
  profiles: Profile[];
  /** The name of the profile to start with. */
  profile: string;
  causes: Record<string, Cause>;
}

export interface ListedTool {
  name: string;
  description: string;
  /** The input schema as JSON text, in which every number is exact. */
  schemaText: string;
  /** The URI of its view, or empty. */
  view: string;
  /** If the host shows a stand-in for its missing view: the line for a shell that gives it that view. */
  addCommand: string;
  forModel: boolean;
  forView: boolean;
  /** It has an entrypoint. */
  forUser: boolean;
  readOnly: boolean;
  definition: Tool;
}

export interface ServerState {
  phase: "starting" | "ready" | "down";
  /** Why it is down. */
  error: string;
  /** Counts the starts. */
  run: number;
  /** What caused the latest start. */
  startedBy: "launch" | "user" | "watch" | "session";
  server: Implementation | null;
  tools: ListedTool[];
  /** What is wrong with the list of tools, such as that none has a view. */
  findings: Finding[];
  /** Why a watched page does not bundle, or empty. */
  buildError: string;
  /** Faults of a watched project that leave its pages usable, such as type errors. */
  buildFindings: Finding[];
  /** The server has asked for a token, which signing in can give. */
  signIn: boolean;
  /** Why the latest sign-in failed, or empty. */
  signInError: string;
}

/** A view that is ready for its sandbox. */
export interface Prepared {
  id: string;
  /** Of the sandbox proxy. */
  url: string;
  html: string;
  meta: ResourceMeta | null;
  /** The iframe's attribute. */
  allow: string;
  /** The tools that this host never learns of, since it reads only the first page of their list. */
  unseenTools: string[];
}

export interface Fault {
  path: string;
  text: string;
  warning: boolean;
  /** The fault is that the handshake had not ended. */
  early?: boolean;
}

/** What each route takes, and what it gives. */
export interface Routes {
  setup: [object, Setup];
  /** Answers at once. The outcome arrives as `state` events. */
  restart: [object, null];
  /** Gives the address at which the user signs in. The browser comes back to the page from there. */
  signIn: [object, string];
  /** Reads a tool's view and checks its declaration. The view is null if no host would show it. */
  prepare: [{ tool: string; profile: string }, { view: Prepared | null; findings: Finding[] }];
  /**
   * Sends a request to the server, and gives its result or its error unchanged. `params` is JSON text, so
   * that numbers stay exact. The host stands for the model and the user. Visibility is enforced.
   */
  forward: [{ from: Sender; method: string; params: string }, unknown];
  /** Checks a view's frames, given as JSON text, in the order in which they are asked. */
  validate: [{ view: string; from: Sender; frame: string }, Fault[]];
  /** Gives the causes for which the official clients would refuse a tool's result, given as JSON text. */
  judge: [{ tool: string; result: string }, { cause: string; values: Record<string, string> }[]];
  /** Masks the secrets in JSON Lines, before they are saved. */
  mask: [{ log: string }, string];
  /** Turns a position in the HTML as served into the author's. The file is empty for the page itself. */
  locate: [{ view: string; line: number; column: number }, { file: string; line: number }];
}

export interface Events {
  /** Sent on connecting, and with each change. */
  state: ServerState;
  /** A notification of the server, unchanged. */
  notification: { method: string; params?: unknown };
  /** A watched page was bundled again, so preparing its view gives new HTML. */
  rebundled: null;
}

/** How a route fails. */
export interface Failure {
  code: number;
  message: string;
  data?: unknown;
  /** Set if the request failed because the server, or the command itself, is gone. */
  gone?: "server" | "command";
  /** The cause in the table of findings, if the request failed on its way and not in its handler. */
  finding?: string;
}
