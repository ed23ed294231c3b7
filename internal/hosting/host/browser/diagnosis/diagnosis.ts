import type { Fault, Feature, Finding, ListedTool, Prepared, Profile, Sender, Setup } from "../common/api.js";
import type { Connection } from "../common/connection.js";
import type { Look, Report } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import { frameText } from "../common/text.js";
import type { Sandbox } from "../mount/sandbox.js";
import { type CallState, Calls } from "./calls.js";
import { raise, type Suspect } from "./findings.js";
import { PageTroubles } from "./page.js";
import { Progress } from "./protocol.js";
import { Heights, Lasting, LONGEST, PATIENCE, QUIET, RESTLESS, ROUND_MS } from "./rounds.js";

export type { CallState };

export interface DiagnosisOptions {
  connection: Connection;
  setup: Setup;
  view: Prepared;
  sandbox: Sandbox;
  tool: ListedTool;
  profile: Profile;
  patient: boolean;
  onChange(findings: Finding[]): void;
}

/** The pause between rounds once the view has settled. */
const IDLE_MS = 500;
/** A view that does not answer the inspector for this long is stuck. */
const FROZEN_MS = 20_000;
/** When the caller has run out of time, this long is enough. */
const STALLED_MS = 2000;
const MOST_NOTED = 30;

const jsonFaults = (frame: unknown): Fault[] => {
  try {
    JSON.stringify(frame);
    return [];
  } catch {
    return [{ path: "", text: "holds a BigInt or a cycle, which JSON cannot carry", warning: false }];
  }
};

/** Works out every finding about a mounted view. */
export class Diagnosis {
  readonly #options: DiagnosisOptions;
  readonly #page: PageTroubles;
  readonly #calls: Calls;
  readonly #progress: Progress;
  readonly #blank = new Lasting(PATIENCE);
  readonly #overflow = new Lasting(RESTLESS);
  readonly #heights = new Heights();
  /** Findings that nothing takes back. */
  readonly #noted = new Map<string, Suspect>();
  readonly #waiting: (() => void)[] = [];
  #look: Look | undefined;
  #lookedAt = performance.now();
  #frozen = false;
  #closed = false;
  #published = "[]";
  /** Questions to package host whose answers may be findings. */
  #asking = 0;
  /** Rounds since anything happened, since the view last had to wait, and since `settled` was called. */
  #quiet = 0;
  #free = 0;
  #rounds = 0;
  #wake = (): void => {};

  constructor(options: DiagnosisOptions) {
    this.#options = options;
    this.#page = new PageTroubles(options.view.url, options.profile);
    this.#calls = new Calls(options.tool.name, options.profile, options.patient);
    this.#progress = new Progress(this.#calls);
    options.sandbox.onReport = (report) => this.#hear(report);
    this.#watch();
  }

