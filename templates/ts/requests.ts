// The requests that both clients make.

import type { Request } from "./channel.js";
import { refusal } from "./errors.js";
import * as wire from "./wire.js";

const textBlocks = (text: string): wire.TextContent[] => [{ [wire.BLOCK_TYPE]: wire.TEXT_BLOCK, [wire.TEXT]: text }];

export const openLink = async (request: Request, url: string): Promise<void> => {
  const result = await request(wire.OPEN_LINK, { [wire.LINK_URL]: url });
  if (result[wire.LINK_FAILED]) throw refusal();
};

export const sendMessage = async (request: Request, text: string): Promise<void> => {
  const result = await request(wire.MESSAGE, { [wire.ROLE]: wire.USER, [wire.MESSAGE_BLOCKS]: textBlocks(text) });
  if (result[wire.MESSAGE_FAILED]) throw refusal();
};

export const updateModelContext = async (request: Request, state: object, summary?: string): Promise<unknown> =>
  request(wire.UPDATE_MODEL, {
    [wire.MODEL_STATE]: state as wire.Arguments,
    [wire.MODEL_BLOCKS]: textBlocks(summary ?? JSON.stringify(state)),
  });
