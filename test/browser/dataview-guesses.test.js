// What the layout by shape takes a result for.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { mount } from "../support/dataview.js";
import { text as block, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

/** Returns the way to show one result after another, which gives the page's text. */
const shower = async (t) => {
  const mounted = await mount(t, browser, { width: 1000 });
  const show = async (structuredContent, ...content) => {
    await mounted.send(toolResult({ content, structuredContent }));
    await mounted.seen();
    return mounted.text();
  };
  const texts = (selector) => mounted.view.locator(selector).allInnerTexts();
  return { ...mounted, show, texts };
};

const three = (make) => [0, 1, 2].map(make);

test("text keeps its columns, and a diff and a file show as such", async (t) => {
  const { show, texts } = await shower(t);
  await show(undefined, block("NAME   READY\nweb    1/1"));
  assert.deepEqual(await texts("pre"), ["NAME   READY\nweb    1/1"]);
  await show(undefined, block("--- a/tax.go\n+++ b/tax.go\n@@ -1 +1 @@\n-old\n+new\n"));
  assert.match((await texts("summary")).join(), /tax\.go/);
  await show(undefined, { type: "resource", resource: { uri: "repo://a/b/tax.go", text: "package tax" } });
  assert.deepEqual(await texts("h2, pre"), ["tax.go", "package tax"]);
});

test("a server's words show beside its data, and its copy of the data does not", async (t) => {
  const { show } = await shower(t);
  const shown = await show({ total: 90 }, block("The list was cut."), block('{"total": 90}'));
  assert.match(shown, /The list was cut\.\s+Total\s+90/);
  assert.doesNotMatch(shown, /"total"/);
});

test("what is nested reads as its name, and any other value has its label", async (t) => {
  const { show, texts } = await shower(t);
  const rows = three((i) => ({
    title: `T${i}`,
    user: { id: 7, login: `dev-${i}` },
    labels: [
      { id: 1, name: "bug" },
      { id: 2, name: "ops" },
    ],
    page: { hasNext: true, cursor: "Y3Vyc29y" },
    events: [{ a: 1 }, { a: 2 }],
  }));
  await show({ rows });
  assert.deepEqual(await texts("tbody tr:first-child td:not(.end)"), [
    "T0",
    "dev-0",
    "bug, ops",
    "Has next: Yes, Cursor: Y3Vyc29y",
    "2 items",
  ]);
});

test("a name and a state one level down lead their row, and a state has its tone", async (t) => {
  const { show, texts } = await shower(t);
  const phases = ["Running", "Failed", "Unknown"];
  await show({ items: three((i) => ({ kind: "Pod", metadata: { name: `web-${i}` }, status: { phase: phases[i] } })) });
  assert.deepEqual((await texts("th button")).slice(0, 3), ["Name", "Phase"]);
  assert.deepEqual(
    [await texts(".name"), await texts(".good"), await texts(".bad")],
    [["web-0", "web-1", "web-2"], ["Running"], ["Failed"]],
  );
});

test("long text and a constant take no column, and are in the details", async (t) => {
  const { show, texts, press, text } = await shower(t);
  await show({ rows: three((i) => ({ name: `n${i}`, zone: "north", body: `Line\n${i}`, size: i })) });
  assert.deepEqual(await texts("th button"), ["Name", "Size"]);
  await press("Details of n1");
  assert.match(await text(), /Zone\s+north\s+Body\s+Line\n1/);
});

test("a number is a time only under a time's key, and the raw value is within reach", async (t) => {
  const { show, view, shows } = await shower(t);
  const data = {
    createdAt: 1772359200,
    ts: "1772359200123456789",
    end_time: 1772359200000.0,
    size: 1772359200,
    time: 15,
  };
  assert.match(await show(data), /(Mar 1, 2026, 10:00\sAM.*){3}Size\s+1,772,359,200\s+Time\s+15/s);
  await view.getByText("JSON").click();
  await shows(/"ts": "1772359200123456789"/);
  assert.match(await show({ ref: 2 ** 60 }), /≈1152921504606847000/);
});

test("pairs of a time and a number are a series, and rows of a time and a line are a log", async (t) => {
  const { show, view, texts } = await shower(t);
  const values = (last) => [
    [1772359200, "1"],
    [1772359260, "NaN"],
    [1772359320, last],
  ];
  const shown = await show({
    data: [
      { metric: { job: "api" }, values: values("77") },
      { metric: { job: "db" }, values: values("88") },
    ],
  });
  assert.match(shown, /Job: api\s+77.*Job: db\s+88/s);
  assert.ok((await view.locator("svg").count()) > 0);
  await show({
    data: [
      [1, 2],
      [3, 4],
    ],
  });
  assert.equal(await view.locator("svg").count(), 0);

  await show({
    data: three((i) => ({ timestamp: `177235920${i}000000000`, line: `step ${i}`, labels: { level: "error" } })),
  });
  assert.match((await texts("tbody tr")).join(), /10:00:02.*error.*step 2/is);
  await show({ data: three((i) => ({ date: `2026-03-0${i + 1}`, message: `Fix ${i}`, sha: `a${i}` })) });
  assert.ok((await texts("th button")).includes("Sha"));
});

test("versions and amounts with units sort by value", async (t) => {
  const { show, view, texts } = await shower(t);
  for (const [key, ...sorted] of [
    ["version", "1.2", "1.9", "1.10"],
    ["memory", "900Ki", "1M", "512Mi", "1.5 GiB", "2 GB"],
    ["cpu", "250m", "0.5", "2"],
    ["took", "250ms", "45s", "5m", "1h", "1h30m", "2d"],
  ]) {
    await show({ [key]: sorted.toReversed().map((value) => ({ [key]: value })) });
    await view.locator("th button").click();
    assert.deepEqual(await texts(".name"), sorted);
  }
});
