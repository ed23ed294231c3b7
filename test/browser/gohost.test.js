// The official App, under a Go host that is built on HostHandlers.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, officialView, until, viewOf } from "../support/browser.js";
import { build, root, run, scratch, start } from "../support/project.js";

run("go", ["generate", "./host"], { cwd: root("test/servers") });
const [host, server] = ["test/servers/host", "test/servers/host/notes"].map(build);
const browser = await launch();
after(() => browser.close());

test("a Go host greets the official App, carries its calls and refuses the model's tool", async (t) => {
  const file = join(scratch(), "view.html");
  writeFileSync(file, `<!doctype html><body><script>${officialView("")}</script>`);
  const { url } = await start(t, host, ["ui://notes/view.html", server, file]);
  const view = await viewOf(await browser.open(t, url));
  await until(view, () => window.connected?.then(() => true));
  assert.deepEqual(await view.evaluate(() => app.getHostVersion()), { name: "go-host", version: "1" });

  const call = (params) =>
    view.evaluate(
      (params) =>
        app.callServerTool(params).then(
          (result) => result.structuredContent,
          ({ code, message }) => ({ code, message }),
        ),
      params,
    );
  assert.deepEqual(await call({ name: "add", arguments: { count: 2 } }), { count: 2 });
  const refusal = await call({ name: "erase" });
  assert.equal(refusal.code, -32602);
  assert.match(refusal.message, /a view may not call erase/);
  assert.deepEqual(await call({ name: "add" }), { count: 2 }, "the server must not have erased");
  assert.equal(await view.evaluate(() => app.openLink({ url: "https://example.com" }).catch((e) => e.code)), -32601);
});
