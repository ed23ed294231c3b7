// `synapsegen check`, with a browser. Its usage and --static are in cmd/synapsegen/testdata/check.txtar.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { casesFor } from "../support/finding-cases.js";
import { build, root, run, scratch } from "../support/project.js";

const synapsegen = build("cmd/synapsegen");
const CHROMIUM = run(root("scripts/chromium"), []).trim();
const EVERY_HOST = ["spec", "harsh", "claude", "chatgpt", "vscode", "cursor", "copilot"].map((it) => `--host=${it}`);

// The one case below that names this origin is stopped by its CSP.
const { healthy, broken } = casesFor("http://undeclared.invalid");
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

const brief = (findings) => findings.map(({ tool, id, severity }) => `${tool} ${id} ${severity}`);

test("each finding is raised once, by the view that has it", async () => {
  const names =
    "unreadable mime meta csp vite caught-fetch throws silent sizeless bad-size empty reload tool-fails loop";
  const views = Object.fromEntries([...names.split(" "), "confirm", "large"].map((name) => [name, broken[name]]));
  views.wide = { html: ours(`document.querySelector("h1").style.width = "2000px"`), finds: [["overflow", /h1/]] };
  views.plain = { viewless: true, finds: [["no-view", /plain names no view/]] };
  views.slow = { html: ours(), delay: 600_000, finds: [["tool-pending", /slow has not answered in 20 seconds/]] };
  views.wordless = { html: ours(), result: { content: [], structuredContent: {} }, finds: [["tool-error", /content/]] };
  const calls = calling("empty", "tool-fails", "large", "plain", "slow", "wordless");
  const findings = await check("--host=claude", "--timeout=20s", ...calls, ...serving(views));

  for (const [name, { finds }] of Object.entries(views)) {
    const found = findings.filter(({ tool }) => tool === name);
    const ids = found.map(({ id }) => id);
    assert.deepEqual(ids, [finds[0][0]], `${name}: ${JSON.stringify(found)}`);
    assert.match(`${found[0].text} ${found[0].remedy}`, finds[0][1]);
  }
  const causes = Object.values(JSON.parse(readFileSync(root("internal/hosting/host/findings.json"))));
  assert.deepEqual(new Set(findings.map(({ id }) => id)), new Set(causes.map(({ id }) => id)));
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

test("an endless loop and a crash hide no other view", async () => {
  const views = {
    crash: { html: ours() },
    endless: { html: ours("for (;;);") },
    night: { html: ours(`if (matchMedia("(prefers-color-scheme: dark)").matches) throw Error("afraid")`) },
  };
  const findings = await check("--timeout=12s", ...calling("crash"), ...serving(views));
  assert.deepEqual(brief(findings), [
    "crash tool-error error",
    "endless script-error error",
    "night script-error error",
  ]);
  assert.match(findings[0].text, /out of memory/);
  assert.match(findings[1].text, /stopped responding/);
  assert.match(findings[2].text, /afraid.*dark theme only/s);
});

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
  test(`${signal} leaves no browser and no profile`, { timeout: 120_000 }, async () => {
    const [, ...server] = serving({ endless: { html: ours("for (;;);") } });
    const log = `${scratch()}/requests`;
    const { child, leftovers } = start([...calling("endless"), "--", "sh", "-c", 'tee "$0" | "$@"', log, ...server]);
    while (!existsSync(log) || !readFileSync(log, "utf8").includes("tools/call")) await setTimeout(100);
    assert.ok(leftovers().length > 2);
    child.kill(signal);
    const [code] = await once(child, "exit");
    if (signal === "SIGINT") assert.deepEqual([code, leftovers()], [2, []]);
    else while (leftovers().length) await setTimeout(100);
  });
}
