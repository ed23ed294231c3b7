import type { Fault, Finding, ListedTool, Prepared, Profile, Sender, Setup } from "../common/api.js";
import type { Connection } from "../common/connection.js";
import type { Feature } from "../common/features.js";
import { frameText } from "../common/frame-text.js";
import type { Report, Sight, Snapshot } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import { ignoredResult, type Outcome, shownEvalRefusal, unreadable } from "./appearance.js";
import { BrokenValues } from "./broken-values.js";
import { type CallState, Calls } from "./calls.js";
import { type Detected, toFinding } from "./findings.js";
import { blameOpenAI, onePerCause } from "./one-cause.js";
import { PageFaults } from "./page-faults.js";
import { Progress } from "./progress.js";
import {
  ANIMATION_ROUNDS,
  GRACE_ROUNDS,
  HeightLoop,
  MAX_ROUNDS,
  PersistentSymptom,
  QUIET_ROUNDS,
  ROUND_MS,
} from "./rounds.js";

/** The line to the inspector in the view. */
interface Inspector {
  onReport(report: Report): void;
  ask(question: { kind: "snapshot" }): Promise<Snapshot>;
  ask(question: { kind: "sight" }): Promise<Sight>;
}

export interface DiagnosisOptions {
  connection: Connection;
  setup: Setup;
  view: Prepared;
  inspector: Inspector;
  tool: ListedTool;
  profile: Profile;
  callerHasDeadline: boolean;
  /** The findings about the declarations, which may explain what the view then does. */
  declared: Finding[];
  onChange(findings: Finding[]): void;
}

