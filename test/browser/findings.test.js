import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { bundle } from "../support/browser.js";
import { installClock } from "../support/clock.js";
import { assertFinds, broken, causeOf, healthy } from "../support/finding-cases/index.js";
import { bare, OTHER } from "../support/finding-cases/views.js";
import { withViews } from "../support/preview.js";

const FILES = { "/throws.js": "\nnull.a", "/data": "data" };
const other = createServer(({ url }, response) => {
  if (url === "/hangs.js") return;
  if (url === "/private") return response.end("no CORS headers");
  const type = url.endsWith(".js") ? "text/javascript" : "text/plain";
  response.writeHead(FILES[url] ? 200 : 404, { "access-control-allow-origin": "*", "content-type": type });
  response.end(FILES[url]);
});
await once(other.listen(0, "127.0.0.1"), "listening");
after(() => other.close().closeAllConnections());

const withOrigin = (cases) =>
  JSON.parse(JSON.stringify(cases).replaceAll(OTHER, `http://127.0.0.1:${other.address().port}`));

// That a finding is absent shows only once the view has settled, so the table mounts its views itself.
const MOUNTER = bundle(`import { Connection } from "./internal/host/browser/common/connection.js";
  import { Mount } from "./internal/host/browser/mount/mount.js";
  import { ROUND_MS } from "./internal/host/browser/diagnosis/rounds.js";
  const connection = new Connection();
  const listed = new Promise((resolve) => connection.listen({ state: (s) => s.phase === "ready" && resolve(s.tools) }));
  const container = document.createElement("div");
  container.id = "mounted";
  container.style = "position: fixed; inset: 0; z-index: 99; overflow: auto; background: white";
  document.body.append(container);
  // With a border the frame never gets the height that a view asks for, and the host waits for that.
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("#mounted iframe { display: block; border: 0 }");
  let wake = () => {};
  const when = async (holds) => {
    while (!holds()) await new Promise((resolve) => (wake = resolve));
  };
  window.hurry = (on) => (clock.dropsUpTo = on ? ROUND_MS : 0);
  window.calling = () => when(() => mount.status.call.phase !== "none");
  window.foundOtherThan = (known) => when(() => JSON.stringify(found) !== known).then(() => found);
  window.mountView = async ({ name, host = "spec", opening = "call", theme = "light", args = {} }) => {
    // A hand-written view does not answer the request to tear down, and the host would wait for it.
    await Promise.all([window.mount?.tearDown(), clock.skip(5000)]);
    const setup = await connection.ask("setup", {});
    const profile = setup.profiles.find((profile) => profile.name === host);
    container.style.width = profile.width ? profile.width + "px" : "";
    window.found = [];
    window.mount = new Mount({
      connection, setup, profile, container, theme, mode: "inline", strict: true, viewState: {},
      tool: (await listed).find((tool) => tool.name === name),
      opening: { kind: opening, args: JSON.stringify(args) },
      listener: {
        frame: () => {}, changed: () => wake(), asked: () => {}, findings: (all) => wake((window.found = all)),
      },
    });
  };`);

/** Gives the findings once they have the causes of `finds`, or the last ones if `signal` ends the wait. */
const awaitCauses = async (page, finds, signal) => {
  const ended = once(signal, "abort");
  let found = [];
  while (!signal.aborted && `${found.map(causeOf)}` !== `${Object.keys(finds)}`) {
    const next = page.evaluate((known) => foundOtherThan(known), JSON.stringify(found));
    found = await Promise.race([next, ended.then(() => found)]);
  }
  return found;
};

/** Mounts a row's view, and gives its findings. finding-cases/index.js explains the fields. */
const findingsOf = async (page, name, row) => {
  const { host, opening, theme, args, act, hurry, skip, endless, giveUp, readHangs, finds } = row;
  const settled = () => page.evaluate(() => mount.settled().then(() => found));
  await page.evaluate((options) => mountView(options), { name, host, opening, theme, args });
  if (giveUp) {
    if (!readHangs) await page.evaluate(() => mount.ask({ kind: "snapshot" }));
    return page.evaluate((seconds) => mount.giveUp(seconds) ?? found, giveUp);
  }
  if (hurry || skip) {
    if (skip) await page.evaluate((ms) => calling().then(() => clock.skip(ms)), skip);
    await page.evaluate((on) => hurry(on), hurry);
    const found = await awaitCauses(page, finds, AbortSignal.timeout(60_000));
    await page.evaluate(() => hurry(false));
    if (endless) return found;
  }
  if (act) {
    assertFinds(await settled(), {});
    await act(page.mainFrame().childFrames().at(-1).childFrames()[0]);
  }
  return settled();
};

test("a broken view gets its cause and nothing else, and a healthy one gets nothing", async (t) => {
  // CASES=a,b runs only those.
  const only = process.env.CASES?.split(",");
  const cases = { ...healthy, ...broken };
  assert.equal(Object.keys(cases).length, Object.keys(healthy).length + Object.keys(broken).length);
  const { page } = await withViews(t, withOrigin(cases));
  await page.evaluate(installClock);
  await page.evaluate(`{${MOUNTER}}`);
  for (const [name, row] of Object.entries(cases)) {
    if (only && !only.includes(name)) continue;
    await t.test(name, async (t) => {
      if (row.unreachable) {
        await page.route("http://localhost:*/**", (route) => route.abort());
        t.after(() => page.unrouteAll());
      }
      assertFinds(await findingsOf(page, name, row), row.finds);
    });
  }
});

test("the page shows a slow call, never as an empty view, and takes it back", async (t) => {
  const slow = { html: bare("", `ui.onData(() => document.body.append("done"))`), held: true };
  const { page, call, view, findings } = await withViews(t, { slow, release: { viewless: true } });
  await page.evaluate(installClock);
  await call("slow");
  const frame = await view();
  await page.evaluate(() => clock.skip(3000));
  await page.waitForSelector('#problems li[data-id="tool-pending"]');
  assert.equal((await findings()).length, 1);
  await frame.evaluate(() => ui.callTool("release"));
  await page.waitForSelector("#problems li", { state: "detached" });
});

test("the page takes back the warning of an echo loop that has ended", async (t) => {
  const { page, call, view } = await withViews(t, { "echo-loop": broken["echo-loop"] }, ["--host", "harsh"]);
  await page.evaluate(installClock);
  await call("echo-loop");
  await page.waitForSelector('#problems li[data-id="unsupported"]');
  await (await view()).evaluate(() => {
    app.ontoolresult = () => {};
  });
  await page.evaluate(() => clock.skip(3000));
  await page.waitForSelector("#problems li", { state: "detached" });
});

test("the page still lists a finding that is allowed", async (t) => {
  const { page, call } = await withViews(t, { throws: broken.throws }, ["--allow", "script-error:throws"]);
  await call("throws");
  const item = await page.waitForSelector('#problems li[data-id="script-error"]');
  assert.equal(await item.getAttribute("data-severity"), "allowed");
});

test("the page says that no tool has a view", async (t) => {
  const { page } = await withViews(t, { plain: { viewless: true } });
  await page.waitForSelector('#problems li[data-id="no-view"]');
});
