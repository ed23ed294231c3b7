// Pages from `synapsegen bundle`, under the official AppBridge and the spec's default CSP.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { launch, script, until } from "../support/browser.js";
import { bridged } from "../support/hosts.js";
import { build, root, run, scratch } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
const synapsegen = build("cmd/synapsegen");

/** Writes a project's files beside the generated client, and bundles its view.html. */
const project = (files) => {
  const dir = scratch();
  cpSync(root("out/ts"), join(dir, "mcpapps/ts"), { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  run(synapsegen, ["bundle", "--out", "dist", "view.html"], { cwd: dir });
  return { dir, html: readFileSync(join(dir, "dist/view.html"), "utf8") };
};

const HANDSHAKE = `<script>${script("synapse-ui")};SynapseUI.connectUI()</script>`;

/** Mounts a bundled page that has no client of its own. */
const mount = (t, html) => bridged(t, browser, html + HANDSHAKE);

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Opens a project's sources as a web server would give them, with no CSP. */
const openSources = async (t, dir) => {
  const server = createServer((request, response) => {
    const file = join(dir, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
    if (!existsSync(file)) return response.writeHead(204).end();
    response.writeHead(200, { "content-type": `${TYPES[extname(file)]}; charset=utf-8` }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  t.after(() => server.close());
  return browser.open(t, `http://127.0.0.1:${server.address().port}/view.html`);
};

/** Checks that `observe` finds the expected value in the sources, and the same in the bundled page. */
const behavesAsSources = async (t, files, observe, expected) => {
  const { dir, html } = project(files);
  const sources = await openSources(t, dir);
  assert.deepEqual(await sources.evaluate(observe), expected, "the sources");
  const { host, view } = await mount(t, html);
  await until(view, () => document.readyState === "complete");
  assert.deepEqual(await view.evaluate(observe), expected, "the bundled page");
  assert.deepEqual(host.noise, []);
};

const LOG = `<!doctype html><script>
  window.log = [];
  window.note = (name) => log.push([name, document.readyState, document.querySelectorAll("p").length].join(" "));
  document.addEventListener("DOMContentLoaded", () => note("ready"));
</script>`;
const logged = () => log;

test("classic, deferred and module scripts keep their order and timing", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}
        <script type="module" src="first.js"></script>
        <script defer src="deferred.js"></script>
        <script src="head.js"></script>
        <script type="module">note("inline module")</script>
        <script defer>note("inline ignores defer")</script>
        <script nomodule src="head.js"></script>
        <p></p><script src="body.js"></script><p></p>
        <script defer src="last.js"></script><p></p>`,
      "first.js": `import "./imported.js"; note("first")`,
      ...Object.fromEntries(
        ["imported", "deferred", "head", "body", "last"].map((name) => [`${name}.js`, `note("${name}")`]),
      ),
    },
    logged,
    [
      "head loading 0",
      "inline ignores defer loading 0",
      "body loading 1",
      "imported interactive 3",
      "first interactive 3",
      "deferred interactive 3",
      "inline module interactive 3",
      "last interactive 3",
      "ready interactive 3",
    ],
  ));

for (const timing of ["", "defer"]) {
  test(`${timing || "plain"} classic scripts share their globals, and are not strict`, (t) =>
    behavesAsSources(
      t,
      {
        "view.html": `${LOG}<script ${timing} src="a.js"></script><script ${timing} src="b.js"></script>
          <button onclick="clicked()"></button>`,
        "a.js": `var counter = 1; const LIMIT = 2; class Shape {}
          function clicked() { log.push("clicked") }
          undeclared = this === window;`,
        "b.js": `log.push(window.counter, LIMIT, Shape.name, undeclared);
          addEventListener("DOMContentLoaded", () => document.querySelector("button").click());`,
      },
      logged,
      [1, 2, "Shape", true, "ready interactive 0", "clicked"],
    ));
}

test("a library in the UMD form sets its global", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}<script src="lib.js"></script><script>log.push(Lib.answer)</script>`,
      "lib.js": `(function (root, make) {
        if (typeof module === "object" && module.exports) module.exports = make(require("absent"));
        else root.Lib = make();
      })(this, function () { return { answer: 42 } });`,
    },
    logged,
    [42, "ready interactive 0"],
  ));

test("a module that two scripts import runs once", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}<script type="module" src="a.js"></script><script defer src="between.js"></script>
        <script type="module">import { next } from "./counter.js"; log.push(next())</script>`,
      "a.js": `import { next } from "./counter.js"; log.push(next())`,
      "between.js": `log.push("between")`,
      "counter.js": "let count = 0; export const next = () => ++count",
    },
    logged,
    [1, "between", 2, "ready interactive 0"],
  ));

test("a module that waits does not hold up the next", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}<script type="module">await new Promise((resolve) => (window.release = resolve)); log.push("a")</script>
        <script type="module">log.push("b"); release()</script>`,
    },
    logged,
    ["b", "a", "ready interactive 0"],
  ));

