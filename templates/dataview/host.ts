// The connection to the host. It is made of the client's own parts, since the data view needs more of
// the host than connectUI() gives, and has no room for all of connect().

import { openChannel } from "../ts/channel.js";
import { trackHost } from "../ts/context.js";
import { ToolCallError } from "../ts/errors.js";
import type { Cleanups } from "../ts/events.js";
import { watchSize } from "../ts/size.js";
import { keepState } from "../ts/state.js";
import { painter } from "../ts/theme.js";
import * as wire from "../ts/wire.js";
import * as names from "./names.js";

const cleanups: Cleanups = new Set();
const state = keepState(console.error);
let notified: (method: string, params: object) => void;

const channel = openChannel(
  cleanups,
  (method, params) => {
    if (method === wire.CONTEXT_CHANGED) host.update(params);
    notified(method, params);
  },
  (method, _params, id) => method === wire.TEARDOWN && !!state.saving()?.then(() => channel.post({ id, result: {} })),
);

export const host = trackHost(cleanups, painter(cleanups), () => {});
export const { viewState, setViewState } = state.members;
export const request = channel.send;

/** Rejects for an error result too. */
export const callTool = async (name: string, args: object): Promise<wire.CallToolResult> => {
  const result = await request(wire.CALL_TOOL, {
    [wire.TOOL_NAME]: name,
    [wire.TOOL_ARGUMENTS]: args as wire.Arguments,
  });
  if (result[wire.TOOL_FAILED]) throw new ToolCallError(result);
  return result;
};

/** `listener` hears each notification, and the first context as if it were a change. */
export const connect = (listener: typeof notified, failed: (error: Error) => void): void => {
  notified = listener;
  channel.shakeHands(
    {
      [wire.APP_INFO]: { [wire.PEER_NAME]: "data view", [wire.PEER_VERSION]: "1" },
      [wire.APP_CAPABILITIES]: { [names.DECLARED_MODES]: [names.INLINE, names.FULLSCREEN] },
      [wire.PROTOCOL]: wire.OUR_PROTOCOL,
    },
    (greeting) => {
      host.update(greeting[wire.HOST_CONTEXT]);
      state.attach(wire.storageOf(greeting, request));
      listener(wire.CONTEXT_CHANGED, host.context);
      watchSize(
        cleanups,
        (height) => channel.post({ method: wire.SIZE_CHANGED, params: { [wire.HEIGHT]: height || 1 } }),
        true,
      );
    },
    failed,
  );
};
