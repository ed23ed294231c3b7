import { button, byId, element } from "./dom.js";
import { described } from "./excerpt.js";

/** Lets the author stand in for the model. It rejects if they refuse, or if the view withdraws its request. */
export const answerByHand = (params: unknown, signal: AbortSignal): Promise<string> => {
  const card = element("section", "");
  return new Promise<string>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    const answer = Object.assign(element("textarea", ""), { rows: 2, placeholder: "The model's answer", ariaLabel: "The model's answer" });
    const send = button("Answer", () => resolve(answer.value));
    send.className = "primary";
    const refuse = button("Refuse", () => reject(Error("The user refused the request.")));
    card.append(
      element("h2", "", "The view asks the model"),
      element("pre", "", described(params)),
      answer,
      element("div", "row", send, refuse),
    );
    byId("sampling").append(card);
    card.scrollIntoView({ block: "nearest" });
  }).finally(() => card.remove());
};
