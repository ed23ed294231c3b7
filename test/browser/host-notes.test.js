// What the preview says about the chosen host profile.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { scratch } from "../support/project.js";
import { ourPage, withWitness } from "../support/witness.js";

const OWN = {
  format: 1,
  name: "claude",
  host: "<img src=x>",
  version: "3",
  date: "2026-12-29",
  measured: { width: 300, flexibleWidth: false, forms: true, advertises: ["logging"] },
  reported: [{ source: "<i>A manual</i>", date: "2026-11-01", facts: { links: "web" } }],
};

test("the preview explains the host", async (t) => {
  const file = `${scratch()}/own.json`;
  writeFileSync(file, JSON.stringify(OWN));
  const { page, open } = await withWitness(t, { ours: { html: ourPage() } }, ["--host", file]);
  const rows = () => page.locator("#host-facts :is(dt, li)").allTextContents();

  await t.test("of a file, whose texts stay text", async () => {
    assert.equal(await (await open("ours")).evaluate(() => innerWidth), 300);
    assert.equal(await page.inputValue("#host"), file);
    assert.match(
      await page.textContent("#host-summary"),
      /^<img src=x> 3: 4 differences from the spec, 3 measured\. \d+ facts unknown\.$/,
    );
    const shown = await rows();
    assert.deepEqual(shown.slice(0, 2), ["Measured 2026-12-29", "Limits an inline view to 300 px of width"]);
    assert.deepEqual(shown.slice(4, 7), [
      "Reported 2026-11-01. <i>A manual</i>",
      "Opens only http and https links",
      "Unknown The real host may differ",
    ]);
    assert.match(shown[7], /^Refused here.*sampling/);
    assert.match(shown[8], /^Played here as the spec has it.*progress/);
    assert.doesNotMatch(shown.join(), /form submission/);
  });

  await t.test("of the built-in profile of the same name", async () => {
    await page.selectOption("#host", "claude");
    assert.match(await page.textContent("#host-summary"), /^Claude: \d+ differences from the spec, none measured/);
    assert.match((await rows()).join(), /^Reported 2026-.*MCPJam.*720 px of width/);
  });

  await t.test("and says nothing of the spec's own", async () => {
    await page.click("#host-summary");
    assert.equal(await page.isVisible("#host-facts"), true);
    await page.selectOption("#host", "spec");
    assert.equal(await page.isVisible("#host-notes"), false);
  });
});
