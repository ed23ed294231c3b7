import type { ListedTool, Setup } from "../../browser/common/api.js";
import type { Connection } from "../../browser/common/connection.js";
import type { CallToolResult } from "../../browser/common/types.js";
import { Mount } from "../../browser/mount/mount.js";
import type { Opening } from "../../browser/mount/options.js";
import { type Control, Controls } from "./controls.js";
import { byId, element, enable } from "./dom.js";
import { excerpt } from "./excerpt.js";
import { Log } from "./log.js";
import { dropPending, setStandingIn, showFindings } from "./problems.js";
import { answerByHand } from "./sampling.js";
import { showStandIn } from "./stand-in.js";
import { showViewRequest, showViewState } from "./view-requests.js";
import { showViewTools } from "./view-tools.js";

/** A call that this page made. */
export interface Call {
  tool: ListedTool;
  args: string;
  result?: CallToolResult;
  /** The server has restarted since it gave the result. */
  stale?: boolean;
}

const STATUS: Record<Mount["status"]["phase"], string> = {
  preparing: "Reading the view…",
  failed: "The view was not mounted.",
  hidden: "Hidden until the view has shaken hands and sent a size.",
  shown: "",
  closing: "",
  closed: "The view was torn down.",
};

const CALL: Record<Mount["status"]["call"]["phase"], string> = {
  none: "",
  pending: "calling…",
  held: "result held",
  cancelled: "cancelled",
  failed: "call failed",
  done: "",
};

export const showNotice = (text: string): void => {
  byId("notice").textContent = text;
};

/** The one view on show, and the last call, which it belongs to. */
export class Stage {
  last: Call | undefined;
  readonly #connection: Connection;
  readonly #setup: Setup;
  readonly #controls: Controls;
  readonly #viewStates = new Map<string, { value?: unknown }>();
  #mount: Mount | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  /** Counts what was asked for, so that only the latest request is mounted. */
  #latestRequest = 0;
  /** A call was asked for, and waits for the last view to go. */
  #callDue = false;
  #dismissed = false;

  constructor(connection: Connection, setup: Setup) {
    this.#connection = connection;
    this.#setup = setup;
    this.#controls = new Controls(setup, (control) => this.#adjust(control));
    byId("cancel").onclick = () => {
      showNotice("");
      this.#mount?.cancel();
    };
    byId("teardown").onclick = () => {
      this.#dismissed = true;
      this.tearDown();
    };
    byId("remount").onclick = () => this.remount("Remounted");
    byId("forget").onclick = () => {
      if (this.last) this.#viewStates.delete(this.last.tool.name);
      this.remount("Remounted with no view state");
    };
  }

  /** There is a view, and the author has not torn it down. */
  get inUse(): boolean {
    return !!this.last && !this.#dismissed;
  }

  call(tool: ListedTool, args: string, notice = ""): void {
    this.last = { tool, args };
    this.#callDue = true;
    showNotice(notice);
    this.#replace(this.last);
  }

  /** Loads the view again and calls nothing. The notice begins with `why`. */
  remount(why: string): void {
    if (!this.last || this.#callDue) return;
    const age = this.last.stale ? ", from before the restart" : "";
    const outcome = this.last.result ? `It gets the last result${age}` : "The last call gave no result to show";
    showNotice(`${why}. ${outcome}; the tool was not called again.`);
    this.#replace(this.last);
  }

  /** Also drops a mount that is still waiting for its turn. */
  tearDown(): Promise<unknown> {
    this.#latestRequest++;
    showNotice("");
    this.#callDue = false;
    byId("stage").ariaBusy = null;
    return this.#close();
  }

  #close(): Promise<unknown> {
    this.#closing = Promise.allSettled([this.#closing, this.#mount?.tearDown()]);
    return this.#closing;
  }

  async #replace(call: Call): Promise<void> {
    const request = ++this.#latestRequest;
    this.#dismissed = false;
    byId("stage").ariaBusy = "true";
    await this.#close();
    if (request !== this.#latestRequest) return;
    const { args, result, stale = false } = call;
    const replay: Opening = result ? { kind: "replay", args, result, stale } : { kind: "none" };
    const opening: Opening = this.#callDue ? { kind: "call", args } : replay;
    this.#callDue = false;
    this.#open(call, opening);
    byId("stage").ariaBusy = null;
  }

  #open(call: Call, opening: Opening): void {
    const { tool } = call;
    const viewState = this.#viewStates.get(tool.name) ?? {};
    this.#viewStates.set(tool.name, viewState);
    showViewState(viewState.value);
    setStandingIn(!tool.view);
    showFindings("view", []);
    byId("asked").replaceChildren();
    byId("stage").setAttribute("data-mode", "inline");
    const log = new Log(this.#connection);
    // A mount may still report after the next has begun, or before its constructor has returned.
    let mount: Mount | undefined;
    const isCurrent = (): boolean => !mount || mount === this.#mount;
    mount = new Mount({
      ...this.#controls.settings,
      connection: this.#connection,
      setup: this.#setup,
      container: byId("container"),
      tool,
      opening,
      viewState,
      listener: {
        frame: (...frame) => log.add(...frame),
        findings: (all) => isCurrent() && showFindings("view", all),
        changed: () => mount && isCurrent() && this.#show(mount, call),
        asked: (asked) => isCurrent() && showViewRequest(asked),
        sample: answerByHand,
      },
    });
    this.#mount = mount;
    showViewTools(mount);
    this.#show(mount, call);
  }

  #show({ status }: Mount, call: Call): void {
    if ("result" in status.call) call.result = status.call.result;
    const alive = !["failed", "closing", "closed"].includes(status.phase);
    if (status.phase === "closed") dropPending();
    const { name } = call.tool;
    const view = call.tool.view || "no view";
    showStandIn(call.tool, call.result);
    const about = CALL[status.call.phase] || (call.stale ? "result from before the restart" : view);
    byId("showing").replaceChildren(element("code", "", name), element("span", "", about));
    byId("showing").title = view;
    const reason = status.phase === "failed" && status.call.phase === "failed" ? status.call.failure.message : "";
    byId("status").textContent = `${STATUS[status.phase]} ${excerpt(reason)}`.trim();
    byId("stage").setAttribute("data-mode", status.phase === "closed" ? "inline" : status.mode);
    byId("view-tools").hidden = !(alive && status.hasTools);
    enable("remount", true);
    enable("teardown", alive);
    enable("cancel", alive && ["pending", "held"].includes(status.call.phase));
    this.#controls.showMode(status.mode, status.modes);
  }

  #adjust(control: Control): void {
    const { theme, mode, hold, profile } = this.#controls.settings;
    switch (control) {
      case "width":
        break; // The mount watches its container.
      case "theme":
        this.#mount?.setTheme(theme);
        break;
      case "mode":
        this.#mount?.setMode(mode);
        break;
      case "hold":
        if (!hold) this.#mount?.release();
        break;
      default:
        if (this.inUse) this.remount(control === "host" ? `Remounted in the host "${profile.name}"` : "Remounted");
    }
  }
}
