import type { ViewRequests } from "./directions.js";
import { filterEchoes } from "./echo.js";
import { failure, refusal } from "./errors.js";
import { type Cleanups, later, listen } from "./events.js";
import * as wire from "./wire.js";

export type RequestID = string | number;

/** A JSON-RPC message. */
export interface Frame {
  jsonrpc?: unknown;
  id?: RequestID;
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
export interface Channel {
  post(frame: Frame): void;
  send: Request;
  /** `ready` runs on the host's answer, even one that comes after `failed` was told of a timeout. */
  shakeHands(
    params: wire.InitializeParams,
    ready: (result: wire.InitializeResult) => void,
    failed: (error: Error) => void,
  ): void;
}

type Settle = (error: object | undefined, result?: unknown) => void;

/**
 * `notified` gets each notification of the host that is no echo. `asked` gets each request, and says
 * whether it will answer. The rest get a default answer.
 */
export const openChannel = (
  cleanups: Cleanups,
  notified: (method: string, params: object) => void,
  asked?: (method: string, params: object, id: RequestID) => boolean,
): Channel => {
  const echoes = filterEchoes(cleanups, notified);
  const pending = new Map<unknown, Settle>();
  let held: Frame[] | undefined;
  let broken: Error | undefined;
  let hasNeighbour: boolean | undefined;

  const post = (frame: Frame): void => {
    // Structured cloning would throw on what frameworks put in objects, such as proxies.
    frame = JSON.parse(JSON.stringify({ jsonrpc: "2.0", ...frame }));
    if (held && frame.method) held.push(frame);
    // `parent` is read each time, because some hosts replace it.
    else parent.postMessage(frame, "*");
  };

  const ask = (method: string, params: object, settle: Settle): RequestID => {
    // Every client on a page hears every answer, so ids that count from 1 would collide.
    const id = (Math.random() * 1e9) | 0;
    post({ id, method, params });
    pending.set(id, settle);
    return id;
  };

  const breakOff = (error: Error): void => {
    broken = error;
    // What has failed must not be sent later. Answers still go out, since a teardown handler may call destroy().
    held = [];
    for (const settle of pending.values()) settle(error);
  };

  const answerByDefault = (method: string, id: RequestID): void => {
    const METHOD_NOT_FOUND = -32601;
    const isKnown = method === wire.PING || method === wire.TEARDOWN;
    const answer = (): void =>
      post(isKnown ? { id, result: {} } : { id, error: { code: METHOD_NOT_FOUND, message: method } });
    // The host takes the first answer, and another client on the page may have a better one.
    if (hasNeighbour && !isKnown) later(cleanups, answer, 10_000);
    else answer();
  };

  listen(cleanups, window, "message", ({ source, data: frame }: MessageEvent<Frame | undefined>) => {
    if (source !== parent || frame?.jsonrpc !== "2.0") return;
    // Both sides number their own requests, so only `method` tells one from a response.
    if (frame.method) {
      if (frame.id == null) echoes.receive(frame.method, frame.params ?? {});
      else if (!asked?.(frame.method, frame.params ?? {}, frame.id)) answerByDefault(frame.method, frame.id);
    } else if (frame.error || "result" in frame) {
      pending.get(frame.id)?.(frame.error, frame.result ?? {});
      if (!pending.delete(frame.id)) hasNeighbour = true;
    }
  });
  cleanups.add(() => breakOff(failure("AbortError", "The client is destroyed")));

  return {
    post,

    send: (method, params, signal) =>
      new Promise<never>((resolve, reject) => {
        if (broken || signal?.aborted) throw broken || signal?.reason;
        const id = ask(method, params, (error, result) => {
          end(error ? undefined : result);
          if (error) reject(broken ?? refusal(error));
          else resolve(result as never);
        });
        const endCall = method === wire.CALL_TOOL ? echoes.track(params as wire.CallToolParams) : undefined;
        const stopListening = listen(cleanups, signal, "abort", () => {
          end();
          reject(signal?.reason);
          if (pending.delete(id) && !held) post({ method: wire.CANCELLED, params: { [wire.CANCELLED_ID]: id } });
        });
        const end = (result?: unknown): void => {
          stopListening();
          endCall?.(result);
        };
      }),

    shakeHands: (params, ready, failed) => {
      const fail = (hostError?: object): void => {
        if (!held || broken) return;
        const error = failure("HandshakeError", "The host is silent", hostError);
        breakOff(error);
        failed(error);
      };
      ask(wire.INITIALIZE, params, (error, result) => {
        if (error) return fail(error);
        const waiting = held as Frame[];
        held = broken = undefined;
        post({ method: wire.INITIALIZED, params: {} });
        ready(result as wire.InitializeResult);
        // A call that was aborted in the meantime must not run.
        for (const frame of waiting) if (!frame.id || pending.has(frame.id)) post(frame);
      });
      held = [];
      later(cleanups, fail, 10_000);
    },
  };
};