const svg = (width) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="1"><rect fill="#f00" width="100%" height="1"/></svg>`;
const ONE_PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

test("images load, however they are named", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `<!doctype html><img src="img/dot.gif"><IMG SRC=img/a.svg?v=2><img src=" ./img/caf%C3%A9 1.svg ">
        <img srcset="img/b.svg 1x, img/b@2x.svg 2x"><picture><source srcset="img/b.svg"><img src="img/a.svg"></picture>
        <template><img src="img/a.svg"></template>
        <script>document.body.append(document.querySelector("template").content.cloneNode(true))</script>`,
      "img/dot.gif": ONE_PIXEL,
      "img/a.svg": svg(2),
      "img/café 1.svg": svg(3),
      "img/b@2x.svg": svg(8),
      "img/b.svg": svg(4),
    },
    () => Promise.all([...document.images].map((image) => image.decode().then(() => image.naturalWidth))),
    [1, 2, 3, 4, 4, 2],
  ));

test("stylesheets keep their cascade, conditions and images", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `<!doctype html><style>@import "css/early.css"; #b { background: url(img/b.svg) }</style>
        <link rel="stylesheet" href="css/main.css"><link rel="stylesheet" href="css/never.css" media="print">
        <p id="a"></p><p id="b"></p><p id="c" style="background: url('img/c.svg')"></p>`,
      "css/early.css": "p { order: 1; z-index: 1 }",
      "css/main.css": `\uFEFF@import url(parts/part.css);\r\n@import "never.css" print;\r\np { order: 3 }`,
      "css/parts/part.css": `p { order: 2; flex-grow: 2 } #a { background: url("../../img/a.svg") }`,
      "css/never.css": "p { z-index: 9 }",
      "img/a.svg": svg(2),
      "img/b.svg": svg(3),
      "img/c.svg": svg(4),
    },
    async () => {
      const styles = [...document.querySelectorAll("p")].map((p) => getComputedStyle(p));
      const widths = styles.map(async ({ backgroundImage }) => {
        const image = Object.assign(new Image(), { src: JSON.parse(backgroundImage.slice("url(".length, -1)) });
        await image.decode();
        return image.naturalWidth;
      });
      return [styles[0].zIndex, styles[0].flexGrow, styles[0].order, await Promise.all(widths)];
    },
    ["1", "2", "3", [2, 3, 4]],
  ));

test("a local font loads, though the CSP allows none", async (t) => {
  // Any real font will do. Each glyph of this one is one em wide.
  const assets = root("node_modules/playwright-core/lib/vite/recorder/assets");
  const font = readdirSync(assets).find((name) => /^codicon.*\.ttf$/.test(name));
  const { html } = project({
    "view.html": `<!doctype html><link rel="stylesheet" href="css/view.css"><span>&#xea60;&#xea60;</span>`,
    "css/view.css": `@font-face { font-family: "My Icons"; font-weight: 700; src: url(../icons.ttf?v=1) format("truetype") }
      span { font: 700 50px "My Icons" }`,
    "icons.ttf": readFileSync(join(assets, font)),
  });
  const { host, view } = await mount(t, html);
  await until(view, () => [...document.fonts].some(({ status }) => status === "loaded"));
  const seen = await view.evaluate(() => [
    [...document.fonts].map(({ weight }) => weight),
    document.querySelector("span").offsetWidth,
  ]);
  assert.deepEqual([seen, host.noise], [[["700"], 100], []]);
});

