// The preview shows the result of a tool that has no view in the data view.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pageWith, START } from "../support/hosts.js";
import { synapsegen, withViews } from "../support/preview.js";
import { root, run, scratch } from "../support/project.js";

const result = {
  content: [{ type: "text", text: "Two issues." }],
  structuredContent: { issues: ["Crash", "Typo"].map((title, id) => ({ id, title })) },
};

test("it is marked, with the add command and the raw result, and has no finding", async (t) => {
  const { page, call, view, shows, findings } = await withViews(t, { "it's <b>": { viewless: true, result } });
  await shows("#tools", "no view");
  assert.equal(await page.isVisible("#stand-in"), false);
  await call();
  await (await view()).locator("table", { hasText: "Typo" }).waitFor();
  await shows("#stand-in", "a host would not show this");
  await shows("#tally", "no findings");
  assert.deepEqual(await findings(), []);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.click("#copy-command");
  await shows("#copy-command", "Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  const words = run("sh", ["-c", `printf '%s\\n' ${copied}`]).split("\n");
  const server = ["node", root("test/support/views-server.js")];
  assert.deepEqual(words.slice(0, 6), ["synapsegen", "add", "it's <b>", "--", ...server]);
  assert.match(words.slice(6).join("\n"), /^.+views\.json\n$/);

  await page.check("#strip");
  await page.click("#raw summary");
  assert.deepEqual(JSON.parse(await page.innerText("#raw-result")), result);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-result")]);
  assert.deepEqual(JSON.parse(readFileSync(await download.path(), "utf8")), result);
});

test("it follows a renamed spec, and leaves a tool with a view alone", async (t) => {
  const spec = `${scratch()}/schema.json`;
  const [old, name] = ["ui/notifications/tool-result", "ui/notifications/tool-output"];
  writeFileSync(spec, readFileSync(root("spec/2026-01-26/schema.json"), "utf8").replaceAll(`"${old}"`, `"${name}"`));
  const { stderr } = spawnSync(synapsegen, ["generate", "--spec", spec, "--out", `${scratch()}/p`], {
    encoding: "utf8",
  });
  const renames = [...stderr.matchAll(/--rename (\S+)$/gm)].map((match) => `--rename=${match[1]}`);
  const tools = { plain: { viewless: true, result }, own: { html: pageWith({ start: START.connectUI }) } };
  const { page, call, view, shows } = await withViews(t, tools, ["--spec", spec, ...renames]);
  await shows("#run", "Call own");
  await call("plain");
  await (await view()).locator("table", { hasText: "Typo" }).waitFor();
  await shows("#log", name);
  await call("own");
  await shows("#showing", "ui://views/own");
  assert.equal(await page.isVisible("#stand-in"), false);
});

test("it shows every digit of an integer that only the structured content has", async (t) => {
  const raw =
    '{"content":[{"type":"text","text":"One order."}],"structuredContent":{"order":{"name":9007199254740993}}}';
  const { call, view } = await withViews(t, { order: { viewless: true, raw } });
  await call();
  await (await view()).getByText("9007199254740993", { exact: true }).waitFor();
});
