import type { ViewRequests } from "./directions.js";
import { failure } from "./errors.js";
import { type Cleanups, listen, undo } from "./events.js";
import * as wire from "./wire.js";

/** A JSON-RPC message. */
export interface Frame {
  jsonrpc?: unknown;
  id?: string | number;
  method?: string;
  params?: object;
  result?: unknown;
  error?: { code: number; message: string };
}

export type Request = <M extends keyof ViewRequests>(
  method: M,
  params: ViewRequests[M]["params"],
  signal?: AbortSignal,
) => Promise<ViewRequests[M]["result"]>;

/** JSON-RPC with the parent frame. What is sent while the handshake is under way waits, in order. */
export type Channel = [
  post: (frame: Frame) => void,
  request: Request,
  /** `ready` runs on the host's answer, even one that comes after `failed` was told of a timeout. */
  shakeHands: (params: wire.InitializeParams, ready: (welcome: wire.InitializeResult) => void, failed: (error: Error) => void) => void,
];

export const METHOD_NOT_FOUND = -32601;

/** `received` gets each request and notification of the host. */
export const openChannel = (
  cleanups: Cleanups,
  received: (method: string, params: object, id: Frame["id"]) => void,
): Channel => {
  const pending = new Map<unknown, (error: unknown, result?: unknown) => void>();
  let lastId = 1; // the handshake's
  let held: Frame[] | undefined;
  let broken: Error | undefined;

  const post = (frame: Frame): void => {
    // Structured cloning would throw on what frameworks put in objects, such as proxies.
    frame = JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...frame }));
    if (held && frame.method) held.push(frame);
    // `parent` is read each time, because some hosts replace it.
    else if (cleanups[0]) parent.postMessage(frame, "*");
  };

  const request: Request = (method, params, signal) => {
    const id = ++lastId;
    const own: Cleanups = [() => pending.delete(id)];
    return new Promise<never>((resolve, reject) => {
      if (broken || signal?.aborted) throw broken || signal?.reason;
      pending.set(id, (error, result) => (error ? reject(error) : resolve(result as never)));
      post({ id, method, params });
      listen(own, signal, "abort", () => {
        reject(signal?.reason);
        if (!held) post({ method: wire.CANCELLED, params: { [wire.CANCELLED_ID]: id } });
      });
    }).finally(() => undo(own));
  };

  const breakOff = (error: Error): Error => {
    for (const [id, settle] of pending) if (id !== 1) settle(error);
    broken = error;
    return error;
  };

  const shakeHands: Channel[2] = (params, ready, failed) => {
    const fail = (cause?: unknown): void => failed(breakOff(failure("HandshakeError", cause as object)));
    const timer = setTimeout(fail, 10_000);
    const waiting: Frame[] = [];
    cleanups.push(() => clearTimeout(timer));
    pending.set(1, (error, welcome) => {
      pending.delete(1);
      clearTimeout(timer);
      if (error) return fail(error);
      held = broken = undefined;
      ready(welcome as wire.InitializeResult);
      // A call that was aborted or has failed in the meantime must not run.
      for (const frame of waiting) if (!frame.id || pending.has(frame.id)) post(frame);
    });
    post({ id: 1, method: wire.INITIALIZE, params });
    held = waiting;
  };

  listen(cleanups, window, "message", ({ source, data: frame }: MessageEvent<Frame | undefined>) => {
    if (source !== parent || frame?.jsonrpc !== "2.0") return;
    // Both sides number their own requests, so only `method` tells one from a response.
    if (frame.method) received(frame.method, frame.params ?? {}, frame.id);
    else if (frame.error || "result" in frame) {
      pending.get(frame.id)?.(frame.error && failure("HostError", frame.error), frame.result ?? {});
    }
  });
  cleanups.push(() => breakOff(failure("AbortError")));

  return [post, request, shakeHands];
};
