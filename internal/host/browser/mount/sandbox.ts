import type { Prepared, Profile } from "../common/api.js";
import {
  type FromInspector,
  type Question,
  type Questions,
  type Report,
  unwrap,
  wrap,
} from "../common/inspector-api.js";

/** The outer iframe, which holds the proxy, which holds the view. */
export class Sandbox {
  readonly element = document.createElement("iframe");
  /** Hears what the inspector sees. */
  onReport: (report: Report) => void = () => {};
  readonly #origin: string;
  readonly #lifetime = new AbortController();
  readonly #asked = new Map<number, { resolve(answer: unknown): void; reject(error: Error): void }>();
  #lastId = 0;
  #inspectorStarted = (): void => {};
  readonly #started = new Promise<void>((resolve) => {
    this.#inspectorStarted = resolve;
  });
  /** Why no question can be answered any more. */
  #gone: Error | undefined;

  /** `onFrame` gets the proxy's and the view's frames, and never the inspector's. */
  constructor(view: Prepared, profile: Profile, onFrame: (data: unknown) => void) {
    this.#origin = new URL(view.url).origin;
    // The proxy needs its origin, and the view can have no right that the proxy lacks.
    this.element.sandbox.add("allow-scripts", "allow-same-origin", ...profile.sandbox);
    Object.assign(this.element, { allow: view.allow, src: view.url });
    const onMessage = ({ source, origin, data }: MessageEvent): void => {
      if (source !== this.element.contentWindow || origin !== this.#origin) return;
      const message = unwrap<FromInspector>(data);
      if (message) this.#onInspectorMessage(message);
      else onFrame(data);
    };
    addEventListener("message", onMessage, { signal: this.#lifetime.signal });
  }

  post(frame: unknown): void {
    this.element.contentWindow?.postMessage(frame, this.#origin);
  }

  /**
   * Asks the inspector. The question and its answer queue behind the frames that were sent before them.
   * It rejects if the view is closed or replaced, and waits for as long as the view is busy.
   */
  ask<Q extends Question>(question: Q): Promise<Questions[Q["kind"]][1]> {
    const id = ++this.#lastId;
    return new Promise<Questions[Q["kind"]][1]>((resolve, reject) => {
      if (this.#gone) throw this.#gone;
      this.#asked.set(id, { resolve, reject });
      this.#started.then(() => this.post(wrap({ id, question })));
    }).finally(() => this.#asked.delete(id));
  }

  close(): void {
    this.#lifetime.abort();
    this.element.remove();
    this.#rejectQuestions("The view is closed.");
  }

  #onInspectorMessage(message: FromInspector): void {
    if (message.kind === "answer") {
      const asked = this.#asked.get(message.id);
      if (message.error === undefined) asked?.resolve(message.answer);
      else asked?.reject(Error(message.error));
      return;
    }
    this.onReport(message);
    if (message.kind === "started") this.#inspectorStarted();
    if (message.kind === "replaced") this.#rejectQuestions("The view has navigated away.");
  }

  #rejectQuestions(why: string): void {
    this.#gone = Error(why);
    for (const { reject } of this.#asked.values()) reject(this.#gone);
  }
}
