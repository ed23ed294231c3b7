// What the caller of a mount gives it, and what it hears back.

import type { Fault, Finding, ListedTool, Profile, Sender, Setup } from "../common/api.js";
import type { Connection } from "../common/connection.js";
import type { Mode } from "../common/features.js";
import type { CallToolResult } from "../common/types.js";
import type { CallState } from "../diagnosis/calls.js";
import type { Theme } from "./profile.js";
import type { ViewRequest } from "./requests.js";

/** The call that a view is opened for. `args` is JSON text, so that its numbers reach the server exactly. */
export type Opening =
  | { kind: "call"; args: string }
  /** A `stale` result is from before a restart, so the tool's schema says nothing about it. */
  | { kind: "replay"; args: string; result: CallToolResult; stale?: boolean }
  | { kind: "none" };

export interface MountOptions {
  connection: Connection;
  setup: Setup;
  tool: ListedTool;
  profile: Profile;
  opening: Opening;
  theme: Theme;
  /** The caller lays it out, at the profile's width or another. The iframe fills it, but sets its height if inline. */
  container: HTMLElement;
  /** The preferred mode, which is granted if the view declares the mode and the profile has it. */
  mode: Mode;
  /** Drops what comes before the handshake, and hides the view until it has sent a size. */
  strict: boolean;
  /** Drops the structured content and `_meta` of results, whatever the profile does. */
  strip: boolean;
  /** Keeps the result back until `release`. */
  hold: boolean;
  /** Streams the input first. */
  partial: boolean;
  /** The caller has a deadline of its own, so the opening call is waited for until `giveUp`. */
  callerHasDeadline?: boolean;
  /** The caller keeps this from one mount to the next. */
  viewState: { value?: unknown };
  listener: MountListener;
}

export interface MountListener {
  frame(from: Sender, frame: unknown, faults: Promise<Fault[]>, note?: string): void;
  /** Gives all that hold now, so one may be taken back. */
  findings(all: Finding[]): void;
  /** The mount's status has changed. */
  changed(): void;
  asked(request: ViewRequest): void;
  /** Gives the text of the answer, or rejects to decline. */
  sample(params: unknown, signal: AbortSignal): Promise<string>;
}

export interface Status {
  phase: "preparing" | "failed" | "hidden" | "shown" | "closing" | "closed";
  call: CallState;
  mode: Mode;
  /** The modes that can be granted. */
  modes: Mode[];
  /** The view offers tools of its own. */
  hasTools: boolean;
}
