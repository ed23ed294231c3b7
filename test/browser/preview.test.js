import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { after, test } from "node:test";
import { CLIENTS, launch, officialView, until } from "../support/browser.js";
import { pageWith, START } from "../support/hosts.js";
import { build, root, run, scratch, start } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const synapsegen = build("cmd/synapsegen");

const preview = async (t, args, options) => {
  const { child, url } = await start(t, synapsegen, ["preview", ...args], options);
  const page = await browser.open(t, url, { viewport: { width: 1280, height: 720 } });
  const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  const call = async (tool) => {
    if (tool) await page.check(`input[value="${tool}"]`);
    await page.click("#run");
  };
  const view = async () => {
    await page.waitForSelector("iframe:not(.concealed)");
    return page.mainFrame().childFrames().at(-1).childFrames()[0];
  };
  return { child, url, page, shows, call, view };
};

const withViews = (t, views) => {
  const file = `${scratch()}/views.json`;
  writeFileSync(file, JSON.stringify(views));
  return preview(t, ["--", "node", root("test/support/views-server.js"), file]);
};

const ours = (more = "") => pageWith({ start: START.connectUI + more });
const byHand = (script) =>
  pageWith({ client: "", start: `const send = (m) => parent.postMessage({ jsonrpc: "2.0", ...m }, "*"); ${script}` });
const HELLO =
  'send({ id: 1, method: "ui/initialize", params: { appInfo: { name: "", version: "" }, appCapabilities: {}, protocolVersion: "" } });';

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
  const { child, page, shows, call, view } = await preview(t, ["--", "go", "run", "."], {
    cwd: root("examples/forecast"),
  });
  await shows("#tools", "get_forecast");
  assert.deepEqual(
    [JSON.parse(await page.inputValue("#arguments")), await page.isDisabled('[value="get_hours"]')],
    [{ city: "Lisbon" }, true],
  );
  await page.fill("#arguments", "{");
  await call();
  await shows("#invalid", "not usable");
  await page.fill("#arguments", '{"city": "Lisbon"}');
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
  await page.selectOption("#mode", "pip");
  await until(frame, () => innerHeight === 240);
  await page.click("#teardown");
  await shows("#status", "torn down");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(run(synapsegen, ["validate", await download.path()]), /^\d\d frames, 0 findings/);
  const log = await page.textContent("#log");
  assert.deepEqual(
    [log.includes("result of ui/resource-teardown"), log.includes('"days": ['), log.includes('"displayMode": "pip"')],
    [true, false, true],
  );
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
  const { page, call, view, shows } = await preview(t, ["--url", url]);
  await shows("#tools", "get_forecast");
  await page.fill("#arguments", '{"city": "Tokyo"}');
  await call();
  await until(await view(), () => city.textContent === "Tokyo");
  child.kill();
  await shows("#outage", "the connection to the server ended");
});

test("a view on the official SDK, and one on connect()", async (t) => {
  const client = officialView(
    "app.ontoolresult = (result) => { document.body.textContent = result.structuredContent.name; }",
  );
  const inputSchema = {
    type: "object",
    required: ["n", "o"],
    properties: { n: { type: "integer", minimum: 1 }, o: { $ref: "#/$defs/O" }, d: { default: "x" }, skipped: {} },
    $defs: { O: { enum: ["a"] } },
  };
  const { page, call, view, shows } = await withViews(t, {
    official: { html: pageWith({ client, start: "" }), inputSchema },
    second: { html: pageWith({ start: START.connect }) },
  });
  await call("official");
  assert.deepEqual(JSON.parse(await page.inputValue("#arguments")), { n: 1, o: "a", d: "x" });
  const frame = await view();
  await until(frame, () => document.body.textContent === "official");
  assert.deepEqual(await frame.evaluate(() => app.requestDisplayMode({ mode: "fullscreen" })), { mode: "fullscreen" });
  assert.equal(await frame.evaluate(async () => (await app.listServerResources()).resources.length), 2);
  await shows("#tally", "no findings");
  await call("second");
  await shows("#log", "Dropped: it came before ui/initialize");
  await until(await view(), () => seen[0]?.name === "second");
});

