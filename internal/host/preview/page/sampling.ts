import { frameText } from "../../browser/common/frame-text.js";
import * as wire from "../../browser/common/names.js";
import { button, byId, element } from "./dom.js";
import { excerpt, indented } from "./excerpt.js";

/** The text of each text block in a request, however the blocks are nested. */
const textsIn = (json: string): string[] => {
  const texts: string[] = [];
  JSON.parse(json, (key, value) => key === wire.TEXT && typeof value === "string" && texts.push(value));
  return texts;
};

/** Lets the author stand in for the model. It rejects if they refuse, or if the view withdraws its request. */
export const answerByHand = (params: unknown, signal: AbortSignal): Promise<string> => {
  const json = frameText(params);
  const card = element("section", "question");
  return new Promise<string>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    const answer = Object.assign(element("textarea", ""), {
      rows: 2,
      placeholder: "The model's answer",
      ariaLabel: "The model's answer",
    });
    const send = button("Answer", () => resolve(answer.value));
    send.className = "primary";
    const refuse = button("Refuse", () => reject(Error("The user refused the request.")));
    card.append(
      element("h2", "", "The view asks the model"),
      element("p", "", excerpt(textsIn(json).join("\n"))),
      element("details", "", element("summary", "", "The whole request"), element("pre", "", indented(json))),
      answer,
      element("div", "row", send, refuse),
    );
    byId("sampling").append(card);
    card.scrollIntoView({ block: "nearest" });
  }).finally(() => card.remove());
};
