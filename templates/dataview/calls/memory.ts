// What outlasts a remount. Few hosts keep view state, so it is in the browser's session storage too.

import { parseJSON } from "../../ts/data.js";
import * as wire from "../../ts/wire.js";
import { app } from "../common/host.js";

/** What the user has chosen in a table. */
export interface Choice {
  filter?: string;
  /** A column's label. */
  sort?: string;
  direction?: number;
  /** A row's index and not a page's number, since the size of a page changes with the room. */
  first?: number;
}

interface Memory {
  tables?: Record<string, Choice>;
  /** What the model has been told that the user did. */
  done?: string[];
  /** When each form was sent. */
  sent?: Record<string, string | undefined>;
  /** When the result was first shown. */
  seen?: string | undefined;
}

export let memory: Memory = {};
let storageKey = "";
let hasStorage = false;

/** Storage is shared with other views of the server, so nothing that the user typed goes there. */
const store = (): void => {
  const tables = Object.entries(memory.tables ?? {}).map(([key, choice]) => [
    key,
    choice.filter ? { ...choice, filter: "", first: 0 } : choice,
  ]);
  try {
    sessionStorage.setItem(storageKey, JSON.stringify({ ...memory, tables: Object.fromEntries(tables) }));
    hasStorage = true;
  } catch {
    hasStorage = false; // the sandbox forbids it, or it is full
  }
};

/** Takes up the memory of a drawing. Returns when that was first shown, if this is a remount. */
export const recall = (id: string): string | undefined => {
  storageKey = `synapsegen/${id}`;
  try {
    memory = parseJSON(sessionStorage.getItem(storageKey)) as Memory;
  } catch {
    memory = {};
  }
  const { seen } = memory ?? {};
  memory = { ...memory, ...app.viewState<Memory>(), seen: seen ?? new Date().toISOString() };
  store();
  return seen;
};

export const remember = (changes: Memory): void => {
  memory = { ...memory, ...changes };
  app.setViewState(changes);
  store();
};

export const canRemember = (): boolean => {
  const greeting = { [wire.HOST_CAPABILITIES]: app.hostCapabilities } as wire.InitializeResult;
  return hasStorage || !!wire.storageOf(greeting, app.request).save;
};
