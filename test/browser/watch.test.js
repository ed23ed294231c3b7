import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { appears, preview, synapsegen } from "../support/preview.js";
import { root, run, scratch } from "../support/project.js";
import { copyTracker } from "../support/tracker.js";

// The server logs its starts and its requests into its own folder, which must restart nothing.
const server = ["--", "bash", "-c", "echo started >> server.log; exec go run . < <(tee -a server.log 2>/dev/null)"];

test("--watch follows an author's edits", async (t) => {
  const { cwd, read, save } = copyTracker();
  const [go, html, script] = ["main.go", "ui/list.html", "ui/list.ts"].map(read);
  // The view reads the list again at each mount. Unlike the preview's call, its own has an empty search.
  const isPreviewsCall = (line) => line.includes('"tools/call"') && !line.includes('"search":""');
  const counts = () => {
    const lines = read("server.log").split("\n");
    return [lines.filter((line) => line === "started").length, lines.filter(isPreviewsCall).length];
  };
  save("main.go", `${go}\nvar _ = misspelt\n`);
  save("ui/list.html", html.replace("<h1>Issues", "<h1>Saved before the start"));
  const { page, shows, call } = await preview(t, ["--watch", ...server], { cwd });
  page.setDefaultTimeout(120_000); // Go compiles
  const view = page.frameLocator("#stage iframe:not(.concealed)").frameLocator("iframe");
  const viewShows = async (heading) => {
    await appears(view.locator("h1", { hasText: heading }));
    await appears(view.locator("#issues li").first());
  };

  await t.test("a Go error at the first start shows until it is mended, and a stale bundle is rebuilt", async () => {
    await shows("body", "undefined: misspelt");
    save("main.go", go);
    await page.getByText("undefined: misspelt").waitFor({ state: "hidden" });
    await call("list_issues");
    await viewShows("Saved before the start");
  });
  const [starts] = counts();
  assert.ok(starts <= 3, `${starts} starts`);

  await t.test("a saved source is shown with the last result, and written as bundle would", async () => {
    save("ui/list.html", html.replace("<h1>Issues", "<h1>Edited"));
    await viewShows("Edited");
    assert.deepEqual(counts(), [starts, 1]);
    run(synapsegen, ["bundle", "--spec", "2026-01-26", "--out", "pages", "--check", "ui/list.html"], { cwd });
  });

  await t.test("a bundle error shows until it is mended, and a script error names its TypeScript line", async () => {
    const line = script.split("\n").length;
    save("ui/list.ts", `${script}let = = 1;\n`);
    await shows("body", `ui/list.ts:${line}:`);
    save("ui/list.ts", `${script}\n\nthrow new Error("boom" as string);\n`);
    await shows("#problems li[data-id=script-error]", `line ${line + 2} of ui/list.ts`);
    assert.equal(await page.getByText("Build error").count(), 0);
    assert.deepEqual(counts(), [starts, 1]);
  });
});

test("--watch builds a project from a clean tree, and shows its type errors", async (t) => {
  const { cwd, read, save } = copyTracker();
  const [script, types] = ["ui/list.ts", "mcpapps/ts/tools.ts"].map(read);
  for (const output of ["pages", "mcpapps"]) rmSync(join(cwd, output), { recursive: true });
  save("synapsegen.yaml", "server: go-sdk\ncommand: [go, run, .]\npages: [ui/*.html]\n");
  symlinkSync(root("node_modules"), join(cwd, "node_modules")); // for its tsc
  save("ui/list.ts", `${script}\nexport const count: number = "three";\n`);
  const { page, shows, call, view } = await preview(t, ["--watch"], { cwd });
  page.setDefaultTimeout(120_000); // Go compiles
  await shows("#problems li[data-id=type-error]", "ui/list.ts");
  assert.equal(read("mcpapps/ts/tools.ts"), types);
  await call("list_issues");
  await (await view()).waitForSelector("#issues li");
  save("ui/list.ts", script);
  await page.waitForSelector("#problems li[data-id=type-error]", { state: "detached" });
});

test("--watch refuses a client from another spec, though the project file names none", async (t) => {
  const cwd = scratch();
  const save = (path, text) => writeFileSync(join(cwd, path), text);
  const schema = readFileSync(root("spec/2026-01-26/schema.json"), "utf8");
  save("next.json", schema.replaceAll('"ui/open-link"', '"ui/open-url"'));
  const renamed = ["--spec", "next.json", "--rename", "ui/open-link=ui/open-url"];
  run(synapsegen, ["generate", ...renamed, "--targets", "ts", "--out", "other"], { cwd });
  save("synapsegen.yaml", "targets: [ts]\npages: [view.html]\n");
  save("view.html", '<script type="module">import { connectUI } from "./other/ts/index.js"; connectUI();</script>');
  save("views.json", "{}");
  const views = ["--", "node", root("test/support/views-server.js"), "views.json"];
  const { shows } = await preview(t, ["--watch", "--no-typecheck", ...views], { cwd });
  await shows("body", "it was generated from another spec");
  assert.equal(existsSync(join(cwd, "pages/view.html")), false);
});

test("without --watch, a script error names its TypeScript line too", async (t) => {
  const { cwd, read, save } = copyTracker();
  save("ui/list.ts", `type Unused = 1;\n\nthrow new Error("boom");\n${read("ui/list.ts")}`);
  run(synapsegen, ["bundle", "--out", "pages", "ui/list.html"], { cwd });
  run("go", ["build", "-o", "server"], { cwd });
  const { shows, call } = await preview(t, ["--", "./server"], { cwd });
  await call("list_issues");
  await shows("#problems li[data-id=script-error]", "line 3 of ui/list.ts");
});
