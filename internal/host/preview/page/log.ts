import type { Fault, Sender } from "../../browser/common/api.js";
import type { Connection } from "../../browser/common/connection.js";
import { frameText } from "../../browser/common/frame-text.js";
import { byId, element, enable, save } from "./dom.js";
import { excerpt, indented } from "./excerpt.js";

/** The page shows this many ordinary frames, and every one that has a remark. The download has them all. */
const SHOWN = 500;
const TITLE_LIMIT = 200;

/** The frames of one mount. A new log takes the page over from the last. */
export class Log {
  readonly #list = Object.assign(element("ol", ""), { id: "log" });
  readonly #lines: string[] = [];
  readonly #methods = new Map<string, string>();
  readonly #ordinary: HTMLElement[] = [];
  #faults = 0;
  #checked = 0;
  #height = 0;
  #scrollDue = false;

  constructor(connection: Connection) {
    byId("log").replaceWith(this.#list);
    byId("tally").textContent = "";
    enable("download", false);
    byId("download").onclick = async () =>
      save("transcript.jsonl", [await connection.ask("mask", { log: this.#lines.join("") })]);
  }

  add(from: Sender, frame: unknown, faults: Promise<Fault[]>, note?: string): void {
    const json = frameText(frame);
    this.#lines.push(`{"from":"${from}","frame":${json}}\n`);
    const title = excerpt(this.#title(from, frame), TITLE_LIMIT);
    const details = element("details", "", element("summary", "", element("b", "", `${from} →`), title));
    details.addEventListener("toggle", () => details.append(element("pre", "", indented(json))), { once: true });
    const row = element("li", from, details);
    if (note) row.append(element("p", "note", note));
    this.#list.append(row);
    this.#scrollToNewest();
    if (this.#list.isConnected) enable("download", true);
    faults.then(
      (found) => this.#showFaults(row, found),
      () => this.#showFaults(row, [{ path: "", text: "Not checked.", warning: true }]),
    );
  }

  #showFaults(row: HTMLElement, faults: Fault[]): void {
    for (const { path, text, warning } of faults) {
      row.append(element("p", warning ? "note" : "fault", excerpt(path ? `${path}: ${text}` : text)));
      if (!warning) this.#faults++;
    }
    if (row.children.length === 1) this.#ordinary.push(row);
    if (this.#ordinary.length > SHOWN) this.#ordinary.shift()?.remove();
    this.#checked++;
    this.#scrollToNewest();
    if (!this.#list.isConnected) return;
    byId("tally").textContent =
      `${this.#checked}, ${this.#faults || "no"} ${this.#faults === 1 ? "finding" : "findings"}`;
  }

  /** Scrolls to the newest frame, unless the reader has scrolled away. It measures once for a burst. */
  #scrollToNewest(): void {
    if (this.#scrollDue) return;
    this.#scrollDue = true;
    requestAnimationFrame(() => {
      const list = this.#list;
      if (this.#height - list.scrollTop - list.clientHeight < 60) list.scrollTop = list.scrollHeight;
      this.#height = list.scrollHeight;
      this.#scrollDue = false;
    });
  }

  #title(from: Sender, frame: unknown): string {
    const { id, method, error } = Object(frame);
    const key = id === undefined ? "" : frameText(id);
    if (typeof method === "string") {
      this.#methods.set(from + key, method);
      return method;
    }
    const asked = this.#methods.get((from === "host" ? "view" : "host") + key);
    return key ? `${error ? "error" : "result"} of ${asked ?? key}` : "not JSON-RPC";
  }
}
