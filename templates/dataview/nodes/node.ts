// Draws any node.

import { box, element, isolated, span } from "../common/dom.js";
import type { Field, Node } from "../common/drawing.js";
import { needSeconds, textOf } from "../common/format.js";
import { parseExactly } from "../common/json.js";
import { layOut } from "../shape/shape.js";
import { drawBars } from "./bars.js";
import { callButton } from "./buttons.js";
import { drawCode } from "./code.js";
import { drawDiff } from "./diff.js";
import { drawFold } from "./fold.js";
import { drawForm } from "./form.js";
import { drawLines } from "./lines.js";
import { drawLog } from "./log.js";
import { drawMarkup } from "./markup.js";
import type { Draw, Place } from "./place.js";
import { drawTable } from "./table.js";
import { drawValue, isValue, kindOf } from "./value.js";

const drawFields = (fields: Field[], className: string, place: Place): HTMLElement | false => {
  const hasSeconds = needSeconds(fields.map(({ value }) => value));
  const pairs = fields.map(({ label, value }) => {
    const content = isValue(value) ? drawValue(value, hasSeconds) : draw(value, place.within(label));
    return box(isValue(value) ? "" : "wide", element("dt", {}, isolated(label)), element("dd", {}, content));
  });
  return pairs.length > 0 && element("dl", { className }, ...pairs);
};

/** Buttons that follow each other share a line. */
const drawChildren = (children: Node[], place: Place): HTMLElement[] => {
  const drawn: HTMLElement[] = [];
  for (const [i, child] of children.entries()) {
    const part = draw(child, place);
    if (part && kindOf(child) === "button" && kindOf(children[i - 1]) === "button")
      drawn.at(-1)?.append(...part.children);
    else if (part) drawn.push(part);
  }
  return drawn;
};

export const draw: Draw = (node, place) => {
  if (!node) return undefined;
  if (typeof node === "string") return element("p", { dir: "auto" }, node);
  switch (node.kind) {
    case "table":
      return drawTable(node, place.within(`table ${node.columns[node.title ?? 0]}`), draw);
    case "record": {
      const inner = place.within("record", textOf(node.title));
      const buttons = node.buttons?.map((each) => callButton(each, inner.subject)) ?? [];
      return box(
        "stack",
        !!textOf(node.title) && element("h2", { className: "title" }, drawValue(node.title)),
        drawFields(node.fields, node.isBrief ? "brief" : "fields", inner),
        buttons.length > 0 && box("bar", ...buttons),
      );
    }
    case "lines":
      return drawLines(node, place.within("lines"));
    case "bars":
      return drawBars(node, place.within("bars"));
    case "stats":
      return drawFields(node.fields, "stats", place) || undefined;
    case "stack":
      return box("stack", ...drawChildren(node.children, place));
    case "list":
      return isValue(node) ? box("", drawValue(node)) : box("stack", ...drawChildren(node.items, place));
    case "section": {
      const children = drawChildren(node.children, place.within(node.title, node.title));
      return box("stack section", node.title && element("h2", {}, isolated(node.title)), ...children);
    }
    case "notice":
      return element("p", { className: `notice ${node.tone ?? ""}` }, isolated(node.text));
    case "button":
      return box("bar", callButton(node, place.subject));
    case "form":
      return drawForm(node, place.within(`form ${node.label} ${node.call.tool}`), draw);
    case "auto":
      return draw(layOut(parseExactly(node.json)), place);
    case "code":
      return drawCode(node.text, place.within("code"));
    case "diff":
      return drawDiff(node.text, place.within("diff"));
    case "log":
      return drawLog(node.lines, place.within("log"));
    case "markup":
      return drawMarkup(node, place.within("markup"));
    case "image":
      return element("img", { src: node.url, alt: node.text });
    case "fold": {
      const inner = place.within(node.label);
      const heading = [isolated(node.label), " ", span("muted", isolated(node.summary))];
      return drawFold(inner.key, heading, () => draw(node.content(), inner));
    }
    default:
      return box("", drawValue(node));
  }
};
