// A host may push the input and the result of the view's own calls, exactly as it pushes those of the
// call that opened the view. Such an echo carries no id, so only its content can give it away.
//
// The first input and the first result are always delivered. A later push is dropped only if it repeats
// the arguments or the answer of a call of the view's own, once for each call, and close to that call's end.

import { parseJSON } from "./data.js";
import { type Cleanups, later } from "./events.js";
import * as wire from "./wire.js";

/** How far an echo may be from the answer that it repeats, in milliseconds. */
const ECHO_TIME = 2000;

interface OwnCall {
  args: string | undefined;
  isInputEchoed?: boolean;
  isOutcomeEchoed?: boolean;
  hasEnded?: boolean;
  /** Absent if the call was refused or aborted. */
  answer?: string | undefined;
}

/** A result or a cancellation. */
interface Outcome {
  method: string;
  params: object;
}

type Notified = (method: string, params: object) => void;

export interface EchoFilter {
  /** Takes each notification of the host. */
  receive: Notified;
  /** Notes a call of the view's own. Returns the way to note its end, with its answer if it got one. */
  track(call: wire.CallToolParams): (answer?: unknown) => void;
}

const sortKeys = (_key: string, value: unknown): unknown =>
  value instanceof Object && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same text for the same JSON value, since a host may reorder keys. Undefined for what is not JSON. */
export const canonical = (value: unknown): string | undefined => {
  try {
    return JSON.stringify(JSON.parse(JSON.stringify(value)), sortKeys);
  } catch {
    return undefined;
  }
};

const repeats = ({ method, params }: Outcome, call: OwnCall): boolean | undefined => {
  if (!call.answer) return method === wire.TOOL_CANCELLED && call.hasEnded && call.isInputEchoed;
  const pushed = method === wire.TOOL_RESULT && parseJSON(canonical(params));
  // A host may strip keys from a push, so it is enough that the push adds nothing to the answer.
  return !!pushed && canonical({ ...(parseJSON(call.answer) as object), ...pushed }) === call.answer;
};

/** `deliver` gets every notification but the echoes. */
export const filterEchoes = (cleanups: Cleanups, deliver: Notified): EchoFilter => {
  const calls = new Set<OwnCall>();
  /** Outcomes that wait for the answer which they may repeat, oldest first. */
  const held = new Set<Outcome>();
  let hasInput = false;
  let hasOutcome = false;
  let wasInputEcho = false;
  cleanups.add(() => held.clear());

  const findCall = (matches: (call: OwnCall) => unknown): OwnCall | undefined => [...calls].find(matches);

  const release = (): void => {
    for (const outcome of held) {
      held.delete(outcome);
      deliver(outcome.method, outcome.params);
    }
  };

  const dropEchoes = (): void => {
    for (const outcome of held) {
      const call = findCall((call) => !call.isOutcomeEchoed && repeats(outcome, call));
      if (call) {
        call.isOutcomeEchoed = true;
        held.delete(outcome);
      }
    }
    // An outcome that follows a real input belongs to it, and has no answer to wait for.
    if (!wasInputEcho || !findCall((call) => call.isInputEchoed && !call.hasEnded)) release();
  };

  const receiveInput = (params: wire.ToolInputParams): void => {
    const args = hasInput && canonical(params[wire.INPUT] ?? {});
    const call = args && findCall((call) => !call.isInputEchoed && call.args === args);
    wasInputEcho = !!call;
    if (call) {
      call.isInputEchoed = true;
      return;
    }
    hasInput = true;
    release();
    deliver(wire.TOOL_INPUT, params);
  };

  const receiveOutcome = (outcome: Outcome): void => {
    held.add(outcome);
    if (hasOutcome) dropEchoes();
    else release();
    hasOutcome = true;
    if (held.has(outcome)) later(cleanups, () => held.has(outcome) && release(), ECHO_TIME);
  };

  return {
    receive: (method, params) => {
      if (method === wire.TOOL_INPUT) receiveInput(params);
      else if (method === wire.TOOL_RESULT || method === wire.TOOL_CANCELLED) receiveOutcome({ method, params });
      else deliver(method, params);
    },
    track: (params) => {
      const call: OwnCall = { args: canonical(params[wire.TOOL_ARGUMENTS] ?? {}) };
      calls.add(call);
      return (answer) => {
        call.hasEnded = true;
        call.answer = canonical(answer);
        later(cleanups, () => calls.delete(call), ECHO_TIME);
        dropEchoes();
      };
    },
  };
};
