// The cases of the findings. A row is an entry for views-server.js, and may also have:
//
//   finds        every cause in findings.json that it must get, in order, with a pattern for the text and the remedy
//   twin         the fields to replace for a healthy view, which must get no finding
//   host         the profile
//   theme        "dark", where it is not "light"
//   opening      "none" mounts the view with no call
//   args         the arguments of the call
//   act          what a user does once the view has settled
//   hurry        the host looks at the view with no pause, until the findings are there
//   skip         the milliseconds that the host's clock jumps once the call has started
//   endless      the view would not settle, so the case ends when the findings are there
//   giveUp       the seconds that the caller says it has waited in vain
//   unreachable  the browser cannot reach the sandbox
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { root } from "../project.js";
import { appearance, healthyAppearance } from "./appearance.js";
import { declared } from "./check.js";
import { healthy as nearMisses } from "./healthy.js";
import { loading } from "./loading.js";
import { pages } from "./page.js";
import { profiles } from "./profiles.js";
import { protocol } from "./protocol.js";

export const CAUSES = JSON.parse(readFileSync(root("internal/host/findings.json")));

const rows = [declared, loading, pages, appearance, protocol, profiles].flatMap(Object.entries);
export const broken = Object.fromEntries(rows);
assert.equal(Object.keys(broken).length, rows.length, "two cases have the same name");

const twins = rows
  .filter(([, row]) => row.twin)
  .map(([name, row]) => [`${name}-twin`, { ...row, finds: {}, endless: false, ...row.twin }]);
export const healthy = { ...nearMisses, ...healthyAppearance, ...Object.fromEntries(twins) };

const fits = (template, text) => {
  const literals = template.split(/\{\w+\}/).map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return RegExp(`^${literals.join(".*")}`, "s").test(text);
};

/** A finding does not name its cause, so this goes by the wording. Causes that read alike come out joined, and fail. */
export const causeOf = ({ id, severity, text, remedy }) =>
  Object.entries(CAUSES)
    .filter(([, it]) => it.id === id && it.severity === severity && fits(it.text, text) && fits(it.remedy, remedy))
    .map(([name]) => name)
    .join(" or ");

/** Asserts that the findings have exactly the causes of a row's `finds`. */
export const assertFinds = (found, finds = {}) => {
  assert.deepEqual(
    found.map(causeOf),
    Object.keys(finds),
    `wanted ${Object.keys(finds)}, got ${JSON.stringify(found)}`,
  );
  for (const finding of found) {
    const said = `${finding.text} ${finding.remedy}`;
    assert.match(said, finds[causeOf(finding)]);
    assert.doesNotMatch(said, /\{\w+\}/);
  }
};
