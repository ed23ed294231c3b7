// What the user would notice, and is therefore tried only on a click.

import * as wire from "../../browser/common/names.js";
import { type Facts, setup, type Value } from "./api.js";
import { measureResultLimit } from "./calls.js";
import { MODES, namesWhere } from "./handshake.js";
import { type Answer, isServed, type Peer, pause } from "./peer.js";

/** What a trial has to hand. */
export interface Bench {
  peer: Peer;
  /** Asks the user what a view cannot see. The answers are labels, each with its value. */
  askUser(question: string, answers: Record<string, Value>): Promise<Value>;
  /** Records facts before the trial has ended. */
  learn(facts: Facts): Promise<void>;
  /** Has the next mount note that this one was not told of its teardown. */
  expectClosing(): void;
  /** Whether a change of the context has ever been pushed. */
  toldOfChanges(): boolean;
}

interface Trial {
  /** The button's id is `try-` and this. */
  id: string;
  label: string;
  /** What the user is told afterwards. */
  advice?: string;
  run(bench: Bench): Promise<Facts>;
}

/** The host may be waiting for the user's approval. */
const APPROVAL_MS = 120_000;
/** How long a host gets to act on what it does not answer. */
const REACTION_MS = 500;
/** MCP's code for a sampling request that the user turned down. */
const DECLINED = -1;

const FILE_NAME = "synapsegen-probe.txt";
const SENTENCE = "This is a test by synapsegen probe. It needs no answer.";
const BLOCK = { [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: SENTENCE };

const ask = (peer: Peer, method: string, params: object): Promise<Answer> => peer.ask(method, params, APPROVAL_MS);

const message: Trial["run"] = async ({ peer, askUser }) => {
  const served = isServed(await ask(peer, wire.MESSAGE, { [wire.ROLE]: wire.USER, [wire.MESSAGE_BLOCKS]: [BLOCK] }));
  if (!served) return { message: served === false ? "none" : undefined };
  const answers = { "In the chat": "sends", "In the input box": "fills", Nowhere: "none" };
  return { message: await askUser("Where is the message?", answers) };
};

const modelContext: Trial["run"] = async ({ peer }) => ({
  modelContext: isServed(await ask(peer, wire.UPDATE_MODEL, { [wire.MODEL_BLOCKS]: [BLOCK] })),
});

const links: Trial["run"] = async ({ peer }) => {
  const open = (url: string): Promise<Answer> => ask(peer, wire.OPEN_LINK, { [wire.LINK_URL]: url });
  if (!isServed(await open(setup.declared))) return {};
  const other = await open(`mailto:probe@${new URL(setup.declared).host}`);
  if (!other.result && !other.error) return {};
  return { links: isServed(other) ? "any" : "web" };
};

const download: Trial["run"] = async ({ peer }) => {
  const file = {
    [wire.CONTENTS_URI]: `file:///${FILE_NAME}`,
    [wire.CONTENTS_TYPE]: "text/plain",
    [wire.CONTENTS_TEXT]: SENTENCE,
  };
  const item = { [wire.BLOCK_TYPE]: wire.EMBEDDED_BLOCK, [wire.EMBEDDED]: file };
  return { download: isServed(await ask(peer, wire.DOWNLOAD, { [wire.DOWNLOAD_ITEMS]: [item] })) };
};

const sampling: Trial["run"] = async ({ peer }) => {
  const prompt = { [wire.SAMPLE_ROLE]: wire.USER, [wire.SAMPLE_CONTENT]: BLOCK };
  const answer = await ask(peer, wire.SAMPLE, { [wire.SAMPLE_MESSAGES]: [prompt], [wire.SAMPLE_LIMIT]: 16 });
  return { sampling: answer.error?.code === DECLINED || isServed(answer) };
};

/** A change of mode is also the one change of the context that a view can cause. */
const modes: Trial["run"] = async ({ peer, toldOfChanges }) => {
  const granted = new Set<unknown>();
  for (const mode of [wire.FULLSCREEN, wire.PIP, wire.INLINE]) {
    const { result, error } = await ask(peer, wire.REQUEST_MODE, { [wire.ASKED_MODE]: mode });
    if (!result && !error) return {};
    granted.add(result?.[wire.GRANTED_MODE]);
    if (result?.[wire.GRANTED_MODE] === mode && mode !== wire.INLINE) await pause(REACTION_MS);
  }
  const modes = namesWhere(MODES, (mode) => mode === wire.INLINE || granted.has(mode));
  return { modes, contextChanges: modes.length > 1 ? toldOfChanges() : undefined };
};

const popups: Trial["run"] = async () => {
  const popup = open("about:blank");
  popup?.close();
  return { popups: popup !== null };
};

const sandboxDownloads: Trial["run"] = async ({ askUser }) => {
  const href = URL.createObjectURL(new Blob([SENTENCE], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: FILE_NAME }).click();
  return { sandboxDownloads: await askUser(`Were you given ${FILE_NAME}?`, { Yes: true, No: false }) };
};

const pointerLock: Trial["run"] = async () => {
  try {
    // An older browser returns no promise, and so tells nothing.
    await document.body.requestPointerLock();
    return { pointerLock: document.pointerLockElement ? true : undefined };
  } catch (error) {
    return { pointerLock: /sandbox/i.test(`${error}`) ? false : undefined };
  } finally {
    document.exitPointerLock?.();
  }
};

export const TRIALS: Trial[] = [
  { id: "message", label: "Send a message", run: message },
  { id: "modelContext", label: "Tell the model", run: modelContext },
  { id: "links", label: "Open two links", run: links },
  { id: "download", label: "Offer a file", run: download },
  { id: "sampling", label: "Ask the model", run: sampling },
  { id: "modes", label: "Change the mode", run: modes },
  { id: "popups", label: "Open a popup", run: popups },
  { id: "sandboxDownloads", label: "Download directly", run: sandboxDownloads },
  { id: "pointerLock", label: "Lock the pointer", run: pointerLock },
  {
    id: "resultLimit",
    label: "Get long results",
    run: async ({ peer }) => ({ resultLimit: await measureResultLimit(peer) }),
  },
  {
    id: "teardown",
    label: "Watch the teardown",
    advice: "Now go to another chat, and come back to this view.",
    run: async ({ expectClosing }) => {
      expectClosing();
      return {};
    },
  },
  {
    id: "teardownRequest",
    label: "Ask to be closed",
    advice: "If this view stays, the host lacks the request or has declined it.",
    run: async ({ peer, learn }) => {
      let awaited = true;
      peer.listeners.unshift((method) => awaited && method === wire.TEARDOWN && learn({ teardownRequest: true }));
      peer.notify(wire.REQUEST_TEARDOWN, {});
      await pause(2 * REACTION_MS);
      awaited = false;
      return {};
    },
  },
];
