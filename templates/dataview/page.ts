// What every part of the view shares.

import { element } from "./dom.js";
import type { Shape } from "./layout.js";

interface Page {
  /** How many rows of a table fit the host's frame. */
  rows: number;
  /** Lays out any value. It is here because tables and cards hold each other. */
  draw(value: unknown, shape: Shape, path: string[], shown?: Set<string>): Node;
  /** Hears of each action that succeeded. */
  acted(subject: string, tool: string, args: object): Promise<void>;
}

/** main.ts fills it in. */
export const page = {} as Page;

/** Each is called when the room changes, and returns false once its element is gone. */
export const onResize = new Set<() => boolean>();

export const status = element("p", { role: "status", tabIndex: -1 });

/** Writes the status line, which screen readers announce. */
export const say = (text: string, isError?: boolean): void => {
  status.className = isError ? "error" : "";
  status.textContent = text;
};
