// What the page tells the preview and check. No real host listens.

import type { Fault, Members } from "./drawing.js";

/** A call that the page offers. */
export interface Offer {
  /** What the user would press, such as "Close: The oven is cold". */
  name: string;
  tool: string;
  /** Absent if only the tool is known, as for an action on a list with no rows. */
  args?: Members;
  /** The paths of the arguments that a form asks for. What `args` has there is no fault. */
  asked?: string[][];
}

export interface Report {
  faults: Fault[];
  offers: Offer[];
}

/** The event's detail is a function, so that nothing is gathered unless someone listens. Reports add up. */
export const report = (gather: () => Report): void => {
  dispatchEvent(new CustomEvent("synapsegen-report", { detail: gather }));
};

export const reportFaults = (faults: Fault[] | undefined): void => {
  if (faults?.length) report(() => ({ faults, offers: [] }));
};
