import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { test } from "node:test";
import { CLIENTS, officialView, until } from "../support/browser.js";
import { pageWith, START } from "../support/hosts.js";
import { preview, synapsegen, withViews } from "../support/preview.js";
import { build, root, run, start } from "../support/project.js";

const ours = (more = "") => pageWith({ start: START.connectUI + more });
const descendants = (pid) => {
  const table = run("ps", ["-A", "-o", "pid=,ppid=,stat="])
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const under = (parent) =>
    table.filter((row) => row[1] === `${parent}`).flatMap(([child]) => [child, ...under(child)]);
  return { found: under(pid), running: table.filter((row) => !row[2].startsWith("Z")).map(([id]) => id) };
};

test("the forecast example, through every control", async (t) => {
  const { child, page, shows, call, view, setArguments } = await preview(t, ["--", "go", "run", "."], {
    cwd: root("examples/forecast"),
  });
  await shows("#tools", "get_forecast");
  assert.equal(await page.isDisabled('[value="get_hours"]'), true);
  await setArguments("{");
  await call();
  await shows("#invalid", "not valid JSON");
  await setArguments({ city: "Lisbon" });
  await page.check("#strip");
  await call();
  let frame = await view();
  await until(frame, () => city.textContent === "Lisbon" && hours.children.length === 6);

  await frame.click("#pack");
  await frame.click("#map");
  await shows("#asked", "What should I pack");
  await shows("#asked", "openstreetmap");
  assert.equal(page.context().pages().length, 1);
  await page.selectOption("#theme", "dark");
  await page.selectOption("#width", "360px");
  await until(frame, () => document.documentElement.dataset.theme === "dark" && innerWidth === 360);
  await page.click("#teardown");
  await shows("#status", "torn down");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(run(synapsegen, ["validate", await download.path()]), /^\d\d frames, 0 findings/);
  assert.doesNotMatch(readFileSync(await download.path(), "utf8"), /"days":\[/);
  await shows("#log", "result of ui/resource-teardown");
  await shows("#tally", "no findings");

  await page.check("#hold");
  await call();
  frame = await view();
  await until(frame, () => message.textContent.startsWith("Loading"));
  await page.click("#cancel");
  await until(frame, () => message.textContent === "Cancelled in the preview");
  assert.equal(await page.textContent("#problems"), "");

  // `go run` starts the server as its own child.
  const { found } = descendants(child.pid);
  assert.ok(found.length >= 2);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.deepEqual(
    descendants(0).running.filter((pid) => found.includes(pid)),
    [],
  );
  await shows("#outage", "no longer running");
});

test("a server at a URL, until it dies", async (t) => {
  const { child, url } = await start(t, build("examples/forecast"), ["-http", "127.0.0.1:0"]);
  const { call, view, shows, setArguments } = await preview(t, ["--url", url]);
  await shows("#tools", "get_forecast");
  await setArguments({ city: "Tokyo" });
  await call();
  await until(await view(), () => city.textContent === "Tokyo");
  child.kill();
  await once(child, "exit");
  await call();
  await shows("#outage", "The connection to the server is lost");
});

test("a view on the official SDK, and one on connect()", async (t) => {
  const client = officialView(
    "app.ontoolresult = (result) => { document.body.textContent = result.structuredContent.name; }",
  );
  const { call, view, shows } = await withViews(t, {
    official: { html: pageWith({ client, start: "" }) },
    second: { html: pageWith({ start: START.connect }) },
  });
  await call("official");
  const frame = await view();
  await until(frame, () => document.body.textContent === "official");
  assert.equal(await frame.evaluate(async () => (await app.listServerResources()).resources.length), 2);
  await shows("#tally", "no findings");
  await call("second");
  await shows("#log", "Dropped: it came before ui/initialize");
  await until(await view(), () => seen[0]?.name === "second");
});

test("holds a view to its metadata and to tool visibility", async (t) => {
  const other = createServer((_, response) =>
    response.writeHead(200, { "access-control-allow-origin": "*" }).end("reached"),
  );
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close().closeAllConnections());
  const origin = `http://127.0.0.1:${other.address().port}`;
  const { url, page, call, view } = await withViews(t, {
    closed: { html: ours(), visibility: ["model"] },
    open: {
      html: ours(),
      listedMeta: { csp: { connectDomains: [origin, "ws://127.0.0.1:*"] }, permissions: { clipboardWrite: {} } },
    },
  });
  const reach = (frame) =>
    frame.evaluate(
      (to) =>
        fetch(to).then(
          (response) => response.text(),
          () => "blocked",
        ),
      origin,
    );
  await call("closed");
  let frame = await view();
  assert.equal(await reach(frame), "blocked");
  assert.match(
    await frame.evaluate(() => client.callTool("closed").catch((error) => error.message)),
    /visibility .* does not include "app"/,
  );
  assert.notEqual(await frame.evaluate(() => origin), new URL(url).origin);
  await call("open");
  await page.waitForSelector('iframe[allow="clipboard-write"]');
  frame = await view();
  assert.equal(await reach(frame), "reached");
  // Even a view whose CSP lets it reach the preview cannot go round the page.
  const opened = (to) =>
    new Promise((resolve) =>
      Object.assign(new WebSocket(to), { onopen: () => resolve(true), onerror: () => resolve(false) }),
    );
  const socket = `${url.replace("http", "ws")}socket`;
  assert.deepEqual([await page.evaluate(opened, socket), await frame.evaluate(opened, socket)], [true, false]);
});

test("refuses a foreign Host or Origin", async (t) => {
  const { url } = await withViews(t, { a: { html: CLIENTS.script } });
  const { origin, port, hostname } = new URL(url);
  const status = async (path, headers) =>
    (await once(request(url + path, { headers }).end(), "response"))[0].resume().statusCode;
  assert.deepEqual(
    [hostname, await status("", { origin }), await status("", { host: `localhost:${port}` })],
    ["127.0.0.1", 200, 200],
  );
  for (const headers of [{ origin: "null" }, { origin: "https://site.example" }, { host: `site.example:${port}` }]) {
    for (const path of ["", "socket"]) assert.equal(await status(path, headers), 403, JSON.stringify(headers));
  }
});

test("shows the server's text as text, its death, and a restart", async (t) => {
  const { page, call, shows, view } = await withViews(t, { fine: { html: ours() }, crash: { html: ours() } });
  await shows("#server", "<i>views</i>");
  await shows("#description", "<img src=x>");
  const before = await page.textContent("#server");
  await call("crash");
  await shows("#outage", "exit status 7");
  await shows("#outage", "<b>out of memory</b>");
  await shows("#showing", "call failed");
  assert.equal(await page.textContent("#problems"), "");
  await call("fine");
  await shows("#status", "not mounted");
  await page.click("#restart");
  await page.waitForSelector("#outage", { state: "hidden" });
  await until(await view(), () => seen[0]?.name === "fine");
  assert.notEqual(await page.textContent("#server"), before);
});
