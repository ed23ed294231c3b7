// The inspector: the first script of every view. It reports what goes wrong there, and answers questions.

import {
  envelop,
  type FromInspector,
  type Question,
  type Questions,
  type ToInspector,
  unwrap,
} from "../common/inspector-api.js";
import { attempt, fill, read, Sight } from "./elements.js";
import { watchErrors, watchLoads } from "./errors.js";
import { watchDepartures, watchSandbox } from "./sandbox.js";
import { startSnapshots } from "./snapshot.js";

// A page may declare a global of this name.
const proxy = parent;
const tell = (message: FromInspector): void => proxy.postMessage(envelop(message), "*");

const tokens = document.currentScript?.getAttribute("data-sandbox")?.split(" ") ?? [];
document.currentScript?.remove();

const sight = new Sight();

const answers: { [K in keyof Questions]: (question: Questions[K][0]) => Questions[K][1] } = {
  snapshot: startSnapshots(),
  read: ({ selector }) => attempt(() => read(selector)),
  fill: ({ selector, text }) => attempt(() => fill(selector, text)),
  aim: ({ selector }) => attempt(() => sight.aim(selector)),
  hit: () => ({ value: sight.hit }),
};

const answer = <K extends Question["kind"]>(question: { kind: K } & Questions[K][0]): Questions[K][1] =>
  answers[question.kind](question);

const hear = (event: MessageEvent): void => {
  const asked = event.source === proxy && unwrap<ToInspector>(event.data);
  if (!asked) return;
  // This listener is the first, so the page's own never see a question.
  event.stopImmediatePropagation();
  try {
    tell({ kind: "answer", id: asked.id, answer: answer(asked.question) });
  } catch (error) {
    tell({ kind: "answer", id: asked.id, error: `${error}` });
  }
};

addEventListener("message", hear, true);
watchErrors(tell);
watchLoads(tell);
watchSandbox(tell, tokens);
watchDepartures(tell, tokens);
tell({ kind: "started" });
