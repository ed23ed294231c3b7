import type { Mode } from "../common/features.js";
import type { Question } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import type { CallToolResult, Tool } from "../common/types.js";
import { toFinding } from "../diagnosis/findings.js";
import { failureOf } from "./channel.js";
import type { MountOptions, Status } from "./options.js";
import type { Theme } from "./profile.js";
import { listAt } from "./requests.js";
import { RunningView } from "./running-view.js";

/** One view, from reading its resource to tearing it down. */
export class Mount {
  readonly status: Status = {
    phase: "preparing",
    call: { phase: "none" },
    mode: "inline",
    modes: ["inline"],
    hasTools: false,
  };
  readonly #options: MountOptions;
  readonly #preparing = new AbortController();
  readonly #prepared: Promise<void>;
  #view: RunningView | undefined;
  #closed: Promise<void> | undefined;

  constructor(options: MountOptions) {
    this.#options = { ...options };
    this.#prepared = this.#prepare();
  }

  setTheme(theme: Theme): void {
    this.#options.theme = theme;
    this.#view?.setTheme(theme);
  }

  setMode(mode: Mode): void {
    this.#options.mode = mode;
    this.#view?.setMode(mode);
  }

  /** Lets a held result through. */
  release(): void {
    this.#options.hold = false;
    this.#view?.call.release();
  }

  cancel(): void {
    this.#view?.call.cancel("Cancelled in the preview");
  }

  async listViewTools(): Promise<Tool[]> {
    const tools: unknown[] = [];
    const cursors = new Set<unknown>();
    let cursor: unknown;
    do {
      cursors.add(cursor);
      const page = await this.#request(wire.LIST_TOOLS, cursor ? { [wire.CURSOR]: cursor } : {});
      tools.push(...listAt(page, wire.LISTED_TOOLS));
      cursor = Object(page)[wire.NEXT_CURSOR];
    } while (cursor && !cursors.has(cursor));
    return tools as Tool[];
  }

  /** `args` is JSON text. */
  async callViewTool(name: string, args: string): Promise<CallToolResult> {
    const params = { [wire.TOOL_NAME]: name, [wire.TOOL_ARGUMENTS]: JSON.parse(args) };
    return (await this.#request(wire.CALL_TOOL, params)) as CallToolResult;
  }

  /** Resolves when nothing more is expected, and the findings are final. */
  async settled(): Promise<void> {
    await this.#prepared;
    await this.#view?.diagnosis.settled();
  }

  /** For a caller that has waited `seconds` for `settled` in vain. It adds a finding that says what for. */
  giveUp(seconds: number): void {
    const { setup, tool, profile, listener } = this.#options;
    if (this.#view) this.#view.diagnosis.giveUp(seconds);
    else
      listener.findings([
        toFinding(setup.causes, { cause: "view-unread", values: { seconds } }, tool.name, profile.name),
      ]);
  }

  /** Asks the inspector in the view. */
  async ask(question: Question): Promise<unknown> {
    await this.#prepared;
    if (!this.#view) throw Error("No view is mounted.");
    return this.#view.sandbox.ask(question);
  }

  tearDown(): Promise<void> {
    this.#closed ??= this.#close();
    return this.#closed;
  }

  async #close(): Promise<void> {
    this.#preparing.abort();
    this.#set({ phase: "closing" });
    await this.#view?.close();
    this.#set({ phase: "closed" });
  }

  async #prepare(): Promise<void> {
    const { connection, tool, profile, listener } = this.#options;
    const { signal } = this.#preparing;
    const prepared = await connection
      .ask("prepare", { tool: tool.name, profile: profile.name }, signal)
      .catch(failureOf);
    if (signal.aborted) return;
    if ("code" in prepared) return this.#set({ phase: "failed", call: { phase: "failed", failure: prepared } });
    const { view, findings } = prepared;
    listener.findings(findings);
    if (!view) return this.#set({ phase: "failed" });
    this.#view = new RunningView(this.#options, view, findings, {
      status: (change) => this.#set(signal.aborted ? { ...change, phase: this.status.phase } : change),
      findings: (found) => listener.findings([...findings, ...found]),
    });
    this.#view.start();
  }

  #request(method: string, params: object): Promise<unknown> {
    return this.#view?.channel.request(method, params) ?? Promise.reject(failureOf("No view is mounted."));
  }

  #set(change: Partial<Status>): void {
    if (Object.entries(change).every(([key, value]) => this.status[key as keyof Status] === value)) return;
    Object.assign(this.status, change);
    this.#options.listener.changed();
  }
}
