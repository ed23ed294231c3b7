import type { Event, Failure, Routes } from "./api.js";
import { parseKeepingDigits } from "./digits.js";

type Answer = { id: number; result?: unknown; error?: Failure };

export type Listeners = { [E in keyof Event]?: (data: Required<Event>[E]) => void } & { closed?: () => void };

const CLOSED: Failure = { code: -32603, message: "synapsegen is no longer running.", gone: true };

/** The page's line to package host. It is one socket, since a browser allows a site only six requests at once. */
export class Connection {
  readonly #socket = new WebSocket(`ws://${location.host}/socket`);
  readonly #opened = new Promise((resolve) => this.#socket.addEventListener("open", resolve));
  readonly #pending = new Map<number, { resolve(result: unknown): void; reject(failure: unknown): void }>();
  readonly #listeners = new Set<Listeners>();
  #lastId = 0;

  constructor() {
    this.#socket.onmessage = ({ data }) => this.#receive(parseKeepingDigits(data) as Answer | Event);
    this.#socket.onclose = () => {
      for (const { reject } of this.#pending.values()) reject(CLOSED);
      for (const { closed } of this.#listeners) closed?.();
    };
  }

  /** Returns a function that stops listening. */
  listen(listeners: Listeners): () => void {
    this.#listeners.add(listeners);
    return () => this.#listeners.delete(listeners);
  }

  /** Rejects with a `Failure`. Aborting cancels the request at the server too. */
  ask<R extends keyof Routes>(route: R, query: Routes[R]["query"], signal?: AbortSignal): Promise<Routes[R]["answer"]> {
    const id = ++this.#lastId;
    const answered = new AbortController();
    return new Promise<Routes[R]["answer"]>((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#socket.readyState > WebSocket.OPEN) throw CLOSED;
      this.#pending.set(id, { resolve, reject });
      const cancel = (): void => {
        this.#send({ cancel: id });
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel, { signal: answered.signal });
      this.#send({ id, route, query });
    }).finally(() => {
      answered.abort();
      this.#pending.delete(id);
    });
  }

  async #send(message: object): Promise<void> {
    await this.#opened;
    this.#socket.send(JSON.stringify(message));
  }

  #receive(message: Answer | Event): void {
    if (!("id" in message)) {
      for (const listeners of this.#listeners) {
        if (message.state) listeners.state?.(message.state);
        if (message.notification) listeners.notification?.(message.notification);
        if (message.rebundled) listeners.rebundled?.(message.rebundled);
      }
    } else if (message.error) this.#pending.get(message.id)?.reject(message.error);
    else this.#pending.get(message.id)?.resolve(message.result);
  }
}
