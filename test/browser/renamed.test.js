// Scripts generated from a renamed spec, against a host that knows only the new names.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, script } from "../support/browser.js";
import { pageWith, START, scripted } from "../support/hosts.js";
import { build, root, run, scratch } from "../support/project.js";

const browser = await launch();
after(() => browser.close());

const RENAMES = {
  "ui/initialize": "ui/hello",
  "ui/open-link": "ui/open-url",
  "ui/notifications/tool-result": "ui/notifications/tool-output",
  url: "href",
  structuredContent: "payload",
  appInfo: "view-info",
  dark: "night",
  "--font-sans": "--typeface",
};

const dir = scratch();
let schema = readFileSync(root("spec/2026-01-26/schema.json"), "utf8");
for (const [old, name] of Object.entries(RENAMES)) schema = schema.replaceAll(`"${old}"`, `"${name}"`);
writeFileSync(`${dir}/schema.json`, schema);
const command = [build("cmd/synapsegen"), ["generate", "--spec", `${dir}/schema.json`, "--out", `${dir}/p`]];
const flags = [...spawnSync(...command, { encoding: "utf8" }).stderr.matchAll(/(--rename) (\S+)$/gm)].flatMap((match) =>
  match.slice(1),
);
run(command[0], [...command[1], ...flags]);
// A script's stamp lists the old names.
const code = (name) => script(name, `${dir}/p`).replaceAll(/^\/\/ .*\n/gm, "");
const client = code("synapse-ui") + code("synapse");

for (const [name, start] of Object.entries(START)) {
  test(`${name} keeps its API, and speaks the new names`, async (t) => {
    const { host, view, next, seen } = await scripted(t, browser, pageWith({ client, start }), {
      initialize: "ui/hello",
      welcome: { hostContext: { theme: "night" } },
      afterInitialized: [
        { method: "ui/notifications/tool-result", params: { structuredContent: "old method" } },
        { method: "ui/notifications/tool-output", params: { structuredContent: "old field", payload: "new" } },
      ],
    });
    await view.evaluate(() => void client.openLink("https://example.com/"));
    assert.deepEqual((await next("ui/open-url")).params, { href: "https://example.com/" });
    assert.deepEqual((await next("ui/hello")).params["view-info"], { name: "v", version: "1" });
    assert.deepEqual([await seen(), await view.evaluate(() => theme().mode), host.noise], [["new"], "dark", []]);
    for (const old of Object.keys(RENAMES).filter((old) => old.includes("/") || old.startsWith("--")))
      assert.ok(!client.includes(old), old);
  });
}
