// The preview and check, against a server behind OAuth.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ours } from "../support/finding-cases/views.js";
import { preview, synapsegen } from "../support/preview.js";
import { build, scratch, start } from "../support/project.js";

/** Every secret of the mock holds this. */
const SECRET = /hush/;
const locked = build("test/support/locked");

const startLocked = async (t) => {
  const file = `${scratch()}/view.html`;
  writeFileSync(file, ours());
  const { url } = await start(t, locked, [file]);
  return { url, post: (path) => fetch(url + path, { method: "POST" }) };
};

test("the preview signs in, and recovers from errors over HTTP", async (t) => {
  const { url, post } = await startLocked(t);
  const { child, page, shows, call, view } = await preview(t, ["--url", url, "--header", "X-Name: Anderson"]);
  let seen = "";
  child.stderr.on("data", (data) => (seen += data));
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => (seen += payload)));
  const signIn = async (answer) => {
    await page.click(".sign-in button");
    await page.click(answer);
  };
  const works = async () => {
    await call("whoami");
    await (await view()).getByText("Anderson").waitFor();
  };

  await shows(".sign-in", "HTTP 401");
  await signIn("#deny");
  await shows(".sign-in", "access_denied");
  await page.click("#restart");
  await shows(".sign-in", "HTTP 401");
  await signIn("#allow");
  await works();
  assert.ok(await page.isHidden("#outage"));
  assert.doesNotMatch(page.url(), /code/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(readFileSync(await download.path(), "utf8"), /"name":"\[redacted\]"/);

  await post("/expire");
  await works();
  await post("/fail?status=429");
  await call();
  await shows("#problems", "The server limits requests");
  await works();

  await post("/revoke");
  await call();
  await signIn("#allow");
  await works();
  assert.match(seen, /redacted/);
  assert.doesNotMatch(seen, SECRET);
});

test("check takes a client's secret from the environment", async (t) => {
  const { url, post } = await startLocked(t);
  const check = (secret, ...args) => {
    const options = { env: { ...process.env, SECRET: secret }, cwd: scratch(), encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(synapsegen, ["check", "--url", url, ...args], options);
    assert.doesNotMatch(stdout + stderr, SECRET);
    return `${status} ${stdout}${stderr}`;
  };
  const fromEnvironment = `\${SECRET}`;
  const client = ["--client-id", "known", "--client-secret", fromEnvironment];
  assert.match(check("", "--static"), /^2 .*HTTP 401.*--token.*--client-secret/s);
  assert.match(check("", "--static", ...client), /^2 .*needs the environment variable SECRET/s);
  assert.match(check("hush-wrong", "--static", ...client), /^2 .*gave no token.*invalid_grant/s);
  assert.match(check("hush-wrong", "--static", "--token", fromEnvironment), /^2 .*"\[redacted\]" is not valid/s);
  assert.match(check("hush-client/secret", "--call", "whoami", "--header", "X-Name: Anderson", ...client), /^0 /);
  assert.match(check("hush-client/secret", "--call", "whoami", ...client), /^1 .*holds our token/s);
  await post("/fail?status=503");
  assert.match(check("hush-client/secret", "--call", "whoami", ...client), /^1 .*HTTP 503.*any proxy/s);
});
