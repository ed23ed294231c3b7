// The preview in a browser whose user has blocked storage.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { assertFinds } from "../support/finding-cases/index.js";
import { ours } from "../support/finding-cases/views.js";
import { build, root, run, scratch, start } from "../support/project.js";

const SETTINGS = {
  "third-party storage": { cookie_controls_mode: 1 },
  "all storage": { default_content_setting_values: { cookies: 2 } },
};
const synapsegen = build("cmd/synapsegen");

for (const [blocked, profile] of Object.entries(SETTINGS)) {
  test(`with ${blocked} blocked, a view works, or is told why not`, async (t) => {
    const dir = scratch();
    mkdirSync(`${dir}/Default`);
    writeFileSync(`${dir}/Default/Preferences`, JSON.stringify({ profile }));
    const views = { fine: { html: ours() }, stores: { html: ours("", "localStorage.a") } };
    writeFileSync(`${dir}/views.json`, JSON.stringify(views));
    const server = ["node", root("test/support/views-server.js"), `${dir}/views.json`];
    const { url } = await start(t, synapsegen, ["preview", "--", ...server]);
    const executablePath = run(root("scripts/chromium"), []).trim();
    const context = await chromium.launchPersistentContext(dir, { executablePath });
    t.after(() => context.close());
    const [page] = context.pages();
    await page.goto(url);

    await page.click("#run");
    await page.frameLocator("iframe").frameLocator("iframe").getByText("fine").waitFor();
    assert.equal(await page.textContent("#problems"), "");
    await page.check('[value="stores"]');
    await page.click("#run");
    const item = await page.waitForSelector("#problems li");
    const finding = await item.evaluate(({ dataset, children: [, , text, remedy] }) => ({
      ...dataset,
      text: text.textContent,
      remedy: remedy.textContent,
    }));
    assertFinds([finding], { "blocked-third-party": /localStorage/ });
  });
}
