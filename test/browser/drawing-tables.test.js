// How a drawing's values read, and how its tables fit their room.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { drawn, mount, tableOf, violations } from "../support/dataview.js";
import { contextChange, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const LONG = "The watcher misses a rename when the folder is on a network share and two builds run at once";
const call = (tool, id, more) => ({ tool, args: { id }, ...more });

const issues = (count) => ({
  kind: "table",
  columns: ["Issue", "State", "Author", "Comments", "Updated", "Milestone"],
  rows: Array.from({ length: count }, (_, i) => ({
    cells: [
      i % 4 === 1 ? `${LONG} ${i}` : `Issue ${i}`,
      { kind: "badge", text: "open", tone: ["good", "warning", "bad", "muted"][i % 4] },
      `dev-${i % 7}`,
      { kind: "number", value: (i * 37) % 101 },
      { kind: "time", value: new Date(Date.UTC(2026, 0, 1 + i)).toISOString() },
      `Milestone ${count - i}`,
    ],
    open: call("get", i, { readOnly: true }),
    buttons: ["Close", "Lock", "Subscribe"].map((label) => ({ label, call: call(label, i, { confirm: true }) })),
  })),
});

const titles = (view) => view.locator(".name").allInnerTexts();
const headers = (view) => view.locator("th button").allInnerTexts();

const resize = async ({ host, view, seen }, width) => {
  await host.evaluate((width) => Object.assign(document.querySelector("iframe").style, { width: `${width}px` }), width);
  await until(view, (width) => innerWidth === width, width);
  await view.evaluate(() => new Promise(requestAnimationFrame));
  await seen();
};

describe("a table", () => {
  test("keeps its title whole, drops columns from the end, and folds its buttons first", async (t) => {
    const mounted = await mount(t, browser, { root: issues(500), width: 1250 });
    const { view } = mounted;
    const all = issues(0).columns;
    assert.deepEqual(await headers(view), all);
    assert.equal(await view.locator("[aria-haspopup]").count(), 0);
    for (const width of [1000, 720, 500, 400, 268]) {
      await resize(mounted, width);
      const shown = await headers(view);
      assert.deepEqual(shown, all.slice(0, shown.length), `${width}`);
      assert.equal(shown.length === all.length, width === 1000, `${width}`);
      assert.ok((await view.locator("[aria-haspopup]").count()) > 0, `${width}`);
      assert.equal((await titles(view))[1], `${LONG} 1`);
      const isCut = () =>
        [document.documentElement, ...document.querySelectorAll(".name")].some((e) => e.scrollWidth > e.clientWidth);
      assert.equal(await view.evaluate(isCut), false, `${width}`);
    }
  });

  test("is sorted by a column that has given way, which then shows", async (t) => {
    for (const width of [268, 500]) {
      const { view, text, press } = await mount(t, browser, { root: issues(500), width });
      assert.doesNotMatch(await text(), /Milestone 500/);
      await press("Details of Issue 0");
      assert.match(await text(), /Milestone 500/);
      await view.getByLabel("Sort by").selectOption("Milestone ↑");
      assert.equal((await titles(view))[0], "Issue 499");
      assert.match(await text(), /Milestone 1\b/);
    }
  });

  test("has its pager in sight under each height, in one place on every page", async (t) => {
    for (const [width, maxHeight] of [
      [768, 400],
      [268, 720],
      [320, 400],
    ]) {
      const { view, button, press } = await mount(t, browser, {
        root: issues(500),
        width,
        context: { containerDimensions: { maxHeight } },
      });
      const box = await button("Next").boundingBox();
      assert.ok(box.y + box.height < maxHeight / 2);
      if (width > 320) assert.ok((await view.evaluate(() => document.body.offsetHeight)) < maxHeight + 40);
      await press("Next");
      assert.deepEqual(await button("Next").boundingBox(), box);
    }
  });

  test("shows each row once, and never the last alone", async (t) => {
    const { view, send, seen } = await mount(t, browser, {
      root: null,
      context: { containerDimensions: { maxHeight: 400 } },
    });
    for (let count = 2; count < 24; count++) {
      const names = Array.from({ length: count }, (_, i) => `n${i}`);
      await send(toolResult(drawn(tableOf(names), { id: `${count}` })));
      await seen();
      const pages = await view.evaluate(() => {
        const read = () => [...document.querySelectorAll(".name")].map((name) => name.textContent);
        const turn = (name) => {
          const pages = [read()];
          for (const button = document.querySelector(name); button.ariaDisabled === "false"; pages.push(read()))
            button.click();
          return pages;
        };
        return { forth: turn(".next"), back: turn(".previous").reverse() };
      });
      assert.deepEqual(pages.forth.flat(), names);
      assert.deepEqual(pages.back, pages.forth);
      assert.ok(pages.forth.at(-1).length > 1, `${count}`);
    }
  });

  test("says of its filter that the server has more", async (t) => {
    const { view, text } = await mount(t, browser, {
      root: { ...issues(30), more: call("list", 30, { readOnly: true }) },
    });
    assert.match(await text(), /of 30\+/);
    await view.getByLabel("Filter").fill("dev-3");
    assert.match(await text(), /4 found in the 30 loaded/);
    await view.getByLabel("Filter").fill("nobody");
    assert.match(await text(), /Nothing matches the filter. The server has more/);
  });

  test("sorts text as numbers only if all of it is", async (t) => {
    for (const sorted of [
      ["-2", "0.045", "0.05", "1.25", "1.9"],
      ["1.2", "1.9", "1.9.1", "1.10"],
    ]) {
      const { view, press } = await mount(t, browser, { root: tableOf(sorted.toReversed()) });
      await press("Name");
      assert.deepEqual(await titles(view), sorted);
    }
  });
});

describe("a value", () => {
  const read = async (t, values, context) => {
    const root = { kind: "record", fields: values.map((value) => ({ label: "Value", value })) };
    const { view } = await mount(t, browser, { root, context });
    return (await view.locator("dd").allInnerTexts()).map((text) => text.replace(/\s/g, " "));
  };

  test("never reads as a round number that it is not", async (t) => {
    const money = (value, currency = "USD") => ({ kind: "money", value, currency });
    const cases = [
      [money(12.5), "$12.50"],
      [money(0), "$0.00"],
      [money(0.00048), "$0.00048"],
      [money(-0.001), "-$0.001"],
      [money(0.4, "JPY"), "¥0.4"],
      [money(2, "credits"), "2 credits"],
      [{ kind: "percent", value: 0.25 }, "25%"],
      [{ kind: "percent", value: 0.00001 }, "0.001%"],
      [{ kind: "percent", value: 0.99995 }, "99.995%"],
      [{ kind: "number", value: 0.000012345 }, "0.0000123"],
      [{ kind: "number", value: "9007199254740993" }, "9,007,199,254,740,993"],
      [{ kind: "number", value: "-Infinity" }, "-∞"],
      [{ kind: "bytes", value: 1536 }, "1.5 KiB"],
      [{ kind: "bytes", value: 0 }, "0 B"],
      [{ kind: "duration", value: 2e-6 }, "0.002 ms"],
      [{ kind: "duration", value: 0 }, "0 sec"],
      [{ kind: "duration", value: 1234 * 86400 }, "1,234 days"],
      [null, "–"],
    ];
    assert.deepEqual(
      await read(
        t,
        cases.map(([value]) => value),
      ),
      cases.map(([, want]) => want),
    );
  });

  test("has seconds only where they tell times apart, and keeps a date's day", async (t) => {
    const time = (clock) => ({ kind: "time", value: `2026-03-01T${clock}Z` });
    assert.deepEqual(await read(t, [time("10:00:01"), time("10:00:17")]), [
      "Mar 1, 2026, 10:00:01 AM",
      "Mar 1, 2026, 10:00:17 AM",
    ]);
    const values = [time("03:00:01"), time("03:05:17"), { kind: "date", value: "2026-03-01" }];
    assert.deepEqual(await read(t, values, { timeZone: "America/Los_Angeles" }), [
      "Feb 28, 2026, 7:00 PM",
      "Feb 28, 2026, 7:05 PM",
      "Mar 1, 2026",
    ]);
  });

  test("keeps its own direction, and stays text", async (t) => {
    const cells = ["<b>שלום (1)", { kind: "link", text: "x", url: "javascript:void 0" }];
    const root = { kind: "table", columns: ["Name", "<i>"], rows: [{ cells: ["שלום 1"] }, { cells }] };
    const { view } = await mount(t, browser, { root });
    assert.deepEqual(
      await view.locator(".name").evaluateAll((names) => names.map((name) => name.matches(":dir(rtl)"))),
      [true, false],
    );
    assert.equal(await view.locator("main :is(a, b, i)").count(), 0);
  });
});

for (const width of [268, 720]) {
  test(`axe-core finds nothing in any node, in either theme, at ${width} px`, async (t) => {
    const fields = [
      { label: "Size", value: { kind: "bytes", value: 9 } },
      { label: "Site", value: { kind: "link", text: "Home", url: "https://example.com" } },
    ];
    const children = [
      ...["good", "warning", "bad", "muted"].map((tone) => ({ kind: "notice", text: tone, tone })),
      { kind: "stats", fields },
      { kind: "record", title: "A record", fields, buttons: [{ label: "Do", call: call("do", 1) }] },
      { kind: "section", title: "Issues", children: [{ ...issues(40), more: call("list", 1, { readOnly: true }) }] },
    ];
    const { view, host, send, press } = await mount(t, browser, { root: { kind: "stack", children }, width });
    await press("Details of Issue 0");
    for (const theme of ["light", "dark"]) {
      await send(contextChange({ theme }));
      await until(view, (theme) => document.documentElement.dataset.theme === theme, theme);
      assert.deepEqual(await violations(view), [], theme);
    }
    await press("Actions: Issue 0");
    // What floats covers a part of other targets, as it must.
    const floating = async () => (await violations(view)).filter((found) => !found.startsWith("target-size"));
    assert.deepEqual(await floating(), [], "a menu");
    await host.keyboard.press("Enter");
    assert.deepEqual(await floating(), [], "a confirmation");
  });
}
