import type { Profile } from "./api.js";

export type Mode = Profile["modes"][number];

/** The facts that a handshake can announce. */
export type Advertised = Profile["advertises"][number];

const featuresOf = (profile: Profile) => ({
  message: profile.message !== "none",
  "model-context": profile.modelContext,
  download: profile.download,
  resources: profile.readResources,
  listings: profile.listings,
  sampling: profile.sampling,
  "view-state": profile.viewState,
  logging: profile.logging,
  "teardown-request": profile.teardownRequest,
  frames: profile.frames,
  "base-uri": profile.baseUri,
});

/** Something that a view may use and a host may lack. Each has the cause `lacks-FEATURE`. */
export type Feature = keyof ReturnType<typeof featuresOf>;

export const supports = (profile: Profile, feature: Feature): boolean => featuresOf(profile)[feature];

/** The message with which the host refuses a request for a feature that it lacks. */
export const REFUSAL = "Method not found";
