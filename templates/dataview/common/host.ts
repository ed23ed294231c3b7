// The connection to the host, and the room that it gives.

import type { App } from "../../ts/api.js";
import { connect } from "../../ts/app.js";
import { ToolCallError } from "../../ts/errors.js";
import type * as wire from "../../ts/wire.js";
import type { Members } from "./drawing.js";
import * as names from "./names.js";

/** Nothing is drawn before it is there. */
export let app: App;

export const connectToHost = async (): Promise<void> => {
  const capabilities = { [names.DECLARED_MODES]: [names.INLINE, names.FULLSCREEN] } satisfies wire.AppCapabilities;
  app = await connect({ name: "data view", version: "1", applyTheme: true, capabilities });
};

/** Rejects for an error result too. */
export const callTool = async (name: string, args: Members): Promise<wire.CallToolResult> => {
  const { raw, isError } = await app.callTool(name, args);
  if (isError) throw new ToolCallError(raw);
  return raw;
};

export const messageOf = (error: unknown): string => (error as Error).message || "It failed.";

export const isFullscreen = (): boolean => app.hostContext[names.MODE] === names.FULLSCREEN;

export const offersFullscreen = (): boolean => !!app.hostContext[names.OFFERED_MODES]?.includes(names.FULLSCREEN);

export const toggleFullscreen = async (): Promise<void> => {
  const asked = isFullscreen() ? names.INLINE : names.FULLSCREEN;
  const answer = await app.request(names.REQUEST_MODE, { [names.ASKED_MODE]: asked }).catch(() => {});
  // A host may grant a mode in its answer alone.
  if (answer) app.hostContext[names.MODE] = answer[names.GRANTED_MODE];
};

/** In pixels, the most that a view should take of a conversation, and the least that it counts on of a screen. */
const INLINE_HEIGHT = 600;
const SCREEN_HEIGHT = 720;

/** The height that the page should keep within. */
export const roomHeight = (): number => {
  const room = app.containerDimensions;
  const limit = room?.[names.MAX_HEIGHT] ?? room?.[names.HEIGHT];
  return isFullscreen() ? (limit ?? SCREEN_HEIGHT) : Math.min(limit ?? INLINE_HEIGHT, INLINE_HEIGHT);
};
