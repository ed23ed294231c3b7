// `synapsegen check`, with a browser. Its usage and --static are in cmd/synapsegen/testdata/check.txtar.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { exclusive, frozen, gated, mute, stopping, submitted, viewless } from "../support/finding-cases/check.js";
import { assertFinds, broken, healthy } from "../support/finding-cases/index.js";
import { build, root, run, scratch } from "../support/project.js";

const synapsegen = build("cmd/synapsegen");
const CHROMIUM = run(root("scripts/chromium"), []).trim();
const EVERY_HOST = ["spec", "harsh", "claude", "chatgpt", "vscode", "cursor", "copilot"].map((it) => `--host=${it}`);

const ours = (script = "") => `${healthy["ours-spec"].html}<script>${script}</script>`;

const calling = (...tools) => tools.map((tool) => `--call=${tool}`);
const serving = (views) => {
  const file = `${scratch()}/views.json`;
  writeFileSync(file, JSON.stringify(views));
  return ["--", "node", root("test/support/views-server.js"), file];
};

/** Gives the command a temporary folder of its own, by which its browser can be told from any other. */
const start = (args) => {
  const TMPDIR = scratch();
  const child = spawn(synapsegen, ["check", "--format=json", ...args], { env: { ...process.env, TMPDIR, CHROMIUM } });
  const leftovers = () => [
    ...readdirSync(TMPDIR),
    ...run("ps", ["-Awwo", "args"])
      .split("\n")
      .filter((line) => line.includes(TMPDIR)),
  ];
  return { child, leftovers };
};

const check = async (...args) => {
  const { child, leftovers } = start(args);
  const text = async (stream) => Buffer.concat(await stream.toArray()).toString();
  const [[code], stdout, stderr] = await Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  assert.equal(stderr, "");
  assert.deepEqual(leftovers(), []);
  const { findings } = JSON.parse(stdout);
  assert.equal(code, Number(findings.some(({ severity }) => severity === "error")));
  return findings;
};

/** Checks rows of finding-cases in one run. */
const checkRows = async (t, rows, ...flags) => {
  const called = Object.keys(rows).filter((name) => rows[name].called);
  const findings = await check(...flags, ...calling(...called), ...serving(rows));
  for (const [name, { finds }] of Object.entries(rows)) {
    await t.test(name, () =>
      assertFinds(
        findings.filter(({ tool }) => tool === name),
        finds,
      ),
    );
  }
  assert.deepEqual(
    findings.filter(({ tool }) => !rows[tool]),
    [],
  );
};

test("each finding is raised once, by the view that has it", (t) => {
  // The one of these that names another origin is stopped by its CSP.
  const uncalled = "unreadable mime meta csp vite caught-fetch throws silent sizeless bad-size reload loop confirm";
  const rows = Object.fromEntries(uncalled.split(" ").map((name) => [name, broken[name]]));
  for (const name of ["empty", "tool-fails", "large", "wordless"]) rows[name] = { ...broken[name], called: true };
  rows.wide = { html: ours(`document.querySelector("h1").style.width = "2000px"`), finds: { overflow: /h1/ } };
  return checkRows(t, { ...rows, plain: viewless }, "--host=claude");
});

test("a server that hides its views is a finding only for a host that does not declare the extension", async (t) => {
  await checkRows(t, gated, "--static", "--host=harsh");
  assert.deepEqual(await check("--static", ...serving(gated)), []);
  assertFinds(await check("--static", "--host=harsh", ...serving({ exclusive })), exclusive.finds);
});

test("--submission measures the rendered view", (t) => checkRows(t, submitted, "--submission=claude"));

test("a server that never answers is a finding", async () => {
  assertFinds(await check("--static", "--timeout=100ms", "--", ...mute.command), mute.finds);
});

test("a server that goes silent is one finding, and ends the run", async () => {
  const others = { second: { html: ours() }, third: { html: ours() } };
  // The first read is for the declarations, and the second for a mount.
  const runs = [1, 2].map((freezesOnRead) =>
    check("--timeout=10s", ...EVERY_HOST, ...serving({ first: { ...frozen, freezesOnRead }, ...others })),
  );
  const isError = ({ severity }) => severity === "error";
  for (const findings of await Promise.all(runs)) assertFinds(findings.filter(isError), frozen.finds);
});

for (const [example, calls] of Object.entries({
  forecast: ['get_forecast={"city":"oslo"}'],
  tracker: ["list_issues", 'get_issue={"id":1}', "chart_issues"],
})) {
  test(`the ${example} example has no error under any profile`, async () => {
    const findings = await check(...EVERY_HOST, ...calling(...calls), "--", build(`examples/${example}`));
    const errors = findings.filter(({ severity }) => severity === "error");
    assert.deepEqual(errors, []);
  });
}

test("a view on the official SDK has no finding under any profile", async () => {
  const server = serving({ official: healthy["official-spec"] });
  assert.deepEqual(await check(...EVERY_HOST, ...calling("official"), ...server), []);
});

test("a tool runs once, and no mount sees what another stored", async () => {
  const stores = ours(`for (const store of [localStorage, sessionStorage]) {
    if (store.seen) throw Error("leak");
    store.seen = true;
  }`);
  const [, ...server] = serving({ stores: { html: stores }, other: { html: ours() } });
  const log = `${scratch()}/requests`;
  const logged = ["--", "sh", "-c", 'tee "$0" | "$@"', log, ...server];
  assert.deepEqual(await check("--host=spec", "--host=vscode", ...calling("stores"), ...logged), []);
  assert.equal(readFileSync(log, "utf8").match(/"tools\/call"/g).length, 1);
});

test("an endless loop and a crash hide no other view", (t) => checkRows(t, stopping, "--timeout=12s"));

test("--screenshots saves each whole view, at the host's width", async () => {
  const dir = `${scratch()}/new`;
  const tall = ours(
    `document.body.style = "margin: 0"; document.querySelector("h1").style = "margin: 0; height: 1500px"`,
  );
  await check(`--screenshots=${dir}`, "--host=claude", ...serving({ "<tall>": { html: tall } }));
  const names = ["_tall_-claude-dark.png", "_tall_-claude-light.png"];
  assert.deepEqual(readdirSync(dir).sort(), [...names, "index.html"]);
  const [dark, light] = names.map((name) => readFileSync(`${dir}/${name}`));
  assert.deepEqual([dark.readUInt32BE(16), dark.readUInt32BE(20)], [720, 1500]);
  assert.notDeepEqual(dark, light);
});

for (const signal of ["SIGINT", "SIGKILL"]) {
  test(`${signal} leaves no browser and no profile`, { timeout: 120_000 }, async (t) => {
    const [, ...server] = serving({ endless: { html: ours("for (;;);") } });
    const log = `${scratch()}/requests`;
    writeFileSync(log, "");
    const watcher = watch(log);
    t.after(() => watcher.close());
    const { child, leftovers } = start([...calling("endless"), "--", "sh", "-c", 'tee "$0" | "$@"', log, ...server]);
    while (!readFileSync(log, "utf8").includes("tools/call")) await once(watcher, "change");
    assert.ok(leftovers().length > 2);
    child.kill(signal);
    const [code] = await once(child, "exit");
    if (signal === "SIGINT") assert.deepEqual([code, leftovers()], [2, []]);
    // These processes are not our children, so no event tells of their end.
    else while (leftovers().length) await setTimeout(100);
  });
}
