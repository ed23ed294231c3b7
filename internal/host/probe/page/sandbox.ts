// What the sandbox and the CSP allow.

import { type Facts, setup } from "./api.js";
import { pause } from "./peer.js";

const FEATURES = ["camera", "microphone", "geolocation", "clipboard-write"];
const PATIENCE_MS = 3000;

/** Only Chromium tells this without asking the user. */
const grants = (): string[] | undefined => {
  const policy = Object(document).featurePolicy;
  return policy && FEATURES.filter((feature) => policy.allowsFeature(feature));
};

/** Runs scratch.ts in a frame that inherits the sandbox and the CSP, where a form or a base URL disturbs nothing. */
const askScratchFrame = async (): Promise<Facts> => {
  const script = document.createElement("script");
  script.textContent = document.getElementById("scratch")?.textContent ?? "";
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: script.outerHTML });
  const { port1, port2 } = new MessageChannel();
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(setup.declared, "*", [port2]), { once: true });
  const facts: Facts = {};
  const finished = new Promise<void>((resolve) => {
    port1.onmessage = ({ data }) => (data ? Object.assign(facts, data) : resolve());
  });
  document.body.append(frame);
  await Promise.race([finished, pause(PATIENCE_MS)]);
  frame.remove();
  return facts;
};

export const measureSandbox = async (): Promise<Facts> => ({
  ...(await askScratchFrame()),
  sameOrigin: origin !== "null",
  grants: grants(),
});
