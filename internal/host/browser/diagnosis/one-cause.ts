// One fault can be seen from two sides. This keeps the finding that says more.

import type { Cause, Finding } from "../common/api.js";
import { REFUSAL } from "../common/features.js";
import * as wire from "../common/names.js";
import type { Detected } from "./findings.js";

/** The causes of a request that the host refuses, because its profile lacks the feature. */
const REFUSALS: Cause[] = [
  "lacks-message",
  "lacks-model-context",
  "lacks-download",
  "lacks-resources",
  "lacks-listings",
  "lacks-sampling",
  "lacks-view-state",
];

const valueIn = ({ values }: Detected, name: string): string => `${values?.[name]}`;
const textOf = (found: Detected): string => valueIn(found, "text");

const spoilsCSP = ({ id, severity, text }: Finding): boolean =>
  severity === "error" && (id === "bad-csp" || (id === "bad-meta" && text.includes(`${wire.META}.${wire.META_CSP}`)));

/** A refusal that the view does not catch is also thrown. Together they are one error. */
const joinRefusal = (all: Detected[]): Detected[] => {
  const [refusal, ...more] = all.filter(({ cause }) => REFUSALS.includes(cause));
  const thrown = all.find((it) => it.cause === "script-threw" && textOf(it).includes(REFUSAL));
  // Of several refusals, there is no telling which was thrown.
  if (!refusal || more.length || !thrown) return all;
  const feature = refusal.cause.replace("lacks-", "");
  const joined: Detected = { cause: "lacks-uncaught", values: { ...thrown.values, feature } };
  return [...all.filter((it) => it !== refusal && it !== thrown), joined];
};

/**
 * Names window.openai where that is why a page throws or never shakes hands. It goes by the page's source,
 * since a getter that watched for it would change what `"openai" in window` says.
 */
export const blameOpenAI = (found: Detected, html: string): Detected => {
  if (found.cause === "handshake-none" && /window\.openai\b|openai:set_globals/.test(html)) {
    return { ...found, cause: "handshake-openai" };
  }
  if (found.cause !== "script-threw") return found;
  const key = /of undefined \(reading '(\w+)'\)/.exec(textOf(found))?.[1];
  const named = key
    ? html.includes(`window.openai.${key}`)
    : /window\.openai\b|\bopenai is not defined/.test(textOf(found));
  return named ? { ...found, cause: "script-openai" } : found;
};

/** `declared` are the findings about the view's resource and tool. */
export const onePerCause = (all: Detected[], declared: Finding[]): Detected[] => {
  const has = (cause: Cause, holds = (_: Detected) => true): boolean =>
    all.some((other) => other.cause === cause && holds(other));

  const isSaidByAnother = (found: Detected): boolean => {
    switch (found.cause) {
      case "handshake-none":
      case "handshake-unfinished":
        return has("frame-invalid");
      case "frame-invalid":
        return valueIn(found, "name") === wire.INITIALIZE && has("handshake-refused");
      case "size-none":
        return has("frame-invalid", (frame) => valueIn(frame, "name") === wire.SIZE_CHANGED);
      case "frame-early": // With no end to the handshake, every frame is early.
        return all.some(({ cause }) => cause.startsWith("handshake-"));
      case "tool-own-failed":
        return has("script-threw", (thrown) => textOf(thrown).includes(textOf(found)));
      case "csp-undeclared":
        return declared.some(spoilsCSP);
      default:
        return false;
    }
  };
  return joinRefusal(all.filter((found) => !isSaidByAnother(found)));
};
