// The room that the view has, and how the host follows a size.

import * as wire from "../../browser/common/names.js";
import type { Facts } from "./api.js";
import type { Context } from "./handshake.js";
import { type Peer, pause } from "./peer.js";

/** A host that grants this height counts as having no limit. */
const TALL = 20_000;
const STEP_MS = 50;
/** A height has settled after the first number of steps, and will not change after the second. */
const STEADY_STEPS = 6;
const PATIENT_STEPS = 20;

/** Asks for a height, and gives the one that the frame comes to rest at. */
const heightFor = async (peer: Peer, height: number): Promise<number> => {
  let last = innerHeight;
  peer.notify(wire.SIZE_CHANGED, { [wire.HEIGHT]: height });
  for (let steps = PATIENT_STEPS; steps > 0 && innerHeight !== height; steps--) {
    // The ping makes a step last longer while the host is busy.
    await Promise.all([pause(STEP_MS), peer.ask(wire.PING, {}, 4 * STEP_MS)]);
    if (innerHeight !== last) steps = STEADY_STEPS;
    last = innerHeight;
  }
  return innerHeight;
};

export const measureContainer = async (peer: Peer, context: Context): Promise<Facts> => {
  // The page's own CSS leaves the body's padding alone.
  const bodyPadding = Math.round(Number.parseFloat(getComputedStyle(document.body).paddingLeft));
  if ((context[wire.MODE] ?? wire.INLINE) !== wire.INLINE) return { bodyPadding };
  // The first size shows the frame, whose height until then says nothing.
  const least = await heightFor(peer, 2);
  const most = await heightFor(peer, TALL);
  if (!innerWidth || !most) return { bodyPadding };
  const room = Object(context[wire.DIMENSIONS]);
  const fixedHeight = least === most;
  return {
    bodyPadding,
    width: innerWidth,
    flexibleWidth: wire.DIMENSIONS in context ? room[wire.ROOM_WIDTH] === undefined : undefined,
    heightLimit: most < TALL ? most : 0,
    fixedHeight,
    minHeight: fixedHeight || least <= 2 ? 0 : least,
  };
};

export const followContent = (peer: Peer): void => {
  const send = (): void =>
    peer.notify(wire.SIZE_CHANGED, {
      [wire.HEIGHT]: Math.ceil(document.documentElement.getBoundingClientRect().height),
    });
  // A hidden frame gets no observations.
  send();
  new ResizeObserver(send).observe(document.documentElement);
};