/** The pause between rounds once the view has settled. */
const IDLE_MS = 500;
/** A view that does not answer the inspector for this long is stuck. */
const FROZEN_MS = 20_000;
/** When the caller has run out of time, this long is enough. */
const STALLED_MS = 2000;
/** Each cause has its own count, so that warnings cannot crowd out an error. */
const MAX_PER_CAUSE = 30;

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
  readonly #page: PageFaults;
  readonly #calls: Calls;
  readonly #progress: Progress;
  readonly #blank = new PersistentSymptom(GRACE_ROUNDS);
  readonly #looksWrong = new PersistentSymptom(GRACE_ROUNDS);
  readonly #overflow = new PersistentSymptom(ANIMATION_ROUNDS);
  readonly #brokenValues = new BrokenValues();
  readonly #heightLoop = new HeightLoop();
  /** Findings that no later round takes back. */
  readonly #permanent = new Map<string, Detected>();
  readonly #onSettled: (() => void)[] = [];
  #snapshot: Snapshot | undefined;
  #snapshotAt = performance.now();
  #frozen = false;
  #closed = false;
  #published = "[]";
  /** Questions to package host whose answers may be findings. */
  #pendingQuestions = 0;
  /** Rounds since anything happened, since the view last had to wait, and since `settled` was called. */
  #quietRounds = 0;
  #roundsWithoutWait = 0;
  #rounds = 0;
  #endIdlePause = (): void => {};

  constructor(options: DiagnosisOptions) {
    this.#options = options;
    this.#page = new PageFaults(options.view.url, options.profile);
    this.#calls = new Calls(options.tool.name, options.profile, options.callerHasDeadline);
    this.#progress = new Progress(this.#calls);
    options.inspector.onReport = (report) => this.#onReport(report);
    this.#runRounds();
  }

  /** Is told of every frame, both ways, and validates it. */
  async frame(from: Sender, frame: unknown, dropped = false): Promise<Fault[]> {
    const { connection, view } = this.#options;
    this.#progress.onFrame(from, frame, dropped);
    this.#noteActivity();
    const { method } = Object(frame);
    const json = frameText(frame);
    if (from === "host" && method !== wire.RESOURCE_READY) this.#brokenValues.sent(json);
    const asked = connection.ask("validate", { view: view.id, from, frame: json });
    const faults = (await this.#countAsPending(asked)) ?? [];
    // A push that is early on purpose is nothing for the view's author to mend.
    if (from === "host") return faults.filter(({ early }) => !(early && this.#options.profile.earlyPushes));

    const all = [...jsonFaults(frame), ...faults];
    const name = typeof method === "string" ? method : "A message";
    const errors = all
      .filter(({ warning, early }) => !warning && !early)
      .map(({ path, text }) => (path ? `${path}: ${text}` : text));
    if (errors.length) this.#addPermanent({ cause: "frame-invalid", values: { name, faults: errors.join("; ") } });
    // An early size does no harm if another follows, and is named as the cause if none does.
    else if (faults.some(({ early }) => early) || (dropped && method !== wire.SIZE_CHANGED)) {
      this.#addPermanent({
        cause: "frame-early",
        values: { name, initialize: wire.INITIALIZE, initialized: wire.INITIALIZED },
      });
    }
    return all;
  }

  /** Follows the opening call. "done" comes with the result as the server gave it. */
  call(state: CallState): void {
    this.#calls.opening = state;
    if (state.phase === "done" && !state.stale) this.judgeResult(this.#options.tool.name, state.result);
    this.#roundsWithoutWait = 0;
    this.#noteActivity();
    this.#publish();
  }

  /** Is told of each result as the server gave it, before a profile strips or cuts it. */
  async judgeResult(tool: string, result: unknown): Promise<void> {
    await this.#addVerdict(this.#options.connection.ask("judge", { tool, result: frameText(result) }));
  }

  /** The view used something that the profile lacks. */
  used(feature: Feature | "display-mode"): void {
    this.#addPermanent({ cause: `lacks-${feature}` });
  }

  /** The host did less for the view than it asked. */
  shortfall(found: Detected): void {
    this.#addPermanent(found);
  }

  /** The view has made up for a shortfall. */
  madeUpFor(found: Detected): void {
    if (this.#permanent.delete(JSON.stringify(found))) this.#publish();
  }

  /** The view asked for a display mode that the host has, and that it has not declared. */
  askedUndeclaredMode(values: Record<"asked" | "granted" | "key" | "place", string>): void {
    this.#addPermanent({ cause: "mode-undeclared", values });
  }

  /** Resolves when nothing more is expected, with the findings final. */
  settled(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.#roundsWithoutWait = this.#rounds = 0;
    this.#noteActivity();
    return new Promise((resolve) => {
      this.#onSettled.push(resolve);
      if (this.#frozen) this.#resolveSettled();
    });
  }

  /** Names what `settled` is still waiting for after `seconds`. */
  giveUp(seconds: number): void {
    const unanswered = performance.now() - this.#snapshotAt;
    this.#frozen ||= unanswered > Math.min(STALLED_MS, (seconds * 1000) / 2);
    const late = this.#calls.giveUp(seconds);
    if (this.#frozen || late) this.#publish();
    else this.#addPermanent({ cause: "view-unsettled", values: { seconds } });
  }

  close(): void {
    this.#closed = true;
    this.#resolveSettled();
  }

  async #onReport(report: Report): Promise<void> {
    const { connection, view } = this.#options;
    if (report.kind === "drawn") {
      if (this.#calls.onlyStale) return;
      return this.#addVerdict(connection.ask("drawing", { view: view.id, report: report.report }));
    }
    if (report.kind === "thrown" && report.at && !report.at.file) {
      const { line, column } = report.at;
      const located = await this.#countAsPending(connection.ask("locate", { view: view.id, line, column }));
      report.at = { ...report.at, ...located };
    }
    // The next round publishes it, by when the other reports of the same fault are usually in.
    if (this.#page.add(report)) this.#noteActivity();
  }

  /** Gives undefined if the command is gone, which the page says elsewhere. */
  async #countAsPending<T>(answer: Promise<T>): Promise<T | undefined> {
    this.#pendingQuestions++;
    const value = await answer.catch(() => undefined);
    this.#pendingQuestions--;
    return value;
  }

  async #addVerdict(asked: Promise<Detected[]>): Promise<void> {
    for (const found of (await this.#countAsPending(asked)) ?? []) this.#addPermanent(found);
  }

  #addPermanent(found: Detected): void {
    const alike = [...this.#permanent.values()].filter(({ cause }) => cause === found.cause);
    if (alike.length < MAX_PER_CAUSE) this.#permanent.set(JSON.stringify(found), found);
    this.#publish();
  }

  #noteActivity(): void {
    this.#quietRounds = 0;
    this.#endIdlePause();
  }

  #resolveSettled(): void {
    for (const resolve of this.#onSettled.splice(0)) resolve();
  }

  // The pauses are timed here and not in the inspector, since a hidden frame's timers are slowed down.
  async #runRounds(): Promise<void> {
    while (!this.#closed) {
      await new Promise((resolve) => setTimeout(resolve, ROUND_MS));
      this.#endRound(...(await this.#inspect()));
      this.#publish();
      if (!this.#isSettled && this.#rounds < MAX_ROUNDS) continue;
      this.#resolveSettled();
      await new Promise<void>((resolve) => {
        this.#endIdlePause = resolve;
        setTimeout(resolve, IDLE_MS);
      });
    }
  }

  async #inspect(): Promise<[Snapshot | undefined, Sight | undefined]> {
    const timer = setTimeout(() => {
      this.#frozen = true;
      this.#publish();
      this.#resolveSettled();
    }, FROZEN_MS);
    const { inspector } = this.#options;
    const answers = await Promise.all([
      inspector.ask({ kind: "snapshot" }).catch(() => undefined),
      this.#needsSight ? inspector.ask({ kind: "sight" }).catch(() => undefined) : undefined,
    ]);
    clearTimeout(timer);
    this.#frozen = false;
    return answers;
  }

  /** The view may settle in this round, or has looked wrong in the last. */
  get #needsSight(): boolean {
    const mayEnd = this.#quietRounds >= QUIET_ROUNDS - 1 || this.#roundsWithoutWait >= ANIMATION_ROUNDS - 1;
    return mayEnd || this.#looksWrong.undecided || !!this.#looksWrong.confirmed;
  }

  #endRound(snapshot: Snapshot | undefined, sight: Sight | undefined): void {
    const changed = snapshot?.changes !== this.#snapshot?.changes || snapshot?.width !== this.#snapshot?.width;
    this.#snapshot = snapshot;
    this.#snapshotAt = performance.now();
    this.#calls.endRound();
    if (!this.#options.callerHasDeadline || this.#calls.opening.phase !== "pending") this.#rounds++;
    // A slow script may yet do all that is missing.
    const loading = snapshot?.loaded === false && this.#rounds < MAX_ROUNDS - GRACE_ROUNDS - 1;
    const symptom = snapshot && !loading ? this.#whyBlank(snapshot) : undefined;
    this.#blank.observe(symptom);
    const shown = snapshot?.painted && snapshot.width && !loading && !symptom && !this.#progress.missing;
    this.#looksWrong.observe(shown && sight ? this.#whyWrong(snapshot, sight) : undefined);
    this.#overflow.observe(
      snapshot?.overflow && { cause: "overflow", values: { ...snapshot.overflow, frame: snapshot.width } },
    );
    if (snapshot) this.#heightLoop.observe(this.#progress.height, snapshot, this.#options.profile);

    // A frame that has just been shown has no layout yet.
    const appearing = snapshot?.width === 0 && !this.#progress.missing && this.#rounds < GRACE_ROUNDS;
    const undecided = this.#blank.undecided || this.#looksWrong.undecided;
    const waiting =
      loading || appearing || undecided || snapshot?.fetching || (this.#calls.awaited && !this.#page.replaced);
    this.#quietRounds = changed || waiting ? 0 : this.#quietRounds + 1;
    if (!waiting) this.#roundsWithoutWait++;
    else if (this.#roundsWithoutWait >= ANIMATION_ROUNDS - QUIET_ROUNDS)
      this.#roundsWithoutWait = ANIMATION_ROUNDS - QUIET_ROUNDS;
  }

  get #isSettled(): boolean {
    if (this.#pendingQuestions || this.#overflow.undecided || (this.#snapshot && this.#heightLoop.undecided))
      return false;
    return this.#quietRounds >= QUIET_ROUNDS || this.#roundsWithoutWait >= ANIMATION_ROUNDS;
  }

  /** The symptom, unless its cause is known. */
  #whyBlank({ loaded, painted, width }: Snapshot): Detected | undefined {
    const { missing, height = 0 } = this.#progress;
    const { wentWell } = this.#calls;
    if (this.#page.broken) return undefined;
    if (missing && !loaded) return { cause: "load-unfinished" };
    // A view may send its first size only when it has something to show.
    if (missing) return missing.cause === "size-none" && !wentWell ? undefined : missing;
    if (!width) return undefined;
    if (painted) return height > 1 ? undefined : { cause: "size-zero", values: { height } };
    return this.#emptyView;
  }

  /** What is wrong with a view that paints something, unless its cause is known. */
  #whyWrong(snapshot: Snapshot, sight: Sight): Detected | undefined {
    if (this.#page.broken) return undefined;
    if (sight.onlyDecoration) return this.#emptyView;
    const outcome = this.#outcome;
    return (
      (this.#page.triedEval ? shownEvalRefusal(sight, outcome) : undefined) ??
      (outcome && this.#brokenValues.shown(sight, outcome)) ??
      (this.#page.missingResource ? undefined : unreadable(sight, outcome)) ??
      (outcome && !this.#permanent.size ? ignoredResult(sight, outcome) : undefined) ??
      (sight.changed.sinceResult ? this.#progress.outgrown(snapshot, this.#options.profile) : undefined)
    );
  }

  /** It is undefined until the view has all that it needs to show its result. */
  get #outcome(): Outcome | undefined {
    const { delivered, hadInput } = this.#progress;
    const { opening, wentWell, hasAnswers } = this.#calls;
    if (opening.phase !== "done" || !delivered || !wentWell || this.#page.missingResource) return undefined;
    const stripped = wire.STRUCTURED in Object(opening.result) && !(wire.STRUCTURED in delivered);
    return { result: Object(opening.result), stripped, hadOtherData: hadInput || hasAnswers };
  }

  get #emptyView(): Detected | undefined {
    const outcome = this.#outcome;
    return (
      outcome && { cause: outcome.stripped ? "empty-stripped" : "empty-view", values: { structured: wire.STRUCTURED } }
    );
  }

  #publish(): void {
    if (this.#closed) return;
    const { setup, view, tool, profile, onChange } = this.#options;
    const stuck: Detected = { cause: this.#progress.served ? "script-frozen" : "load-sandbox" };
    const withLog = (symptom?: Detected) => symptom && { ...symptom, logged: this.#snapshot?.logged ?? [] };
    const detected = [
      ...this.#page.detected,
      ...this.#calls.detected,
      ...this.#permanent.values(),
      this.#frozen ? stuck : withLog(this.#blank.confirmed),
      withLog(this.#looksWrong.confirmed),
      this.#heightLoop.confirmed,
      this.#overflow.confirmed,
    ].filter((found) => found !== undefined);
    const all = onePerCause(detected, this.#options.declared).map((found) =>
      toFinding(setup.causes, blameOpenAI(found, view.html), tool.name, profile.name),
    );
    const findings = [...new Map(all.map((finding) => [finding.text, finding])).values()];
    const text = JSON.stringify(findings);
    if (text === this.#published) return;
    this.#published = text;
    onChange(findings);
  }
}
