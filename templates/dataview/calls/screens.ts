// The results that the page holds: the one that opened it, and those that the user has opened from there.

import type { Call, Members, Table } from "../common/drawing.js";
import { callTool } from "../common/host.js";
import { hashOf } from "../common/json.js";
import { tablesIn } from "../common/walk.js";
import { canRepeat, type Drawn, drawResult } from "./ways.js";

export interface Screen extends Drawn {
  /** It starts the key of all that is on the screen. */
  key: string;
  /** When its data was read, if that is known. */
  at: string | undefined;
  /** The user has changed something since then. */
  isStale?: boolean;
  /** The key of the button that opened it. */
  openedBy?: string;
  /** How often More was pressed in each table. */
  loaded: number[];
  reading?: Promise<void>;
}

/** The last is the one in sight. */
export const screens: Screen[] = [];

/** Its event says that the screen in sight, or its data, is another. */
export const screenChanges = new EventTarget();

const changed = (): void => {
  screenChanges.dispatchEvent(new Event("change"));
};

export const showFirst = (drawn: Drawn, key: string, at: string | undefined, isStale: boolean): void => {
  screens.splice(0, screens.length, { ...drawn, key, at, isStale, loaded: [] });
  changed();
};

/** Calls a tool, and draws its answer in that tool's own view. */
export const fetchDrawn = async ({ tool, readOnly }: Call, args: Members): Promise<Drawn> =>
  drawResult({ tool: { name: tool, readOnly }, args }, await callTool(tool, args));

export const open = async (call: Call, args: Members, openedBy: string): Promise<void> => {
  const from = screens.at(-1);
  const drawn = await fetchDrawn(call, args);
  // The user has gone elsewhere in the meantime.
  if (from !== screens.at(-1)) return;
  const key = hashOf(JSON.stringify([from?.key, call.tool, args]));
  screens.push({ ...drawn, key, at: new Date().toISOString(), openedBy, loaded: [] });
  changed();
};

export const back = (): void => {
  screens.pop();
  changed();
};

/** Adds the rows of the same table in the next result. Its columns may be others, if some cells are conditional. */
const extend = async (table: Table, index: number): Promise<void> => {
  const call = table.more as Call;
  const { root, isFallback } = await fetchDrawn(call, call.args);
  if (isFallback) throw Error("The next rows could not be drawn.");
  const tables = tablesIn(root);
  const next = tables[index] ?? tables[0];
  const columns = [...new Set([...table.columns, ...(next?.columns ?? [])])];
  const places = columns.map((label) => next?.columns.indexOf(label) ?? -1);
  const rows = (next?.rows ?? []).map((row) => ({ ...row, cells: places.map((place) => row.cells[place] ?? null) }));
  Object.assign(table, { columns, rows: table.rows.concat(rows), more: next?.more });
};

/** `loaded` is called before the new rows show. */
export const loadMore = async (table: Table, loaded: () => unknown): Promise<void> => {
  const screen = screens.at(-1) as Screen;
  const index = tablesIn(screen.root).indexOf(table);
  await extend(table, index);
  screen.loaded[index] = (screen.loaded[index] ?? 0) + 1;
  loaded();
  changed();
};

/** Calls a screen's tool again, and loads as many rows as it had. Of several reads, the one that began last counts. */
export const readAgain = (screen: Screen): Promise<void> => {
  const read = async (): Promise<void> => {
    const at = new Date().toISOString();
    const args = screen.args as Members;
    const drawn = await drawResult(screen, await callTool(screen.tool?.name as string, args));
    for (const [index, table] of tablesIn(drawn.root).entries()) {
      for (let n = 0; table.more && n < (screen.loaded[index] ?? 0); n++) await extend(table, index);
    }
    if (screen.reading !== reading) return screen.reading;
    Object.assign(screen, { root: drawn.root, isFallback: drawn.isFallback, at, isStale: false });
    changed();
  };
  const reading = read();
  screen.reading = reading;
  return reading;
};

/** Notes a write, and brings the screen in sight up to date if it can. The others wait for Back. */
export const afterWrite = async (): Promise<void> => {
  for (const screen of screens) screen.isStale = true;
  const screen = screens.at(-1) as Screen;
  if (canRepeat(screen)) await readAgain(screen);
};
