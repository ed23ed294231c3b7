// How a drawing shows code, diffs, logs and prose.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch } from "../support/browser.js";
import { drawn, mount, violations } from "../support/dataview.js";

const browser = await launch();
after(() => browser.close());

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const cells = (view) =>
  view.$$eval("tr", (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent).join("|")));
const summaries = (view) => view.locator("summary").allInnerTexts();
const diff = (...lines) => ({ kind: "diff", text: `${lines.join("\n")}\n` });
const part = (tag, ...children) => ({ kind: "markup", tag, children });

const log = (count) => ({
  kind: "log",
  lines: many(count, (i) => ({
    time: new Date(Date.UTC(2026, 2, 1, 14, 59, 59 + i)).toISOString(),
    level: ["info", "WARN", "error"][i % 3],
    text: `step ${i}`,
  })),
});

const addition = (name, count) => [
  "--- /dev/null",
  `+++ b/${name}`,
  `@@ -0,0 +1,${count} @@`,
  ...many(count, (i) => `+line ${i}`),
];

describe("a diff", () => {
  test("counts by the header of a hunk, so a line of a file may look like any header", async (t) => {
    const lines = ["--- q.sql\t2026-03-01", "+++ q.sql\t2026-03-02", "@@ -7,3 +9,3 @@", " a", "", "--- old"];
    const root = diff(...[...lines, "\\ No newline at end of file", "+++ new"].map((line) => `${line}\r`));
    const { view } = await mount(t, browser, { root });
    assert.deepEqual(await summaries(view), ["q.sql +1 −1"]);
    const want = [
      "@@ -7,3 +9,3 @@",
      "7|9| |a",
      "8|10||",
      "9||-|-- old",
      "\\ No newline at end of file",
      "|11|+|++ new",
    ];
    assert.deepEqual(await cells(view), want);
  });

  test("names new, deleted, renamed and binary files, and keeps what is around them", async (t) => {
    const root = diff(
      "Subject: Tidy",
      ...["diff --git a/new b/new", "new file mode 100644", "index 0..1", ...addition("new", 2)],
      ...["diff --git a/cut b/cut", "--- a/cut", "+++ /dev/null", "@@ -1,9 +0,0 @@", "-cut short"],
      ...["diff --git a/a b.txt b/c.txt", "rename from a b.txt", "rename to c.txt"],
      ...["diff --git a/p.png b/p.png", "Binary files a/p.png and b/p.png differ"],
    );
    const { view, text } = await mount(t, browser, { root });
    assert.deepEqual(await summaries(view), ["new +2", "cut −1", "a b.txt → c.txt", "p.png"]);
    assert.match(await text(), /Subject: Tidy.*new file mode.*line 1.*cut short.*Binary files/s);
  });

  test("that is none shows whole", async (t) => {
    const { view } = await mount(t, browser, { root: diff("--- <b>a</b>", "index 1", "+\tb") });
    assert.equal(await view.locator("pre").textContent(), "--- <b>a</b>\nindex 1\n+\tb");
  });

  test("that is large starts as a list of its files", async (t) => {
    const { view, press } = await mount(t, browser, { root: diff(...addition("a", 1500), ...addition("b", 1)) });
    assert.deepEqual(await cells(view), []);
    await view.getByText("+1500").click();
    await press("Next");
    assert.equal((await cells(view)).at(-1), "|1500|+|line 1499");
  });
});

describe("a log", () => {
  test("has clock times and days in the host's zone, and marks levels", async (t) => {
    const context = { locale: "en-GB", timeZone: "Asia/Tokyo" };
    const { view } = await mount(t, browser, { root: log(3), context });
    assert.deepEqual(await cells(view), ["23:59:59|info|step 0", "00:00:00|WARN|step 1", "00:00:01|error|step 2"]);
    assert.deepEqual(await view.locator("caption").allInnerTexts(), ["1 Mar 2026", "2 Mar 2026"]);
    assert.deepEqual(await view.$$eval("tr", (rows) => rows.map((row) => row.className)), ["", "warning", "bad"]);
  });

  test("keeps its filter, page and place through a refresh", async (t) => {
    const { view, press, answer, shows } = await mount(t, browser, {
      root: log(3000),
      capabilities: { serverTools: {} },
    });
    await view.getByLabel("Filter").fill("ERROR step");
    await press("Next");
    await shows(/201–400 of 1000 found/);
    const box = view.getByRole("group", { name: "Log" });
    await box.evaluate((node) => new Promise((done) => node.addEventListener("scroll", done, node.scrollTo(0, 500))));
    await press("Refresh");
    await answer("tools/call", { result: drawn(log(3003), { id: "second" }) });
    await shows(/201–400 of 1001 found/);
    assert.equal(await box.evaluate((node) => node.scrollTop), 500);
  });
});

test("code keeps its columns, and the keyboard reaches its box", async (t) => {
  const text = `\ta  b\n${"wide ".repeat(100)}`;
  const { view } = await mount(t, browser, { root: { kind: "code", text }, width: 268 });
  assert.equal(await view.locator("pre").innerText(), text);
  assert.ok(await view.locator(".scroll").evaluate((node) => node.tabIndex === 0 && node.scrollWidth > 2000));
});

test("prose gets only the allowed elements, and headings below the page's own", async (t) => {
  const children = [
    { kind: "markup", rank: 1, children: ["Title"] },
    ...["script", "iframe", "h1", "style"].map((tag) => part(tag, "<b>x</b>")),
    { kind: "markup", url: "javascript:alert(1)", children: ["no"] },
    { kind: "markup", url: "https://example.com/", children: [part("em", "yes")] },
  ];
  const root = { kind: "section", title: "Body", children: [{ kind: "markup", children }] };
  const { view } = await mount(t, browser, { root });
  const tags = await view.$$eval(".prose :not(span)", (nodes) => nodes.map((node) => node.localName));
  assert.deepEqual(tags, ["h3", "a", "em"]);
});

for (const [theme, width] of [
  ["light", 720],
  ["dark", 268],
]) {
  test(`long text keeps within the room and is accessible, ${theme} at ${width} px`, async (t) => {
    const roots = [
      log(3000),
      { kind: "code", text: many(3000, (i) => `line ${i} `.repeat(20)).join("\n") },
      diff("--- a/a", "+++ b/a", "@@ -1,2 +1,2 @@", " same", "-old", `+${"new".repeat(900)}`, ...addition("b", 30)),
      part(undefined, part("pre", "wide ".repeat(99)), ...many(60, () => part("p", "Words"))),
    ];
    // Axe takes long over many rows, so it sees the few that a filter leaves.
    for (const root of roots) {
      const { view } = await mount(t, browser, {
        root,
        width,
        context: { theme, containerDimensions: { maxHeight: 400 } },
      });
      const size = await view.evaluate(() => [document.body.offsetHeight, document.documentElement.scrollWidth]);
      assert.ok(size[0] <= 400 && size[1] <= width, `${root.kind} takes ${size}`);
      if (root.kind === "log") await view.getByLabel("Filter").fill("step 299");
      assert.deepEqual(await violations(view), []);
    }
  });
}
