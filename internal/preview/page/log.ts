import { byId, element } from "./dom.js";
import { ask, type Sender } from "./server.js";

/** The page shows this many frames. The download has them all. */
const SHOWN = 500;

/** The frames of one view, each checked as `synapsegen validate` would. */
export class Log {
  readonly #view: string;
  readonly #lines: string[] = [];
  readonly #methods = new Map<string, string>();
  #checks: Promise<unknown> = Promise.resolve();
  #faults = 0;

  constructor(view: string) {
    this.#view = view;
    byId("log").replaceChildren();
    byId("download").onclick = () => this.#download();
  }

  add(from: Sender, frame: unknown, note?: string): void {
    this.#lines.push(JSON.stringify({ from, frame }));
    const summary = element("summary", "", element("b", "", `${from} →`), this.#title(from, frame));
    const row = element(
      "li",
      from,
      element("details", "", summary, element("pre", "", JSON.stringify(frame, null, 2))),
    );
    if (note) row.append(element("p", "note", note));
    const list = byId("log");
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
    list.append(row);
    if (list.children.length > SHOWN) list.firstElementChild?.remove();
    if (following) list.scrollTop = list.scrollHeight;

    // The validator pairs results with requests, so it must see frames in order.
    this.#checks = this.#checks.then(async () => {
      const faults = await ask("check", { view: this.#view, from, frame }).catch(() => undefined);
      if (!faults) row.append(element("p", "note", "Not checked."));
      for (const { path, text, warning } of faults ?? []) {
        row.append(element("p", warning ? "note" : "fault", path ? `${path}: ${text}` : text));
        if (!warning) this.#faults++;
      }
      if (row.isConnected)
        byId("tally").textContent =
          `${this.#lines.length}, ${this.#faults || "no"} ${this.#faults === 1 ? "finding" : "findings"}`;
    });
  }

  #title(from: Sender, frame: unknown): string {
    const { id, method, error } = Object(frame);
    if (typeof method === "string") {
      this.#methods.set(from + JSON.stringify(id), method);
      return method;
    }
    const asked = this.#methods.get((from === "host" ? "view" : "host") + JSON.stringify(id));
    return id === undefined ? "not JSON-RPC" : `${error ? "error" : "result"} of ${asked ?? JSON.stringify(id)}`;
  }

  #download(): void {
    const link = element("a", "");
    link.href = URL.createObjectURL(new Blob([`${this.#lines.join("\n")}\n`], { type: "application/jsonl" }));
    link.download = "transcript.jsonl";
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
