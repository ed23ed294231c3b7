// The probe's view: it measures the host that shows it.

import * as wire from "../../browser/common/names.js";
import type { Facts } from "./api.js";
import { call, measureCalls, measureRequests, mount } from "./calls.js";
import { followContent, measureContainer } from "./container.js";
import { type Context, describeHandshake, MODES } from "./handshake.js";
import { Peer, pause } from "./peer.js";
import { Recorder } from "./recorder.js";
import { addButton, applyTheme, askUser, showHost, showStatus } from "./report.js";
import { measureSandbox } from "./sandbox.js";
import { type Bench, TRIALS } from "./trials.js";

/** How long the end of the handshake is held back, to see whether the host waits for it. */
const HOLD_BACK_MS = 300;

/** What the host shows by sending a method. That it has not sent one shows nothing. */
const SHOWN_BY: Record<string, Facts> = {
  [wire.CONTEXT_CHANGED]: { contextChanges: true },
  [wire.TOOL_INPUT_PARTIAL]: { partialInput: true },
  [wire.TOOL_CANCELLED]: { toolCancelled: true },
  [wire.TEARDOWN]: { teardown: true },
};

const peer = new Peer();
const recorder = new Recorder(peer);
const context: Context = {};
/** The methods that the host has sent, but for pings. */
const heard = new Set<string>();

const changeContext = (change: unknown): void => applyTheme(Object.assign(context, change));

peer.listeners.push((method, params) => {
  if (method === wire.CONTEXT_CHANGED) changeContext(params);
  if (method === wire.PING || heard.has(method)) return undefined;
  heard.add(method);
  const facts = SHOWN_BY[method];
  return facts && recorder.learn(facts);
});

const bench: Bench = {
  peer,
  askUser,
  learn: (facts) => recorder.learn(facts),
  toldOfChanges: () => heard.has(wire.CONTEXT_CHANGED),
  expectClosing: () => {
    recorder.closing = true;
  },
};

const offerTrials = (): void => {
  for (const { id, label, advice, run } of TRIALS) {
    addButton(`try-${id}`, label, async () => {
      showStatus("busy", `${label}…`);
      await recorder.learn(await run(bench), advice);
    });
  }
};

const measure = async (): Promise<void> => {
  const { result: greeting, error } = await peer.start(wire.INITIALIZE, {
    [wire.APP_INFO]: { [wire.PEER_NAME]: "synapsegen probe", [wire.PEER_VERSION]: "1" },
    [wire.APP_CAPABILITIES]: { [wire.APP_MODES]: Object.values(MODES) },
    [wire.PROTOCOL]: wire.OUR_PROTOCOL,
  }).answer;
  if (!greeting) return showStatus("failed", `The host refused the handshake: ${error?.message}`);
  const host = Object(greeting[wire.HOST_INFO]);
  showHost([host[wire.PEER_NAME], host[wire.PEER_VERSION]].join(" "));
  changeContext(greeting[wire.HOST_CONTEXT]);

  await pause(HOLD_BACK_MS);
  const early = heard.size > 0;
  peer.notify(wire.INITIALIZED, {});
  // This call lasts until the facts are recorded, so that a host which waits for calls waits for all of this.
  call(peer, { step: "hold", mount });
  const parts = await Promise.all([
    measureContainer(peer, context).finally(() => followContent(peer)),
    measureSandbox(),
    measureRequests(peer),
    measureCalls(peer),
  ]);
  const earlyPushes = early || (heard.size ? false : undefined);
  await recorder.begin(host, Object.assign({ earlyPushes }, describeHandshake(greeting, context), ...parts));
  offerTrials();
};

measure().finally(() => document.body.setAttribute("data-measured", ""));
