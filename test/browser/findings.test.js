import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { bundle } from "../support/browser.js";
import { casesFor } from "../support/finding-cases.js";
import { withViews } from "../support/preview.js";
import { root } from "../support/project.js";

const FILES = { "/throws.js": "\nnull.a", "/data": "data" };
const other = createServer(({ url }, response) => {
  const type = url.endsWith(".js") ? "text/javascript" : "text/plain";
  response.writeHead(FILES[url] ? 200 : 404, { "access-control-allow-origin": "*", "content-type": type });
  response.end(FILES[url]);
});
await once(other.listen(0, "127.0.0.1"), "listening");
after(() => other.close().closeAllConnections());

const { healthy, broken, slow } = casesFor(`http://127.0.0.1:${other.address().port}`);

// That a finding is absent shows only once the view has settled, so the table mounts its views itself.
const MOUNTER = bundle(`import { Connection } from "./internal/hosting/host/browser/common/connection.js";
  import { Mount } from "./internal/hosting/host/browser/mount/mount.js";
  const connection = new Connection();
  const listed = new Promise((resolve) => connection.listen({ state: (s) => s.phase === "ready" && resolve(s.tools) }));
  const container = document.createElement("div");
  container.id = "mounted";
  container.style = "position: fixed; inset: 0; z-index: 99; overflow: auto; background: white";
  document.body.append(container);
  window.mountView = async ({ name, host = "spec", opening = "call" }) => {
    await window.mount?.tearDown();
    const setup = await connection.ask("setup", {});
    const ignore = () => {};
    const profile = setup.profiles.find((profile) => profile.name === host);
    container.style.width = profile.width ? profile.width + "px" : "";
    window.found = [];
    window.mount = new Mount({
      connection, setup, profile, container, theme: "light", mode: "inline", strict: true, viewState: {},
      tool: (await listed).find((tool) => tool.name === name),
      opening: { kind: opening, args: "{}" },
      listener: { frame: ignore, changed: ignore, asked: ignore, findings: (all) => (window.found = all) },
    });
  };`);

const check = async (t, cases) => {
  // CASES=a,b runs only those.
  const only = process.env.CASES?.split(",");
  const { page } = await withViews(t, cases);
  await page.evaluate(`{${MOUNTER}}`);
  const settled = () => page.evaluate(() => mount.settled().then(() => found));
  for (const [name, { host, opening, act, finds = [] }] of Object.entries(cases)) {
    if (only && !only.includes(name)) continue;
    await t.test(name, async () => {
      await page.evaluate((options) => mountView(options), { name, host, opening });
      let found = await settled();
      if (act) {
        assert.deepEqual(found, []);
        await act(page.mainFrame().childFrames().at(-1).childFrames()[0]);
        found = await settled();
      }
      const ids = found.map(({ id }) => id);
      const expected = finds.map(([id]) => id);
      assert.deepEqual(ids, expected, `got ${JSON.stringify(found.map(({ id, text }) => `${id}: ${text}`))}`);
      for (const [i, { text, remedy }] of found.entries()) {
        assert.match(`${text} ${remedy}`, finds[i][1]);
        assert.doesNotMatch(text + remedy, /\{\w+\}/);
      }
    });
  }
};

test("a healthy view has no finding", (t) => check(t, healthy));

test("a broken view gets its cause, and nothing else", (t) => check(t, broken));

test("the page shows a slow call, never as an empty view, and takes it back", async (t) => {
  const { page, call, findings } = await withViews(t, { slow });
  await call("slow");
  await page.waitForSelector('#problems li[data-id="tool-pending"]');
  assert.equal((await findings()).length, 1);
  await page.waitForSelector("#problems li", { state: "detached" });
});

test("the page says that no tool has a view", async (t) => {
  const { page } = await withViews(t, { plain: { viewless: true } });
  await page.waitForSelector('#problems li[data-id="no-view"]');
});

test("every finding has a case and an entry in the docs", () => {
  const causes = Object.values(JSON.parse(readFileSync(root("internal/hosting/host/findings.json"))));
  const tested = ["tool-pending", "no-view", ...Object.values(broken).flatMap(({ finds }) => finds.map(([id]) => id))];
  const docs = readFileSync(root("docs/blank-view.md"), "utf8");
  const ids = [...new Set(causes.map(({ id }) => id))];
  assert.deepEqual(
    ids.filter((id) => !tested.includes(id) || !docs.includes(`| \`${id}\` |`)),
    [],
  );
});
