// Follows the recipes of docs/bundle.md with the real compilers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { appears, preview, synapsegen } from "../support/preview.js";
import { root, run, scratch } from "../support/project.js";

const [tailwindDoc, viteDoc] = readFileSync(root("docs/bundle.md"), "utf8").split("\n## ").slice(-2);
const block = (doc, language) => doc.match(RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "s"))[1];

const project = (files) => {
  const cwd = scratch();
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const save = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  for (const file of Object.entries({ "package.json": '{"type": "module"}', ...files })) save(...file);
  symlinkSync(root("node_modules"), join(cwd, "node_modules"));
  const exits = (status, ...args) => {
    const result = spawnSync(synapsegen, args, { cwd, encoding: "utf8" });
    const printed = result.stdout + result.stderr;
    assert.equal(result.status, status, printed);
    return printed;
  };
  /** Gives the arguments for a server that has each page as the view of a tool. */
  const serve = (...names) => {
    const views = join(scratch(), "views.json");
    writeFileSync(views, JSON.stringify(Object.fromEntries(names.map((n) => [n, { html: read(`pages/${n}.html`) }]))));
    return ["--", "node", root("test/support/views-server.js"), views];
  };
  return { cwd, read, save, exits, serve };
};

const watch = async (t, cwd, server) => {
  const { page, call, child } = await preview(t, ["--watch", ...server], { cwd });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (printed += data));
  page.setDefaultTimeout(60_000);
  const view = page.frameLocator("#stage iframe:not(.concealed)").frameLocator("iframe");
  return { call, view, printed: () => printed };
};

const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

test("Tailwind", async (t) => {
  const html = (link, order = "1") => `<!doctype html>${link}
    <b class="hidden [&.on${order}]:block on${order}">Shown only once its class has a rule</b>
    <p class="card p-4 shadow-md ring-2 transition bg-linear-to-r from-red-500 font-sans text-sm order-${order}">Styled</p>
    <script type="module">import { connectUI } from "../mcpapps/ts/index.js"; connectUI();</script>`;
  const link = block(tailwindDoc, "html");
  const { cwd, save, exits, serve } = project({
    "synapsegen.yaml": "targets: [ts]\npages: [ui/*.html]\n",
    "ui/view.css": '@import "tailwindcss";\n.card { @apply mt-2 text-(--color-text-primary); }',
    "ui/view.html": html('<link rel="stylesheet" href="view.css">'),
  });

  await t.test("the message gives the recipe, which builds with no warning and the same each time", () => {
    const message = exits(1, "build");
    const settings = block(tailwindDoc, "yaml");
    assert.equal(message.match(/before: .*/)[0], settings.split("\n")[0]);
    assert.match(message, /view\.built\.css in place of view\.css/);
    save("synapsegen.yaml", `targets: [ts]\n${settings}`);
    save("ui/view.html", html(link));
    assert.doesNotMatch(exits(0, "build"), /warning/);
    exits(0, "build", "--check");
  });

  await t.test("--watch shows each new class, and restarts nothing", async (t) => {
    const { call, view, printed } = await watch(t, cwd, serve("view"));
    await call("view");
    assert.equal(await styleOf(view.locator("p"), "paddingTop"), "16px");
    assert.equal(await styleOf(view.locator("p"), "marginTop"), "8px");
    for (const order of ["7", "8"]) {
      save("ui/view.html", html(link, order));
      await appears(view.locator(`b.on${order}`));
      assert.equal(await styleOf(view.locator("p"), "order"), order);
    }
    assert.doesNotMatch(printed(), /Restarting|warning/);
  });
});

test("Vue, Svelte and Solid, built by Vite", async (t) => {
  const page = block(viteDoc, "html");
  const names = ["solid", "svelte", "vue"];
  const { cwd, read, save, exits, serve } = project({
    "synapsegen.yaml": `targets: [ts]\n${block(viteDoc, "yaml")}`,
    "go.mod": "module example.com/app\n",
    "vite.config.js": block(viteDoc, "js"),
    ...Object.fromEntries(names.map((name) => [`ui/${name}/index.html`, page])),
    "ui/result.ts": `import { connect } from "../mcpapps/ts/index.js";
      export const onName = (show: (name: string) => void) =>
        connect({ name: "view", version: "1", on: { "tool-result": (result) => show(result.structuredContent.name) } });`,
    // Vite would give an image of this size a URL.
    "ui/dot.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><desc>${"a".repeat(5000)}</desc></svg>`,
    "ui/vue/main.js": `import { createApp } from "vue";
      import("./App.vue").then((app) => createApp(app.default).mount("#app"));`,
    "ui/vue/App.vue": `<script setup>import { ref } from "vue"; import { onName } from "../result";
      const name = ref(""); onName((value) => { name.value = value; });</script>
      <template><p>Called {{ name }}</p><img alt="" src="../dot.svg"></template><style scoped>p { order: 7 }</style>`,
    "ui/svelte/main.js": `import { mount } from "svelte"; import App from "./App.svelte";
      mount(App, { target: document.getElementById("app") });`,
    "ui/svelte/App.svelte": `<script>import { onName } from "../result"; import dot from "../dot.svg";
      let name = $state(""); onName((value) => { name = value; });</script>
      <p>Called {name}</p><img alt="" src={dot}><style>p { order: 7 }</style>`,
    "ui/solid/main.js": 'import "./App.jsx";',
    "ui/solid/App.jsx": `import { createSignal } from "solid-js"; import { render } from "solid-js/web";
      import { onName } from "../result"; import dot from "../dot.svg";
      const [name, setName] = createSignal(""); onName(setName);
      render(() => <><p style="order: 7">Called {name()}</p><img alt="" src={dot} /></>, document.getElementById("app"));`,
  });
  assert.doesNotMatch(exits(0, "build"), /warning/);
  const server = serve(...names);

  await t.test("their sources are refused with this route", () => {
    for (const name of names) {
      assert.match(exits(1, "bundle", "--out", "direct", `ui/${name}/index.html`), /before: \[\[npx, vite, build\]\]/);
    }
  });

  await t.test("each passes check, and shows its tool's result and an edit under --watch", async (t) => {
    exits(0, "check", "--strict", ...names.flatMap((name) => ["--call", name]), ...server);
    const { call, view, printed } = await watch(t, cwd, server);
    for (const name of names) {
      assert.match(read(`pages/${name}.html`), /^[^\n]*\n<!--__SYNAPSE_NO_SCRIPT__-->/);
      await call(name);
      assert.equal(await styleOf(view.getByText(`Called ${name}`), "order"), "7");
      assert.equal(await view.locator("img").evaluate((img) => img.decode().then(() => img.naturalWidth)), 9);
    }
    save("ui/vue/App.vue", read("ui/vue/App.vue").replace("Called", "Watched"));
    await appears(view.getByText("Watched vue"));
    assert.doesNotMatch(printed(), /Restarting|warning/);
  });

  await t.test("build --check finds an edit, and stale-page finds it once Vite has built it", () => {
    exits(0, "build", "--check");
    save("ui/vue/App.vue", read("ui/vue/App.vue").replace("Watched", "Edited"));
    assert.match(exits(1, "build", "--check"), /pages\/vue\.html/);
    run("npx", ["vite", "build"], { cwd });
    assert.match(exits(1, "check", "--static", ...server), /stale-page/);
  });
});
