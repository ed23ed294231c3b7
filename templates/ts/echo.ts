import { dataInText, dataOf } from "./data.js";
import * as wire from "./wire.js";

/** A tool call that the view made itself. */
interface OwnCall {
  args: string;
  ended: Promise<void>;
  endedAt?: number;
  /** The data of its result, as it came and as a host that strips it would push it. Absent while it runs. */
  outputs?: string[];
  /** Whether the host has pushed its input, and so will push its result. */
  echoed?: boolean;
}

type Notified = (method: string, params: object) => unknown;

export interface EchoFilter {
  /** Takes each notification of the host. */
  sift: Notified;
  /** Notes a call of the view's own. */
  track(args: unknown, answer: Promise<wire.CallToolResult>): void;
}

/** Equal for equal JSON values, since a host may reorder keys. */
const fingerprint = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (part?.constructor === Object ? Object.entries(part).sort() : part));

/**
 * A host may push the input and the result of the view's own calls, exactly as it pushes those of
 * the call that opened the view. They carry no id, so only their content tells them apart.
 * `deliver` gets every notification but those echoes.
 */
export const filterEchoes = (deliver: Notified): EchoFilter => {
  const calls = new Set<OwnCall>();
  let hasInput: boolean | undefined;
  let echoedInput: object | undefined;

  // A host that has not begun to echo a call two seconds after its end never will.
  const forgetOld = (): void => {
    for (const call of calls) if (!call.echoed && Date.now() - (call.endedAt as number) > 2000) calls.delete(call);
  };

  const sift: Notified = (method, params) => {
    forgetOld();
    if (method === wire.TOOL_INPUT) {
      const input = fingerprint((params as wire.ToolInputParams)[wire.INPUT] ?? {});
      for (const call of calls) {
        if (!call.echoed && call.args === input) {
          call.echoed = true;
          echoedInput = params;
          return;
        }
      }
      // The next result belongs to this input, and need not wait for a call of the view's.
      for (const call of calls) call.echoed = false;
      hasInput = true;
    } else if (method === wire.TOOL_RESULT || method === wire.TOOL_CANCELLED) {
      const output = fingerprint(dataOf(params));
      for (const call of calls) {
        // A call that was aborted or refused has no answer to compare with.
        if (call.outputs?.includes(output) || (call.echoed && call.outputs?.length === 0)) {
          echoedInput = undefined;
          return calls.delete(call);
        }
      }
      // An echo may come before the answer that would identify it.
      for (const call of calls) if (call.echoed && !call.outputs) return call.ended.then(() => sift(method, params));
      // A real result follows a real input, which then only looked like that of a call of the view's.
      if (echoedInput && !hasInput) deliver(wire.TOOL_INPUT, echoedInput);
      hasInput = true;
    }
    return deliver(method, params);
  };

  return {
    sift,
    track: (args, answer) => {
      const end = (result?: wire.CallToolResult): void => {
        call.outputs = result ? [fingerprint(dataOf(result)), fingerprint(dataInText(result) ?? dataOf(result))] : [];
        call.endedAt = Date.now();
      };
      const call: OwnCall = { args: fingerprint(args), ended: answer.then(end, () => end()) };
      forgetOld();
      calls.add(call);
    },
  };
};
