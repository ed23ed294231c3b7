import type { Feature, Profile } from "./api.js";

export const supports = (profile: Profile, feature: Feature): boolean =>
  ({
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
  })[feature];