  /** Is told of every frame, both ways, and validates it. */
  async frame(from: Sender, frame: unknown, dropped = false): Promise<Fault[]> {
    const { connection, view } = this.#options;
    this.#progress.hear(from, frame, dropped);
    this.#stir();
    const asked = connection.ask("validate", { view: view.id, from, frame: frameText(frame) });
    const faults = (await this.#awaiting(asked)) ?? [];
    if (from === "host") return faults;

    const all = [...jsonFaults(frame), ...faults];
    const { method } = Object(frame);
    const name = typeof method === "string" ? method : "A message";
    const errors = all
      .filter(({ warning, early }) => !warning && !early)
      .map(({ path, text }) => (path ? `${path}: ${text}` : text));
    if (errors.length) this.#note({ cause: "frame-invalid", values: { name, faults: errors.join("; ") } });
    // An early size does no harm if another follows, and is named as the cause if none does.
    else if (faults.some(({ early }) => early) || (dropped && method !== wire.SIZE_CHANGED)) {
      this.#note({
        cause: "frame-early",
        values: { name, initialize: wire.INITIALIZE, initialized: wire.INITIALIZED },
      });
    }
    return all;
  }

  /** Follows the opening call. "done" comes with the result as the server gave it. */
  call(state: CallState): void {
    this.#calls.opening = state;
    this.#free = 0;
    this.#stir();
    this.#publish();
  }

  /** The view used something that the profile lacks. */
  used(feature: Feature | "display-mode"): void {
    this.#note({ cause: `lacks-${feature}` });
  }

  /** Resolves when nothing more is expected, with the findings final. */
  settled(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.#free = this.#rounds = 0;
    this.#stir();
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      if (this.#frozen) this.#release();
    });
  }

  /** Names what `settled` is still waiting for after `seconds`. */
  giveUp(seconds: number): void {
    const unanswered = performance.now() - this.#lookedAt;
    this.#frozen ||= unanswered > Math.min(STALLED_MS, (seconds * 1000) / 2);
    const late = this.#calls.giveUp(seconds);
    if (this.#frozen || late) this.#publish();
    else this.#note({ cause: "view-unsettled", values: { seconds } });
  }

  close(): void {
    this.#closed = true;
    this.#release();
  }

  async #hear(report: Report): Promise<void> {
    if (report.kind === "thrown" && report.at && !report.at.file) {
      const { connection, view } = this.#options;
      const { line, column } = report.at;
      const located = await this.#awaiting(connection.ask("locate", { view: view.id, line, column }));
      report.at = { ...report.at, ...located };
    }
    // The next round publishes it, by when the other reports of the same fault are usually in.
    if (this.#page.add(report)) this.#stir();
  }

  /** Gives undefined if the command is gone, which the page says elsewhere. */
  async #awaiting<T>(answer: Promise<T>): Promise<T | undefined> {
    this.#asking++;
    const value = await answer.catch(() => undefined);
    this.#asking--;
    return value;
  }

  #note(suspect: Suspect): void {
    if (this.#noted.size < MOST_NOTED) this.#noted.set(JSON.stringify(suspect), suspect);
    this.#publish();
  }

  #stir(): void {
    this.#quiet = 0;
    this.#wake();
  }

  #release(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  // The pauses are timed here and not in the inspector, since a hidden frame's timers are slowed down.
  async #watch(): Promise<void> {
    while (!this.#closed) {
      await new Promise((resolve) => setTimeout(resolve, ROUND_MS));
      this.#judge(await this.#takeLook());
      this.#publish();
      if (!this.#isSettled && this.#rounds < LONGEST) continue;
      this.#release();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, IDLE_MS);
      });
    }
  }

  async #takeLook(): Promise<Look | undefined> {
    const timer = setTimeout(() => {
      this.#frozen = true;
      this.#publish();
      this.#release();
    }, FROZEN_MS);
    const look = await this.#options.sandbox.ask({ kind: "look" }).catch(() => undefined);
    clearTimeout(timer);
    this.#frozen = false;
    return look;
  }

  #judge(look: Look | undefined): void {
    const changed = look?.changes !== this.#look?.changes || look?.width !== this.#look?.width;
    this.#look = look;
    this.#lookedAt = performance.now();
    this.#calls.endRound();
    if (!this.#options.patient || this.#calls.opening.phase !== "pending") this.#rounds++;
    // A slow script may yet do all that is missing.
    const loading = look?.loaded === false && this.#rounds < LONGEST - PATIENCE - 1;
    const symptom = look && !loading ? this.#whyBlank(look) : undefined;
    this.#blank.see(symptom);
    this.#overflow.see(look?.overflow && { cause: "overflow", values: { ...look.overflow, frame: look.width } });
    if (look) this.#heights.see(this.#progress.height, look, this.#options.profile.heightLimit);

    // A frame that has just been shown has no layout yet.
    const appearing = look?.width === 0 && !this.#progress.missing && this.#rounds < PATIENCE;
    const waiting = loading || appearing || this.#blank.undecided || (this.#calls.awaited && !this.#page.replaced);
    this.#quiet = changed || waiting ? 0 : this.#quiet + 1;
    if (!waiting) this.#free++;
    else if (this.#free >= RESTLESS - QUIET) this.#free = RESTLESS - QUIET;
  }

  get #isSettled(): boolean {
    if (this.#asking || this.#overflow.undecided || (this.#look && this.#heights.undecided)) return false;
    return this.#quiet >= QUIET || this.#free >= RESTLESS;
  }

  /** The symptom, unless its cause is known. */
  #whyBlank({ loaded, painted, width }: Look): Suspect | undefined {
    const { missing, height = 0, delivered } = this.#progress;
    const { opening, wentWell } = this.#calls;
    if (this.#page.broken) return undefined;
    if (missing && !loaded) return { cause: "load-unfinished" };
    // A view may send its first size only when it has something to show.
    if (missing) return missing.cause === "size-none" && !wentWell ? undefined : missing;
    if (!width) return undefined;
    if (painted) return height > 1 ? undefined : { cause: "size-zero", values: { height } };
    if (opening.phase !== "done" || !delivered || !wentWell || this.#page.deprived) return undefined;
    const stripped = wire.STRUCTURED in Object(opening.result) && !(wire.STRUCTURED in delivered);
    return { cause: stripped ? "empty-stripped" : "empty-view", values: { structured: wire.STRUCTURED } };
  }

  #publish(): void {
    if (this.#closed) return;
    const { setup, tool, profile, onChange } = this.#options;
    const stuck = { cause: this.#progress.served ? "script-frozen" : "load-sandbox" };
    const suspects = [
      ...this.#page.suspects,
      ...this.#calls.suspects,
      ...this.#noted.values(),
      this.#frozen ? stuck : this.#blank.confirmed,
      this.#heights.confirmed,
      this.#overflow.confirmed,
    ].filter((suspect) => suspect !== undefined);
    const raised = suspects.map((suspect) => raise(setup.causes, suspect, tool.name, profile.name));
    const findings = [...new Map(raised.map((finding) => [finding.text, finding])).values()];
    const text = JSON.stringify(findings);
    if (text === this.#published) return;
    this.#published = text;
    onChange(findings);
  }
}
