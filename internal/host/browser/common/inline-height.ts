import type { Profile } from "./api.js";

/** The height of the frame that a host gives an inline view which asks for `height`. */
export const inlineHeight = ({ fixedHeight, heightLimit, minHeight }: Profile, height: number): number =>
  fixedHeight && heightLimit ? heightLimit : Math.min(Math.max(height, minHeight), heightLimit || Infinity);
