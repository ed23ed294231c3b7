// How the data view lays out results, and how values read.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { DATA, issues, randomResult } from "../support/data-results.js";
import { mount } from "../support/dataview.js";
import { contextChange, NO_RESIZE_EVENTS, text, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

/** Opens all that opens and turns every page, as a patient user would, and returns all the text that was shown. */
async function readAll() {
  const opened = (details) =>
    new Promise((resolve) => {
      details.addEventListener("toggle", resolve);
      details.open = true;
    });
  let shown = "";
  for (;;) {
    const closed = [...document.querySelectorAll("details:not([open]), .more[aria-expanded=false]")].filter(
      // It holds every value, so it would prove nothing of the layout.
      (each) => each.textContent.trim() !== "JSON",
    );
    await Promise.all(closed.map((each) => (each.matches("details") ? opened(each) : each.click())));
    if (closed.length) continue;
    // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
    shown += document.querySelector("main").innerText;
    // A list's own buttons come after those of the lists inside it, so those are finished first.
    const next = [...document.querySelectorAll("button[aria-disabled=false]:not([hidden])")].find(
      (button) => button.ariaLabel === "Next",
    );
    if (!next) return shown;
    next.click();
  }
}

const wordsIn = (value) =>
  value && typeof value === "object"
    ? Object.values(value).flatMap(wordsIn)
    : typeof value === "string" && !/^\d{4}-/.test(value)
      ? [value.trim()]
      : [];

describe("no value is out of reach", () => {
  const seeded = Array.from({ length: 40 }, (_, seed) => [`seed ${seed}`, randomResult(seed)]);
  for (const width of [250, 720]) {
    test(`at ${width} px`, async (t) => {
      const { host, view, seen } = await mount(t, browser, { width });
      for (const [name, data] of [...Object.entries(DATA), ...seeded]) {
        // In a key of its own, so that it does not start on the page where the last one ended.
        const result = JSON.stringify(toolResult({ content: [], structuredContent: { [name]: data } }));
        await host.evaluate((result) => send(JSON.parse(result)), result);
        await seen();
        const shown = await view.evaluate(readAll);
        for (const word of wordsIn(data)) assert.ok(shown.includes(word), `${name} hides ${word}`);
        assert.doesNotMatch(shown, /\[object|undefined|NaN/, name);
        assert.ok(await view.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} overflows`);
      }
      assert.deepEqual(host.noise, []);
    });
  }
});

describe("a list", () => {
  test("is found in its wrapper, and is sorted by value, filtered and paged", async (t) => {
    const { view, text, column, press } = await mount(t, browser, { data: DATA.wrapped, width: 1100 });
    assert.match(await text(), /Total count\s+23\s+Has more\s+No.*1–\d+ of 23/s);
    await press("Cost");
    assert.deepEqual((await column(4)).slice(0, 3), ["0.5", "2,542.5", "2,947.5"]);
    await press("Updated at");
    await press("Updated at ↑");
    assert.equal((await column(7))[0], "Oct 24, 2026, 12:08 AM");
    await press("ID");
    const last = Number((await column(3)).at(-1));
    await press("Next");
    assert.deepEqual((await column(3)).slice(0, 2), [`${last + 1}`, `${last + 2}`]);
    await view.getByLabel("Filter").fill("SLOW north");
    assert.deepEqual(await column(3), ["10004", "10019"]);
    await view.getByLabel("Filter").fill("nowhere");
    assert.match(await text(), /Nothing matches/);
  });

  test("keeps its sorting, filter and page through a remount", async (t) => {
    const options = { data: { issues: issues(90) }, capabilities: { viewState: { maxBytes: 999 } } };
    const first = await mount(t, browser, options);
    let state;
    const save = async () => ({ state } = await first.answer("ui/set-view-state", { result: {} }));
    for (const step of [
      () => first.view.getByLabel("Filter").fill("done"),
      () => first.press("Cost"),
      () => first.press("Next"),
    ]) {
      await step();
      await save();
    }
    const second = await mount(t, browser, { ...options, context: { viewState: state } });
    assert.match(await second.text(), /\n(?!1–)\d+–\d+ of 30 found/);
    assert.deepEqual(await second.column(1), await first.column(1));
  });

  test("becomes cards in a narrow frame, and grows in fullscreen", async (t) => {
    const context = { availableDisplayModes: ["inline", "fullscreen"] };
    const { host, view, button, press, answer } = await mount(t, browser, { data: DATA.wrapped, width: 250, context });
    assert.equal(await view.locator("table").count(), 0);
    await view.getByLabel("Sort by").selectOption("Cost ↓");
    assert.match(await view.locator(".rows li").first().innerText(), /19,595.5/);
    await press("Fullscreen");
    assert.deepEqual(await answer("ui/request-display-mode", { result: { mode: "fullscreen" } }), {
      mode: "fullscreen",
    });
    await host.evaluate(() => Object.assign(document.querySelector("iframe").style, { width: "900px" }));
    await until(view, () => document.querySelectorAll("tbody tr:not(.below)").length > 11);
    assert.ok(await button("Exit fullscreen").isVisible());
  });

  test("becomes a table when a hidden frame is shown without a resize event", async (t) => {
    const { host, view } = await mount(t, browser, { data: DATA.wrapped, width: 0, before: NO_RESIZE_EVENTS });
    assert.equal(await view.locator("table").count(), 0);
    await host.evaluate(() => Object.assign(document.querySelector("iframe").style, { width: "720px" }));
    await until(view, () => !!document.querySelector("table"));
    assert.deepEqual(host.noise, []);
  });
});

describe("a value", () => {
  const valuesOf = (view) =>
    view.evaluate(() =>
      Object.fromEntries(
        [...document.querySelectorAll("dt")].map((dt) => [
          dt.textContent,
          dt.nextSibling.textContent.replace(/\s/g, " "),
        ]),
      ),
    );

  test("follows the host's locale and time zone, unless it is an identifier", async (t) => {
    const data = {
      size: 1234567.5,
      user_id: 1234567,
      year: 2026,
      at: "2026-03-01T23:30:00Z",
      day: "2026-03-01",
      cost: 5,
      took: 15e8,
    };
    const layout = {
      root: { record: 0 },
      records: [
        [
          { key: "cost", label: "<i>Budget", currency: "EUR" },
          { key: "took", format: "duration" },
        ],
      ],
    };
    const { view, send, seen } = await mount(t, browser, {
      data,
      layout,
      context: { locale: "de-DE", timeZone: "Asia/Tokyo" },
    });
    assert.deepEqual(await valuesOf(view), {
      "<i>Budget": "5,00 €",
      Took: "1,5 Sek.",
      Size: "1.234.567,5",
      "User ID": "1234567",
      Year: "2026",
      At: "02.03.2026, 08:30",
      Day: "01.03.2026",
    });
    await send(contextChange({ locale: "not a locale", timeZone: "Nowhere/Land" }));
    await seen();
    assert.equal((await valuesOf(view)).Size, "1,234,567.5");
  });

  test("keeps every digit of a long integer", async (t) => {
    const json = `{"ref": 9007199254740993}`;
    for (const structuredContent of [undefined, JSON.parse(json)]) {
      const { view } = await mount(t, browser, { result: { content: [text(json)], structuredContent } });
      assert.deepEqual(await valuesOf(view), { Ref: "9007199254740993" });
    }
  });

  test("is a link only on the web, and is otherwise text", async (t) => {
    const data = {
      a: "https://example.com/a",
      b: "javascript:void 0",
      c: "file:///etc",
      "<img src=x>": "<script>1</script><b>",
    };
    const { view, text, answer } = await mount(t, browser, { data });
    assert.equal(await view.locator("main :is(a, img, script, b)").count(), 1);
    await view.locator("a").click();
    assert.deepEqual(await answer("ui/open-link", { error: { code: -32000, message: "no" } }), { url: data.a });
    assert.match(await text(), /<img src=x>\s+<script>1<\/script><b>.*did not open/s);
  });

  test("in a map has its key as it is, and its tags at any depth", async (t) => {
    const due = { values: { items: { currency: "EUR" } } };
    const secrets = { values: { record: 1 } };
    const records = [
      [
        { key: "due", ...due },
        { key: "keys", ...secrets },
      ],
      [{ key: "Name" }, { key: "token", hide: true }],
    ];
    const keys = { a: { Name: "first", token: "hidden" }, b: { Name: "second", token: "hidden" } };
    const data = { due: { title: [75], john_doe: [1], johnDoe: [2] }, keys };
    const { view } = await mount(t, browser, { data, layout: { root: { record: 0 }, records } });
    const shown = await view.evaluate(readAll);
    assert.match(shown, /title\s+€75.00\s+john_doe\s+€1.00\s+johnDoe\s+€2.00/);
    assert.doesNotMatch(shown, /hidden/);
  });

  test("of a type with no tags still has its title and its badge", async (t) => {
    const layout = { root: { record: 0 }, records: [[{ key: "ID" }, { key: "Name" }, { key: "State" }]] };
    const { view } = await mount(t, browser, { data: { ID: 1, Name: "Oven", State: "cold" }, layout });
    assert.deepEqual(await view.locator("h2, .badge").allInnerTexts(), ["Oven", "cold"]);
  });

  test("is left out, also from the filter, if its field is hidden", async (t) => {
    const layout = { root: { items: { record: 0 } }, records: [[{ key: "url", hide: true }, { key: "title" }]] };
    const { view, text } = await mount(t, browser, { data: issues(8), layout });
    assert.doesNotMatch(await view.evaluate(readAll), /example.com/);
    await view.getByLabel("Filter").fill("example.com");
    assert.match(await text(), /Nothing matches/);
  });
});

describe("with no data, the view", () => {
  const PIXEL = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

  test("shows text and image blocks", async (t) => {
    const content = [text("A chart"), { type: "image", mimeType: "image/gif", data: PIXEL }];
    const shown = await mount(t, browser, { result: { content } });
    assert.match(await shown.text(), /A chart/);
    await until(shown.view, () => document.querySelector("img").naturalWidth === 1);
  });

  test("reads the text that a server has also wrapped in an object", async (t) => {
    const content = `[{"name": "a", "children": [{}, {}]}]`;
    const { column } = await mount(t, browser, {
      result: { content: [text(content)], structuredContent: { content } },
    });
    assert.deepEqual(await column(2), ["2 items"]);
  });

  test("says why, and still takes a late result", async (t) => {
    const before = `const real = setTimeout; setTimeout = (run, ms) => (ms === 10000 ? (window.late = run) : real(run, ms));`;
    const { view, text: shown, send, seen } = await mount(t, browser, { before });
    assert.match(await shown(), /Waiting for the result/);
    await view.evaluate(() => late());
    assert.match(await shown(), /No result yet/);
    for (const [push, want] of [
      [{ method: "ui/notifications/tool-cancelled", params: { reason: "Stopped" } }, /Cancelled\s+Stopped/],
      [toolResult({ isError: true, content: [text("It is locked.")] }), /The tool failed\s+It is locked/],
      [toolResult({ content: [], structuredContent: { items: [] } }), /Nothing to show/],
      [toolResult({ content: [], structuredContent: { count: 0 } }), /Count\s+0/],
    ]) {
      await send(push);
      await seen();
      assert.match(await shown(), want);
    }
  });
});
