// The view's end of JSON-RPC. Our clients hide echoes and the order of pushes, which the probe must see.

import * as wire from "../../browser/common/names.js";

export const METHOD_NOT_FOUND = -32601;

/** A host may leave a request that it does not know unanswered. */
const PATIENCE_MS = 3000;

/** It is empty if the host did not answer in time. */
export interface Answer {
  result?: Record<string, unknown>;
  error?: { code?: unknown; message?: unknown; data?: unknown };
}

export const pause = (ms: number): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, ms));

export class Peer {
  /** Hears each notification and request of the host. The answer to a request waits for it. */
  readonly listeners: ((method: string, params: Record<string, unknown>) => unknown)[] = [];
  readonly #pending = new Map<unknown, (answer: Answer) => void>();
  #lastId = 0;

  constructor() {
    addEventListener("message", ({ source, data }) => {
      if (source === window.parent && data?.jsonrpc === "2.0") this.#receive(data);
    });
  }

  notify(method: string, params: object): void {
    this.#send({ method, params });
  }

  /** Has no deadline, since the host may be asking the user. */
  start(method: string, params: object): { answer: Promise<Answer>; cancel(): void } {
    const id = ++this.#lastId;
    const answer = new Promise<Answer>((resolve) => this.#pending.set(id, resolve));
    this.#send({ id, method, params });
    return { answer, cancel: () => this.notify(wire.CANCELLED, { [wire.CANCELLED_ID]: id }) };
  }

  async ask(method: string, params: object, ms = PATIENCE_MS): Promise<Answer> {
    return (await Promise.race([this.start(method, params).answer, pause(ms)])) ?? {};
  }

  #send(message: object): void {
    window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }

  async #receive({ id, method, params, result, error }: Record<string, unknown>): Promise<void> {
    if (typeof method !== "string") {
      this.#pending.get(id)?.(error ? { error: Object(error) } : { result: Object(result) });
      this.#pending.delete(id);
      return;
    }
    await Promise.all(this.listeners.map((listener) => listener(method, Object(params))));
    if (id === undefined) return;
    if (method === wire.PING || method === wire.TEARDOWN) this.#send({ id, result: {} });
    else this.#send({ id, error: { code: METHOD_NOT_FOUND, message: "Method not found" } });
  }
}

/** Whether the host has a method. Another error, or silence, says neither. */
export const isServed = ({ result, error }: Answer): boolean | undefined => {
  if (result) return result[wire.TOOL_FAILED] ? undefined : true;
  return error?.code === METHOD_NOT_FOUND ? false : undefined;
};