test("text cannot end its script or its stylesheet", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}<link rel="stylesheet" href="view.css"><script src="classic.js"></script>
        <script defer src="classic.js"></script><script type="module" src="module.js"></script>
        <p>  é &lt;b&gt;</p><pre>\n\n a  b</pre>`,
      "view.css": `/*! </style> */ p::after { content: "</STYLE ><p>é"; --text: "</style>" }`,
      "classic.js": `/*! </script> */ log.push("</script><p>", "<!--<script>", /<\\/SCRIPT>/.test("</SCRIPT>"))`,
      "module.js": "log.push(String.raw`</script>`, `<!-- <script> é`)",
    },
    () => [
      ...log,
      getComputedStyle(document.querySelector("p"), "::after").content,
      document.querySelector("p").textContent,
      document.querySelector("pre").textContent,
    ],
    [
      ...["</script><p>", "<!--<script>", true],
      ...["</script><p>", "<!--<script>", true],
      ...["</script>", "<!-- <script> é", "ready interactive 1", '"</STYLE ><p>é"', "  é <b>", "\n a  b"],
    ],
  ));

const push = { content: [], structuredContent: { city: "Oslo" } };

test("TypeScript, JSX, JSON and imported CSS make a view that shows its data", async (t) => {
  const { html } = project({
    "view.html": `<!doctype html><script type="module" src="src/view.tsx"></script><main></main>`,
    "tsconfig.json": `{ // as an editor leaves it
      "compilerOptions": { "jsx": "react", "jsxFactory": "h", "paths": { "@/*": ["./src/*"] }, } }`,
    "src/view.tsx": `import { connectUI } from "../mcpapps/ts/index.js";
      import { h } from "@/h";
      import words from "./words.json";
      import "./view.css";
      connectUI().onData((data) => {
        document.querySelector("main")?.append(<h1>{words.hello}, {(data as { city: string }).city}</h1>);
      });`,
    "src/h.ts": `export function h(tag: string, _: null, ...children: string[]) {
      const element = document.createElement(tag);
      element.append(...children);
      return element;
    }`,
    "src/words.json": `\uFEFF{ "hello": "Hei </script>" }`,
    "src/view.css": "h1 { order: 7; color: var(--color-text-primary) }",
  });
  const { host, view } = await bridged(t, browser, html, { push });
  await until(view, () => document.querySelector("h1"));
  const seen = await view.evaluate(() => {
    const heading = document.querySelector("h1");
    return [heading.textContent, getComputedStyle(heading).order];
  });
  assert.deepEqual([seen, host.noise], [["Hei </script>, Oslo", "7"], []]);
});

/** Returns a page as the server half serves it. */
const served = (html) => run(build("test/support/served"), [], { input: html });

const SHOW = "connectUI().onData(({ city }) => { document.title = city })";
for (const [how, code] of Object.entries({
  "imports the client": `import { connectUI } from "./mcpapps/ts/index.js"; ${SHOW}`,
  "uses the global": `SynapseUI.${SHOW}`,
})) {
  test(`the server half leaves one client in a page that ${how}`, async (t) => {
    const { html } = project({ "view.html": `<!doctype html><body><script type="module">${code}</script>` });
    const page = served(html);
    assert.equal(page.match(/["'`]ui\/initialize["'`]/g).length, 1);
    const { host, view } = await bridged(t, browser, page, { push });
    await until(view, () => document.title === "Oslo");
    assert.deepEqual(host.noise, []);
  });
}

test("an undefined CSS variable stops the build at its place", () => {
  const files = {
    "view.html": `<!doctype html><link rel="stylesheet" href="view.css"><script type="module" src="view.ts"></script>`,
    "view.ts": `document.body.style.setProperty("--gap", "1px")`,
    "view.css": "p { margin: var(--gap);\n  color: var(--color-text-primry) }",
  };
  assert.throws(() => project(files), /view\.css:2:14: .*--color-text-primry\n +Did you mean --color-text-primary\?/);
});

test("a deferred script runs even if the one before it replaces the body", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `${LOG}<body><script defer src="a.js"></script><script defer src="b.js"></script>`,
      "a.js": `note("a"); document.body.innerHTML = "<p>"`,
      "b.js": `note("b")`,
    },
    logged,
    ["a interactive 0", "b interactive 1", "ready interactive 1"],
  ));

test("a linked stylesheet keeps its class names, whatever its file is called", (t) =>
  behavesAsSources(
    t,
    {
      "view.html": `<!doctype html><link rel="stylesheet" href="a.module.css"><p class="k">`,
      "a.module.css": ".k { order: 5 }",
    },
    () => getComputedStyle(document.querySelector("p")).order,
    "5",
  ));

test("a module script with no imports is still a module", (t) =>
  behavesAsSources(
    t,
    { "view.html": `${LOG}<script type="module" src="a.js"></script>`, "a.js": "log.push(typeof this, typeof module)" },
    logged,
    ["undefined", "undefined", "ready interactive 0"],
  ));
