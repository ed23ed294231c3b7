// The clients as files: their size, and what importing them does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { bundle, script } from "../support/browser.js";
import { root } from "../support/project.js";

for (const [name, budget] of [
  ["synapse-ui", 5120],
  ["synapse", 5120],
]) {
  test(`${name}.iife.js is at most ${budget} bytes after gzip -9, and safe to inline`, () => {
    const { length } = execFileSync("gzip", ["-9", "-c", root(`out/mcpapps/${name}.iife.js`)]);
    assert.ok(length <= budget, `${length} bytes`);
    assert.doesNotMatch(script(name), /<\/?script|<!--|\beval\b|\bFunction\(/i);
  });
}

test("an app that imports one client bundles nothing of the other", () => {
  const only = (name) => bundle(`import { ${name} } from "./out/ts/index.js"; window.x = ${name};`);
  const [ui, app] = [only("connectUI"), only("connect")];
  for (const word of ["theme-changed", "tool-input-partial", "resources/read", "hostInfo"]) {
    assert.deepEqual([ui.includes(word), app.includes(word)], [false, true], word);
  }
  for (const word of ["synapse-ui-data", "noopener"])
    assert.deepEqual([ui.includes(word), app.includes(word)], [true, false], word);
});

test("importing where there is no window does not throw", async () => {
  const source = bundle('export * from "./out/ts/index.js"', { format: "esm" });
  const { connect, OPEN_LINK_METHOD } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  assert.equal(OPEN_LINK_METHOD, "ui/open-link");
  await assert.rejects(connect({ name: "", version: "" }), { name: "HostUnsupportedError" });
});
