// The page: the status, a button for each trial, and the facts.

import * as wire from "../../browser/common/names.js";
import type { Report, Value } from "./api.js";
import { type Context, variablesOf } from "./handshake.js";

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

const element = (tag: string, textContent: string, properties: object = {}): HTMLElement =>
  Object.assign(document.createElement(tag), { textContent, ...properties });

export const applyTheme = (context: Context): void => {
  const { style } = document.documentElement;
  if (context[wire.THEME]) style.colorScheme = context[wire.THEME] === wire.DARK ? "dark" : "light";
  for (const [name, value] of Object.entries(variablesOf(context))) {
    if (name.startsWith("--") && typeof value === "string") style.setProperty(name, value);
  }
};

export const showHost = (host: string): void => {
  byId("host").textContent = host;
};

/** `state` is for a program that drives the view. */
export const showStatus = (state: "busy" | "asking" | "recorded" | "failed", text: string): void => {
  Object.assign(byId("status"), { textContent: text }).setAttribute("data-state", state);
};

const fill = (id: string, items: HTMLElement[]): void => {
  byId(id).replaceChildren(...items);
  (byId(id).parentElement as HTMLElement).hidden = !items.length;
};

export const showReport = ({ lines, unknown }: Report): void => {
  const items = (differing: boolean): HTMLElement[] =>
    lines
      .filter(({ differs }) => differs === differing)
      .map(({ fact, text }) => element("li", text, { id: `fact-${fact}` }));
  fill("differing", items(true));
  fill(
    "unknown",
    unknown.map((text) => element("li", text)),
  );
  fill("conforming", items(false));
};

export const addButton = (id: string, label: string, run: () => Promise<void>): void => {
  const button = element("button", label, { id, type: "button" });
  button.addEventListener("click", async () => {
    button.setAttribute("data-state", "busy");
    await run();
    button.setAttribute("data-state", "done");
  });
  byId("buttons").append(button);
  byId("trials").hidden = false;
};

export const askUser = (question: string, answers: Record<string, Value>): Promise<Value> =>
  new Promise((resolve) => {
    showStatus("asking", question);
    const buttons = Object.entries(answers).map(([label, value]) => {
      const onclick = (): void => {
        byId("answers").replaceChildren();
        resolve(value);
      };
      return element("button", label, { id: `answer-${value}`, type: "button", onclick });
    });
    byId("answers").replaceChildren(...buttons);
    buttons[0]?.focus();
  });
