// Each call that the user starts runs once, and its outcome is kept until the user has seen it.

import type { Call, Members, Node } from "../common/drawing.js";
import { app, messageOf } from "../common/host.js";
import { withMember } from "../common/json.js";
import { memory, remember } from "./memory.js";
import { afterWrite, fetchDrawn, open, readAgain, type Screen } from "./screens.js";

/** A call as the user sees it. */
export interface Offer {
  /** It is the same in the next drawing only if pressing would do the same. */
  id: string;
  label: string;
  /** What it acts on, or "". */
  subject: string;
  call: Call;
}

export const offerOf = (label: string, subject: string, call: Call): Offer => {
  const fixed = (call.inputs ?? []).reduce((args, { path }) => withMember(args, path, undefined), call.args);
  return { id: JSON.stringify([label, subject, call.tool, fixed]), label, subject, call };
};

export const nameOf = ({ label, subject }: Pick<Offer, "label" | "subject">): string =>
  subject ? `${label}: ${subject}` : label;

export interface Run {
  label: string;
  subject: string;
  /** While it is "reading", the call has succeeded and the page is catching up. */
  state: "running" | "reading" | "done" | "failed";
  error?: string;
  answer?: Node;
  /** A read says nothing but that it failed, since its result shows. */
  isRead?: boolean;
  /** The form that shows its error or its answer, for as long as that is on the page. */
  form?: Element | undefined;
}

/** By the id of their offer. */
export const runs = new Map<string, Run>();

export const runChanges = new EventTarget();

export const setRun = (id: string, run: Run | undefined): void => {
  if (run) runs.set(id, run);
  else runs.delete(id);
  runChanges.dispatchEvent(new Event("change"));
};

export const isRunning = (id: string): boolean => ["running", "reading"].includes(runs.get(id)?.state ?? "");

type Named = Pick<Offer, "id" | "label" | "subject">;

export const fail = ({ id, label, subject }: Named, error: string): void =>
  setRun(id, { label, subject, state: "failed", error });

/** Runs work that changes nothing on the server. */
export const runRead = async (named: Named, work: () => Promise<void>): Promise<void> => {
  if (isRunning(named.id)) return;
  setRun(named.id, { ...named, state: "running", isRead: true });
  await work().then(
    () => setRun(named.id, undefined),
    (error) => fail(named, messageOf(error)),
  );
};

export const REFRESH: Named = { id: "refresh", label: "Refresh", subject: "" };

export const refresh = (screen: Screen): Promise<void> => runRead(REFRESH, () => readAgain(screen));

const REMEMBERED_ACTIONS = 20;

/** Each update replaces the last, so the model is told of the earlier actions again. It is told no argument. */
const tellModel = (offer: Offer): void => {
  const done = [...(memory.done ?? []), `${nameOf(offer)} (${offer.call.tool})`].slice(-REMEMBERED_ACTIONS);
  remember({ done });
  // Some hosts refuse model context, which must not look like a failure of the action.
  app.updateModelContext({ done }, `In the view, the user did: ${done.join("; ")}`).catch(() => {});
};

/** Makes an offer's call. A read-only tool's result opens in place. `succeeded` hears of a write as soon as it is over. */
export const run = async (
  offer: Offer,
  args: Members,
  form?: Element,
  succeeded?: (answer: Node) => void,
): Promise<void> => {
  const { id, label, subject, call } = offer;
  if (isRunning(id)) return;
  // The user has moved on from these. A failure stays until it is dismissed.
  for (const [other, { state }] of runs) if (state === "done") runs.delete(other);
  if (call.readOnly) return runRead(offer, () => open(call, args, id));
  const known = { label, subject, form };
  setRun(id, { ...known, state: "running" });
  const drawn = await fetchDrawn(call, args).catch((error) => {
    setRun(id, { ...known, state: "failed", error: messageOf(error) });
  });
  if (!drawn) return;
  tellModel(offer);
  succeeded?.(drawn.root);
  setRun(id, { ...known, state: "reading", answer: drawn.root });
  await afterWrite().catch((error) => fail(REFRESH, messageOf(error)));
  setRun(id, { ...known, state: "done", answer: drawn.root });
};
