import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { build, run, scratch, start } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const synapsegen = build("cmd/synapsegen");

for (const sdk of ["go-sdk", "mcp-go"]) {
  test(`a new ${sdk} project shows its die over HTTP, and rolls again`, async (t) => {
    const cwd = scratch();
    run(synapsegen, ["init", "--server", sdk, cwd]);
    run("go", ["build", "-o", "server", "."], { cwd });
    const server = await start(t, join(cwd, "server"), ["-http", "127.0.0.1:0"]);
    const { url } = await start(t, synapsegen, ["preview", "--url", server.url], { cwd });
    const page = await browser.open(t, url);
    await page.click("#run");
    await page.waitForSelector("iframe:not(.concealed)");
    const view = page.mainFrame().childFrames().at(-1).childFrames()[0];
    const showsARoll = async () => {
      const text = await view.locator("#pips", { hasText: "You rolled" }).textContent();
      assert.equal(text, `You rolled ${await view.locator("#die span").count()}`);
    };

    await showsARoll();
    await view.evaluate(() => document.getElementById("pips").replaceChildren());
    await view.click("#again");
    await showsARoll();
    assert.deepEqual(page.noise, []);
  });
}
