import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { build, run, scratch, start } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const synapsegen = build("cmd/synapsegen");

/** The status of an `initialize` that reaches `url` as it would through a tunnel named `host`. */
const statusAs = async (host, url) => {
  const headers = { host, "content-type": "application/json", accept: "application/json, text/event-stream" };
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const sent = request(url, { method: "POST", headers }).end(
    JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params }),
  );
  const [response] = await once(sent, "response");
  return response.resume().statusCode;
};

for (const sdk of ["go-sdk", "mcp-go"]) {
  test(`a new ${sdk} project shows its die over HTTP, and rolls again`, async (t) => {
    const cwd = scratch();
    run(synapsegen, ["init", "--server", sdk, cwd]);
    run("go", ["build", "-o", "server", "."], { cwd });
    const server = await start(t, join(cwd, "server"), ["-http", "127.0.0.1:0", "-public-host", "dice.example"]);
    assert.equal(await statusAs("dice.example", server.url), 200);
    assert.equal(await statusAs("other.example", server.url), 403);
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