test("says why a view is blank", async (t) => {
  const initialized =
    'addEventListener("message", () => send({ method: "ui/notifications/initialized" }), { once: true });';
  const cases = {
    silent: [{ html: "<p>no client" }, "No handshake"],
    misnamed: [{ html: byHand(HELLO.replace("appInfo", "clientInfo")) }, "No handshake"],
    unfinished: [{ html: byHand(HELLO) }, "never sent ui/notifications/initialized"],
    early: [
      {
        html: byHand(
          `send({ method: "ui/notifications/size-changed", params: { height: 99 } }); ${HELLO} ${initialized}`,
        ),
      },
      "No size",
    ],
    mime: [{ html: ours(), mimeType: "text/html" }, "Wrong MIME type"],
    unreadable: [{}, "no such file"],
    csp: [
      { html: '<script src="http://localhost:9/app.js"></script>' },
      "CSP violationscript-src-elem blocked http://localhost:9/app.js",
    ],
    broken: [{ html: "<script>\n\nnope()</script>" }, "nope is not defined (line 3"],
    loose: [{ html: ours(), meta: { csp: { connectDomains: ["https://a.example; script-src *"] } } }, "Bad CSP entry"],
  };
  const { page, call, shows } = await withViews(
    t,
    Object.fromEntries(Object.entries(cases).map(([name, [view]]) => [name, view])),
  );
  for (const [name, [, reason]] of Object.entries(cases)) {
    await call(name);
    await shows("#problems", reason);
    if (name !== "loose") assert.equal(await page.locator("iframe:not(.concealed)").count(), 0, name);
    if (name === "misnamed") await shows("#log .fault", "params.appInfo: It is required but missing.");
  }
  await page.uncheck("#strict");
  await call("silent");
  await page.waitForSelector("iframe:not(.concealed)");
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
      listedMeta: { csp: { connectDomains: [origin, "http://127.0.0.1:*"] }, permissions: { clipboardWrite: {} } },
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
  const refusal = page.waitForResponse((response) => response.url().endsWith("/api/restart"));
  await frame.evaluate((to) => void fetch(`${to}api/restart`, { method: "POST", mode: "no-cors", body: "{}" }), url);
  assert.equal((await refusal).status(), 403);
});

test("refuses a foreign Host or Origin", async (t) => {
  const { url } = await withViews(t, { a: { html: CLIENTS.script } });
  const { origin, port, hostname } = new URL(url);
  const status = async (method, headers) =>
    (
      await once(
        request(method === "GET" ? url : `${url}api/tools`, { method, headers }).end(method === "GET" ? "" : "{}"),
        "response",
      )
    )[0].resume().statusCode;
  assert.deepEqual(
    [hostname, await status("POST", { origin }), await status("GET", { host: `localhost:${port}` })],
    ["127.0.0.1", 200, 200],
  );
  for (const [method, headers] of [
    ["POST", {}],
    ["POST", { origin: "null" }],
    ["POST", { origin: "https://site.example" }],
    ["POST", { host: `site.example:${port}`, origin: `http://site.example:${port}` }],
    ["GET", { host: `site.example:${port}` }],
  ]) {
    assert.equal(await status(method, headers), 403, JSON.stringify(headers));
  }
});

test("shows the server's text as text, its death, and a restart", async (t) => {
  const { page, call, shows, view } = await withViews(t, { fine: { html: ours() }, crash: { html: ours() } });
  await shows("#server", "<i>views</i>");
  await shows("#tools", "<img src=x>");
  const before = await page.textContent("#server");
  await call("crash");
  await shows("#outage", "exit status 7");
  await shows("#outage", "<b>out of memory</b>");
  await page.check('[value="fine"]');
  await page.click("#restart");
  await page.waitForSelector("#outage", { state: "hidden" });
  await until(await view(), () => seen[0]?.name === "fine");
  assert.notEqual(await page.textContent("#server"), before);
});
