// The inspector: the first script of every view. It reports what goes wrong there, and answers questions.

import type { Report } from "../../../../templates/dataview/common/report.js";
import {
  type FromInspector,
  type Question,
  type Questions,
  type ToInspector,
  unwrap,
  wrap,
} from "../common/inspector-api.js";
import { attempt, ClickGuard, fill, read } from "./elements.js";
import { watchErrors, watchLoads, watchLog } from "./errors.js";
import { measure } from "./measurement.js";
import { watchMedia } from "./media.js";
import { watchRequests } from "./requests.js";
import { watchDepartures, watchSandbox } from "./sandbox.js";
import { startSight } from "./sight.js";
import { startSnapshots } from "./snapshot.js";
import { watchShadowRoots } from "./tree.js";

// A page may declare a global of this name.
const proxy = parent;
const send = (message: FromInspector): void => proxy.postMessage(wrap(message), "*");

const tokens = document.currentScript?.getAttribute("data-sandbox")?.split(" ") ?? [];
document.currentScript?.remove();

const clickGuard = new ClickGuard();

const answers: { [K in keyof Questions]: (question: Questions[K][0]) => Questions[K][1] } = {
  measurement: ({ minTarget }) => measure(minTarget),
  snapshot: startSnapshots(watchRequests(send), watchLog()),
  sight: startSight(proxy),
  read: ({ selector }) => attempt(() => read(selector)),
  fill: ({ target, text }) => attempt(() => fill(target, text)),
  aim: ({ target }) => attempt(() => clickGuard.aim(target)),
  hit: () => ({ value: clickGuard.hit }),
};

const answer = <K extends Question["kind"]>(question: { kind: K } & Questions[K][0]): Questions[K][1] =>
  answers[question.kind](question);

const onMessage = (event: MessageEvent): void => {
  const asked = event.source === proxy && unwrap<ToInspector>(event.data);
  if (!asked) return;
  // This listener is the first, so the page's own never see a question.
  event.stopImmediatePropagation();
  try {
    send({ kind: "answer", id: asked.id, answer: answer(asked.question) });
  } catch (error) {
    send({ kind: "answer", id: asked.id, error: `${error}` });
  }
};

addEventListener("message", onMessage, true);
addEventListener("synapsegen-report", (event) => {
  const { detail: gather } = event as CustomEvent<() => Report>;
  send({ kind: "drawn", report: JSON.stringify(gather()) });
});
watchShadowRoots();
watchMedia();
watchErrors(send);
watchLoads(send);
watchSandbox(send, tokens);
watchDepartures(send, tokens);
send({ kind: "started" });
