// The cases of the findings. A row is an entry for views-server.js, and may also have:
//
//   finds        every cause that it must get, in order, with a pattern for the text and the remedy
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
import { appearance, healthyAppearance } from "./appearance.js";
import { declared } from "./check.js";
import { drawings } from "./drawings.js";
import { healthy as nearMisses } from "./healthy.js";
import { loading } from "./loading.js";
import { pages } from "./page.js";
import { profiles } from "./profiles.js";
import { protocol } from "./protocol.js";

const rows = [declared, loading, pages, appearance, protocol, profiles, drawings].flatMap(Object.entries);
export const broken = Object.fromEntries(rows);
assert.equal(Object.keys(broken).length, rows.length, "two cases have the same name");

const twins = rows
  .filter(([, row]) => row.twin)
  .map(([name, row]) => [`${name}-twin`, { ...row, finds: {}, endless: false, ...row.twin }]);
export const healthy = { ...nearMisses, ...healthyAppearance, ...Object.fromEntries(twins) };

export const causeOf = ({ cause }) => cause;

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
