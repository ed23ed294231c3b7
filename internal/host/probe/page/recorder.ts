import * as wire from "../../browser/common/names.js";
import type { Entry, Facts, Report } from "./api.js";
import { call, mount, textOf } from "./calls.js";
import type { Peer } from "./peer.js";
import { showReport, showStatus } from "./report.js";

const known = (facts: Facts): Facts =>
  Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));

const parse = (text: string): Report | undefined => {
  try {
    const report = JSON.parse(text);
    return report.lines && report;
  } catch {
    return undefined;
  }
};

/** For a host that does not pass the view's calls on, so that the server cannot put the facts into words. */
const bareReport = (facts: Facts, refusal: string): Report => ({
  lines: Object.entries(known(facts)).map(([fact, value]) => ({ fact, text: `${fact}: ${value}`, differs: false })),
  unknown: [],
  refusal,
});

/** Sends what this mount knows to the server, and shows what the file then holds. */
export class Recorder {
  readonly learnt: Facts = {};
  closing = false;
  readonly #peer: Peer;
  #first: Pick<Entry, "host" | "version" | "automatic"> | undefined;

  constructor(peer: Peer) {
    this.#peer = peer;
  }

  /** What was learnt before this goes with it. */
  begin(peerInfo: unknown, automatic: Facts): Promise<void> {
    const { [wire.PEER_NAME]: host = "", [wire.PEER_VERSION]: version = "" } = Object(peerInfo);
    this.#first = { host: `${host}`, version: `${version}`, automatic };
    return this.learn({});
  }

  async learn(facts: Facts, advice = ""): Promise<void> {
    Object.assign(this.learnt, known(facts));
    if (!this.#first) return;
    const entry = { ...this.#first, learnt: this.learnt, closing: this.closing };
    const answer = await call(this.#peer, { step: "record", mount, ...entry }).answer;
    const text = textOf(answer);
    const report =
      parse(text) ?? bareReport({ ...entry.automatic, ...this.learnt }, `${answer.error?.message ?? text}`);
    const { lines, unknown, refusal } = report;
    showReport(report);
    if (refusal !== undefined) showStatus("failed", `Not recorded: ${refusal}`);
    else showStatus("recorded", `Recorded ${lines.length} of ${lines.length + unknown.length} facts. ${advice}`);
  }
}
