// Shows what a real host would have acted on.

import type { OfferedFile, ViewRequest } from "../../browser/mount/requests.js";
import { button, byId, element, save } from "./dom.js";
import { excerpt, jsonExcerpt } from "./excerpt.js";

const SHOWN = 100;

const text = (content: string): HTMLElement => element("p", "", excerpt(content));

/** Only a web address becomes a link, since any other scheme could run something. */
const link = (url: string): HTMLElement =>
  /^https?:\/\//i.test(url)
    ? Object.assign(element("a", "", excerpt(url)), { href: url, target: "_blank", rel: "noreferrer" })
    : text(url);

const file = ({ name, type, blob, url }: OfferedFile): HTMLElement => {
  const facts = [type, blob && `${blob.size.toLocaleString("en")} bytes`].filter(Boolean).join(", ");
  const label = element("p", "", excerpt(name), " ", element("small", "", excerpt(facts)));
  return blob
    ? element(
        "div",
        "row",
        label,
        button("Save", () => save(name, [blob])),
      )
    : element("div", "", label, link(url ?? ""));
};

const inputBox = ({
  text: prompt,
  erasedContext,
  empty,
}: Extract<ViewRequest, { kind: "input-box" }>): HTMLElement[] => {
  const emptier = button("Empty the input box", () => {
    empty();
    emptier.replaceWith(element("small", "", "Emptied."));
  });
  const erased = erasedContext ? " It has erased the model context." : "";
  const note = element("small", "", `This host does not send it, and refuses another while it is there.${erased}`);
  return [text(prompt), element("p", "", note), emptier];
};

const partsOf = (asked: Exclude<ViewRequest, { kind: "view-state" }>): [string, ...HTMLElement[]] => {
  switch (asked.kind) {
    case "link":
      return ["Open link", link(asked.url)];
    case "prompt":
      return ["Prompt", text(asked.text)];
    case "input-box":
      return ["Prompt, in the input box", ...inputBox(asked)];
    case "model-context":
      return [
        "Model context",
        text(asked.text),
        element("pre", "", asked.state === undefined ? "" : jsonExcerpt(asked.state)),
      ];
    case "download":
      return ["Download", ...asked.files.slice(0, SHOWN).map(file)];
    case "log":
      return ["Log", element("pre", "", excerpt(asked.text))];
    case "teardown":
      return ["Tear down", text("The view asks to be closed.")];
  }
};

export const showViewState = (state: unknown): void => {
  byId("view-state").hidden = state === undefined;
  byId("state").textContent = state === undefined ? "" : jsonExcerpt(state);
};

export const showViewRequest = (asked: ViewRequest): void => {
  if (asked.kind === "view-state") {
    showViewState(asked.state);
    return;
  }
  const [title, ...parts] = partsOf(asked);
  const list = byId("asked");
  list.prepend(element("li", "", element("b", "", title), ...parts));
  list.children[SHOWN]?.remove();
  list.scrollTop = 0;
  // In a narrow window the list lies below the view.
  if (asked.kind !== "log" && asked.kind !== "model-context")
    list.firstElementChild?.scrollIntoView({ block: "nearest" });
};
