import type { Failure, Sender } from "../common/api.js";
import * as wire from "../common/names.js";

export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
const INTERNAL = -32603;

/** Anything that was thrown, as JSON-RPC reports it. */
export const failureOf = (error: unknown): Failure => {
  const { code, message = error, data, gone, finding } = Object(error);
  return {
    code: Number.isInteger(code) ? code : INTERNAL,
    message: `${message}`,
    ...(data !== undefined && { data }),
    ...(gone && { gone }),
    ...(finding && { finding }),
  };
};

export interface ChannelOptions {
  /** Drops what comes before the handshake. */
  strict: boolean;
  /** Starts to push once the handshake is answered, without waiting for the view to end it. */
  earlyPushes: boolean;
  /** Heeds the view when it cancels a request. */
  cancels: boolean;
  post(frame: unknown): void;
  /** Is told of every frame, with the reason if it was dropped. */
  onFrame(from: Sender, frame: unknown, dropped?: string): void;
  answer(method: string, params: unknown, signal: AbortSignal): unknown;
  notified(method: string, params: unknown): void;
}

const CLOSED: Failure = { code: INTERNAL, message: "The view was torn down." };

/** The host's end of JSON-RPC with one view. */
export class Channel {
  readonly #options: ChannelOptions;
  readonly #running = new Map<unknown, { controller: AbortController; params: unknown }>();
  readonly #pending = new Map<unknown, { resolve(result: unknown): void; reject(failure: Failure): void }>();
  readonly #held: object[] = [];
  #holding = true;
  #nextId = 0;
  #phase: "new" | "initializing" | "ready" | "closed" = "new";

  constructor(options: ChannelOptions) {
    this.#options = options;
  }

  /** The handshake is complete. */
  get ready(): boolean {
    return this.#phase === "ready";
  }

  /** The params of the view's requests that still await an answer. */
  get running(): unknown[] {
    return [...this.#running.values()].map(({ params }) => params);
  }

  send(message: object): void {
    if (this.#phase === "closed") return;
    const frame = { jsonrpc: "2.0", ...message };
    this.#options.post(frame);
    this.#options.onFrame("host", frame);
  }

  notify(method: string, params: unknown): void {
    this.#sendWhenReady({ method, ...(params !== undefined && { params }) });
  }

  request(method: string, params: object): Promise<unknown> {
    if (this.#phase === "closed") return Promise.reject(CLOSED);
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      this.#sendWhenReady({ id, method, params });
    }).finally(() => this.#pending.delete(id));
  }

  receive(frame: unknown): void {
    if (this.#phase === "closed") return;
    const { jsonrpc, id, method, params, result, error } = Object(frame);
    const early = this.#phase === "new" && method !== wire.INITIALIZE && method !== wire.PROXY_READY;
    const dropped = early && this.#options.strict;
    this.#options.onFrame("view", frame ?? null, dropped ? `Dropped: it came before ${wire.INITIALIZE}.` : undefined);
    if (dropped || jsonrpc !== "2.0") return;
    if (typeof method !== "string") {
      if (error) this.#pending.get(id)?.reject(failureOf(error));
      else this.#pending.get(id)?.resolve(result);
    } else if (id === undefined) this.#notified(method, params);
    else this.#answer(id, method, params);
  }

  /** The view's calls are left to finish at the server, since one of them may be saving its work. */
  close(): void {
    this.#phase = "closed";
    for (const { reject } of this.#pending.values()) reject(CLOSED);
  }

  /** A host must start nothing before the view is ready, though some do. */
  #sendWhenReady(message: object): void {
    if (this.#holding) this.#held.push(message);
    else this.send(message);
  }

  #stopHolding(): void {
    this.#holding = false;
    for (const message of this.#held.splice(0)) this.send(message);
  }

  #notified(method: string, params: unknown): void {
    if (method === wire.CANCELLED && this.#options.cancels)
      this.#running.get(Object(params)[wire.CANCELLED_ID])?.controller.abort();
    if (method === wire.INITIALIZED) {
      this.#phase = "ready";
      this.#stopHolding();
    }
    this.#options.notified(method, params);
  }

  async #answer(id: unknown, method: string, params: unknown): Promise<void> {
    const controller = new AbortController();
    this.#running.set(id, { controller, params });
    let outcome: object;
    try {
      const result = this.#options.answer(method, params, controller.signal);
      if (method === wire.INITIALIZE && this.#phase === "new") this.#phase = "initializing";
      outcome = { result: await result };
    } catch (thrown) {
      const { gone: _gone, finding: _finding, ...error } = failureOf(thrown);
      outcome = { error };
    }
    this.#running.delete(id);
    if (!controller.signal.aborted) this.send({ id, ...outcome });
    if (method === wire.INITIALIZE && "result" in outcome && this.#options.earlyPushes) this.#stopHolding();
  }
}
