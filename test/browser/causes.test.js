// That the table of findings, its cases and its docs agree. This needs no browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { exclusive, gated, mute, stopping, submitted, viewless } from "../support/finding-cases/check.js";
import { broken, CAUSES } from "../support/finding-cases/index.js";
import { root } from "../support/project.js";
import { verdicts } from "../support/verdict-cases.js";

const read = (path) => readFileSync(root(path), "utf8");

/** The causes that no view or server can bring about at will, each with the Go test that does. */
const BY_HAND = {
  "page-lost": "internal/host/headless/view_test.go",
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
    ].flatMap(({ finds }) => Object.keys(finds)),
    ...Object.keys(CAUSES).filter((cause) => read("internal/host/stale_test.go").includes(`finds: "${cause}"`)),
    ...Object.keys(CAUSES).filter((cause) => read("internal/host/incidents_test.go").includes(`"${cause}"`)),
    ...Object.keys(BY_HAND).filter((cause) => read(BY_HAND[cause]).includes(`"${cause}"`)),
  ];
  assert.deepEqual(
    Object.keys(CAUSES).filter((cause) => !tested.includes(cause)),
    [],
  );
});

test("every id has an entry in the docs", () => {
  const docs = read("docs/blank-view.md");
  assert.deepEqual(
    Object.values(CAUSES).filter(({ id }) => !docs.includes(`| \`${id}\` |`)),
    [],
  );
});
