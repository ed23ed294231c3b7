// That the table of findings and its cases agree. This needs no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exclusive, frozen, gated, mute, stopping, submitted, viewless } from "../support/finding-cases/check.js";
import { broken } from "../support/finding-cases/index.js";
import { root } from "../support/project.js";
import { verdicts } from "../support/verdict-cases.js";

const read = (path) => readFileSync(root(path), "utf8");

const CAUSES = /type Cause =([^;]*)/.exec(read("internal/host/browser/common/api.ts"))[1].match(/[\w-]+/g);

/** The causes that no view or server can bring about at will, each with the Go test that does. */
const BY_HAND = {
  "page-lost": "internal/host/headless/view_test.go",
  "build-project-file": "internal/host/host_test.go",
  "build-generate": "internal/host/host_test.go",
  "build-before": "internal/host/host_test.go",
  "build-tools": "internal/host/host_test.go",
  "build-types": "internal/host/host_test.go",
  "allow-unmatched": "cmd/synapsegen/testdata/check-project.txtar",
  "saved-tools-stale": "cmd/synapsegen/testdata/chosen-tools.txtar",
};

test("every cause has a case", () => {
  const declarations = JSON.parse(read("internal/host/testdata/declarations.json"));
  const tested = [
    ...Object.values(verdicts).flatMap(({ finds }) => Object.keys(finds)),
    ...declarations.flatMap(({ finds = [] }) => finds),
    ...[
      ...Object.values(broken),
      ...Object.values(stopping),
      ...Object.values(gated),
      ...Object.values(submitted),
      exclusive,
      viewless,
      mute,
      frozen,
    ].flatMap(({ finds }) => Object.keys(finds)),
    ...CAUSES.filter((cause) => read("internal/host/stale_test.go").includes(`finds: "${cause}"`)),
    ...CAUSES.filter((cause) => read("internal/host/incidents_test.go").includes(`"${cause}"`)),
    ...Object.keys(BY_HAND).filter((cause) => read(BY_HAND[cause]).includes(`"${cause}"`)),
  ];
  assert.deepEqual(
    CAUSES.filter((cause) => !tested.includes(cause)),
    [],
  );
});
