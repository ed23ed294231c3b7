// A value within a line.

import { fail } from "../calls/runs.js";
import { type Child, element, isolated, span } from "../common/dom.js";
import type { Node } from "../common/drawing.js";
import { isWebURL, NOTHING, textOf } from "../common/format.js";
import { app } from "../common/host.js";
import { drawBar } from "./svg.js";

const AMOUNTS = ["number", "percent", "bytes", "duration", "money", "meter"];
const VALUES = [...AMOUNTS, "time", "date", "badge", "link", "list", "summary"];

export const kindOf = (node: Node | undefined): string => (node && typeof node === "object" ? node.kind : "");

export const isAmount = (node: Node | undefined): boolean => AMOUNTS.includes(kindOf(node));

export const isValue = (node: Node | undefined): boolean => {
  if (node && typeof node === "object" && node.kind === "list") return node.items.every(isValue);
  return ["", ...VALUES].includes(kindOf(node));
};

export const link = (url: string, ...content: Child[]): HTMLElement => {
  if (!isWebURL(url)) return span("", ...content);
  const onclick = (event: Event): void => {
    event.preventDefault();
    app.openLink(url).catch(() => fail({ id: "link", label: "Open", subject: url }, "The host did not open it."));
  };
  return element("a", { href: url, title: url, onclick }, ...content);
};

/** Any other node reads as its one line. */
export const drawValue = (node: Node | undefined, hasSeconds?: boolean): HTMLElement => {
  const text = textOf(node, hasSeconds);
  if (!text) return span("muted", NOTHING);
  if (!node || typeof node === "string") return isolated(text);
  switch (node.kind) {
    case "badge":
      return span(`badge ${node.tone ?? ""}`, isolated(text));
    case "meter": {
      const bar = drawBar(`meter ${node.tone ?? ""}`, 0, Math.max(0, Math.min(node.value, 1)));
      return element("bdi", { title: `${node.value}` }, text, bar);
    }
    case "link":
      return link(node.url, isolated(text));
    case "list":
      return span("items", ...node.items.map((item) => !!textOf(item) && drawValue(item, hasSeconds)));
    default:
      // What was rounded or reworded is still within reach.
      return element("bdi", "value" in node ? { title: `${node.value}` } : {}, text);
  }
};
