// What has become of each call. It is at the foot of the page, so that it moves nothing and outlasts its row.

import { type Run, runs, setRun } from "../calls/runs.js";
import { box, button, element, isolated, keyed, span } from "../common/dom.js";
import { textOf } from "../common/format.js";
import { drawFold } from "./fold.js";
import { draw } from "./node.js";
import { placeAt } from "./place.js";

const WORDS = { running: "running…", reading: "finished, and reading again…", done: "done.", failed: "failed." };
const TONES = { running: "", reading: "", done: "good", failed: "bad" };
/** An answer of more characters than this is folded. */
const SHORT = 200;

const drawAnswer = (id: string, { answer = null }: Run): HTMLElement | undefined => {
  const text = textOf(answer);
  if (!text) return undefined;
  const place = placeAt(`answer ${id}`);
  if (text.length <= SHORT && typeof answer === "string") return draw(answer, place);
  return drawFold(place.key, ["Answer ", span("muted", isolated(text.slice(0, SHORT)))], () => draw(answer, place));
};

export const drawOutcomes = (): HTMLElement[] =>
  [...runs].flatMap(([id, run]) => {
    const { label, subject, state, error, form } = run;
    const isOver = state === "done" || state === "failed";
    // A form in sight says it all, but for the success that it gives way to.
    if (isOver ? state === "failed" && form?.isConnected : run.isRead || form?.isConnected) return [];
    const words = [isolated(label), subject && ": ", subject && isolated(subject), `: ${WORDS[state]}`];
    const said = element("p", { role: error ? "alert" : null }, ...words, error && " ", error && isolated(error));
    const dismiss = button("", () => setRun(id, undefined), { className: "icon dismiss", ariaLabel: "Dismiss" });
    const answer = !form?.isConnected && drawAnswer(id, run);
    return box(`notice split ${TONES[state]}`, box("", said, answer), isOver && keyed(dismiss, `dismiss ${id}`));
  });
