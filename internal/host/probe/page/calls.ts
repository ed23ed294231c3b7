// Calls of the probe's own tool, and what the host does to them on the way.

import * as wire from "../../browser/common/names.js";
import { type Facts, type Step, setup } from "./api.js";
import { type Answer, isServed, type Peer, pause } from "./peer.js";

/** Tells this mount's calls from those of others. */
export const mount = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** How long an echo or a report of progress may trail the answer. */
const TRAIL_MS = 100;

export const call = (peer: Peer, view: Step, more: object = {}): ReturnType<Peer["start"]> =>
  peer.start(wire.CALL_TOOL, { [wire.TOOL_NAME]: setup.tool, [wire.TOOL_ARGUMENTS]: { view }, ...more });

/** The server answers in text, which no host strips. */
export const textOf = ({ result }: Answer): string => `${Object(result?.[wire.RESULT_BLOCKS])[0]?.[wire.TEXT] ?? ""}`;

/** The server adds what only it can see: whether the `_meta` and the cancellation arrived. */
export const measureCalls = async (peer: Peer): Promise<Facts> => {
  let progress = false;
  let echoes = false;
  peer.listeners.push((method, params) => {
    progress ||= method === wire.PROGRESS;
    echoes ||= (method === wire.TOOL_INPUT || method === wire.TOOL_RESULT) && JSON.stringify(params).includes(mount);
  });

  // "inspect" is answered once "wait" is running, so that there is something to cancel.
  const waiting = call(peer, { step: "wait", mount });
  const _meta = { [setup.mark]: true, [wire.PROGRESS_TOKEN]: mount };
  const inspected = await call(peer, { step: "inspect", mount }, { _meta }).answer;
  waiting.cancel();
  if (!inspected.result || textOf(inspected) !== mount) return {};
  const { error } = await call(peer, { step: "fail", mount }).answer;
  await pause(TRAIL_MS);
  return {
    progress,
    echoes,
    structuredContent: wire.STRUCTURED in inspected.result,
    resultMeta: setup.mark in Object(Object(inspected.result)._meta),
    serverErrors: error?.code === setup.errorCode && error.data === setup.mark,
  };
};

/** Tries the requests that the user does not notice. */
export const measureRequests = async (peer: Peer): Promise<Facts> => {
  const [read, listed, saved] = await Promise.all([
    peer.ask(wire.READ_RESOURCE, { [wire.RESOURCE_URI]: setup.note }),
    peer.ask(wire.LIST_TOOLS, {}),
    peer.ask(wire.SET_VIEW_STATE, { [wire.NEW_VIEW_STATE]: {} }),
  ]);
  return { readResources: isServed(read), listings: isServed(listed), viewState: isServed(saved) };
};

/** Bisects for the longest result that arrives whole, in characters of JSON. It is 0 if the longest that we try does. */
export const measureResultLimit = async (peer: Peer): Promise<number | undefined> => {
  let limit: number | undefined;
  const arrives = async (length: number): Promise<boolean> => {
    const answer = await call(peer, { step: "pad", mount, length }).answer;
    const whole = textOf(answer) === "x".repeat(length);
    if (whole) limit = JSON.stringify(answer.result).length;
    return whole;
  };
  if (await arrives(setup.maxPadding)) return 0;
  for (let fits = 0, tooLong = setup.maxPadding; tooLong - fits > 1; ) {
    const length = Math.floor((fits + tooLong) / 2);
    if (await arrives(length)) fits = length;
    else tooLong = length;
  }
  return limit;
};
