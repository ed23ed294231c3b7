// How a drawing's charts are marked, read and kept to their room.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch } from "../support/browser.js";
import { drawn, mount, violations } from "../support/dataview.js";
import { contextChange, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const START = Date.parse("2026-03-01T10:00Z");
const SMALL = { width: 268, context: { containerDimensions: { maxHeight: 400 } } };

const seriesOf = (name, values, minutes = [...values.keys()]) => ({
  name,
  values,
  times: minutes.map((n) => START + n * MINUTE),
});
const linesOf = (...series) => ({ kind: "lines", series });
const plain = (texts) => texts.join(" | ").replace(/\s/g, " ");
const texts = async (view, selector) => plain(await view.locator(selector).allTextContents());
const pathOf = (view, name) => view.locator(`.plot .${name}`).first().getAttribute("d");
const extent = (view) => view.evaluate(() => [document.documentElement.scrollWidth, document.body.offsetHeight]);

let results = 0;
const show = async ({ send, seen }, root) => {
  await send(toolResult(drawn(root, { id: `result ${results++}` })));
  await seen();
};

describe("a line chart", () => {
  test("marks values that are round in their unit, and tells close ones apart", async (t) => {
    const mounted = await mount(t, browser, { root: linesOf(seriesOf("a", [null])) });
    assert.match(await mounted.text(), /No data/);
    for (const [values, kind, want] of [
      [[42], "number", "0 | 20 | 40 | 60"],
      [[0, 0], "number", "0 | 1"],
      [[-3, -3], "number", "-3 | -2 | -1 | 0"],
      [[0.3, 0.1 + 0.2], "number", "0 | 0.1 | 0.2 | 0.3 | 0.4"],
      [[1e6, 1e6 + 2], "number", "1M | 1.000001M | 1.000002M"],
      [[-1.7e308, 1.7e308], "number", "-1E308 | 0 | 1E308"],
      [[0, 3.5e-12], "number", "0 | 1E-12 | 2E-12 | 3E-12 | 4E-12"],
      [[0.9991, 0.9998], "percent", "99.9% | 99.92% | 99.94% | 99.96% | 99.98%"],
      [[1, 2e9], "bytes", "0 GiB | 0.5 GiB | 1 GiB | 1.5 GiB | 2 GiB"],
      [[1, 3000], "duration", "0 min | 15 min | 30 min | 45 min | 60 min"],
      [[-5, 9], "money", "-€5 | €0 | €5 | €10"],
    ]) {
      await show(mounted, { ...linesOf(seriesOf("a", values)), unit: { kind, currency: "EUR" } });
      assert.equal(await texts(mounted.view, "text[text-anchor]"), want);
      assert.doesNotMatch(await mounted.view.locator(".plot").innerHTML(), /NaN|Infinity/);
    }
  });

  test("marks times that are round on the host's clocks", async (t) => {
    const mounted = await mount(t, browser, { root: linesOf(), width: 400 });
    for (const [timeZone, from, length, want] of [
      ["Asia/Kathmandu", "2026-03-01T15:50Z", 4 * HOUR, "22:00 | 23:00 | 2. März | 01:00"],
      ["Europe/Berlin", "2026-10-24T23:30Z", 3 * HOUR, "02:00 | 02:00 | 03:00"],
      ["Europe/Berlin", "2026-03-28T22:00Z", 22 * HOUR, "29. März | 06:00 | 12:00 | 18:00"],
      ["America/St_Johns", "2026-02-27T00:00Z", 3 * DAY, "27. Feb. | 28. Feb. | 1. März"],
      ["UTC", "2026-03-01T00:00Z", 25 * DAY, "2. März | 9. März | 16. März | 23. März"],
      ["Pacific/Auckland", "2025-10-20T00:00Z", 120 * DAY, "Nov | Dez | 2026 | Feb"],
      ["UTC", "1948-06-01T00:00Z", 15_000 * DAY, "1950 | 1960 | 1970 | 1980"],
    ]) {
      await mounted.send(contextChange({ locale: "de-DE", timeZone }));
      await show(mounted, linesOf({ name: "a", times: [Date.parse(from), Date.parse(from) + length], values: [1, 2] }));
      assert.equal(await texts(mounted.view, "text:not([text-anchor])"), want);
    }
  });

  test("breaks at a null and where regular samples are missing, and shows a point that stands alone", async (t) => {
    const mounted = await mount(t, browser, { root: linesOf() });
    for (const [series, want] of [
      [seriesOf("nulls", [1, 2, null, 3, null, 4, 5]), [2, 1]],
      [seriesOf("missing", [1, 2, 3, 4, 5, 6, 7], [0, 1, 2, 3, 9, 10, 11]), [2, 0]],
      [seriesOf("irregular", [1, 2, 3, 4, 5, 6], [0, 1, 4, 6, 30, 37]), [1, 0]],
      [seriesOf("one", [1]), [0, 1]],
    ]) {
      await show(mounted, linesOf(series));
      const paths = [await pathOf(mounted.view, "line"), await pathOf(mounted.view, "dots")];
      assert.deepEqual(
        paths.map((path) => path.split("M").length - 1),
        want,
        series.name,
      );
    }
  });

  test("thins a long series and keeps its peaks", async (t) => {
    const values = Object.assign(Array(20_000).fill(0), { 7001: 10, 7003: -10 });
    const { view } = await mount(t, browser, { root: linesOf(seriesOf("a", values)), width: 400 });
    assert.ok((await pathOf(view, "line")).split(/[LV]/).length < 400);
    const boxes = await view
      .locator(".plot .line, .grid")
      .evaluateAll((all) => all.map((each) => each.getBBox().height));
    // An upright line of the grid has the plot's height, and 4 px for its tick.
    assert.equal(boxes.at(-1), boxes.at(-2) - 4);
  });

  test("reads the last values, or those under the pointer, a finger or the keyboard, and nothing moves", async (t) => {
    const root = linesOf(seriesOf("Up", [1, 12.25, 300]), seriesOf("<b>Down</b>", [5, 4, null]));
    const { view, host } = await mount(t, browser, { root });
    const reads = async (want) => assert.equal(await texts(view, ".caption, .reading"), want);
    const places = () =>
      view.locator(".legend *").evaluateAll((all) => JSON.stringify(all.map((each) => each.getBoundingClientRect())));
    const before = await places();
    await reads("Latest as of Mar 1, 2026, 10:02 AM | 300 | 4");
    await view.locator(".plot").hover();
    await reads("Mar 1, 2026, 10:01 AM | 12.25 | 4");
    assert.equal(await places(), before);
    await view.locator("h1").hover();
    await reads("Latest as of Mar 1, 2026, 10:02 AM | 300 | 4");
    for (const type of ["pointerdown", "pointerleave"])
      await view.locator(".plot").dispatchEvent(type, { pointerType: "touch", clientX: 0 });
    await reads("Mar 1, 2026, 10:00 AM | 1 | 5");

    const slider = view.getByRole("slider");
    await slider.press("End");
    assert.equal(
      plain([await slider.getAttribute("aria-valuetext")]),
      "Mar 1, 2026, 10:02 AM: Up 300, <b>Down</b> no value",
    );
    await host.keyboard.press("ArrowLeft");
    await reads("Mar 1, 2026, 10:01 AM | 12.25 | 4");
    assert.equal(await view.getByRole("img", { name: "Up, lowest 1, highest 300; <b>Down</b>, lowest 4" }).count(), 1);
  });

  test("keeps twenty series in a small host, each with a look of its own and a way to pick it out", async (t) => {
    const series = Array.from({ length: 20 }, (_, i) => seriesOf(`requests_total{job="api",instance="${i}"}`, [i, -i]));
    const { view } = await mount(t, browser, { root: linesOf(...series), ...SMALL });
    const [width, height] = await extent(view);
    assert.ok(width <= 268 && height <= 400, `${width} by ${height}`);
    const lookOf = (group) => getComputedStyle(group.firstChild).strokeDasharray + group.lastChild.getAttribute("d");
    const groups = await view.locator(".plot g").all();
    assert.equal(new Set(await Promise.all(groups.map((group) => group.evaluate(lookOf)))).size, 20);
    assert.deepEqual(await violations(view), []);
    await view.getByRole("button", { name: 'instance="19"' }).press("Enter");
    const opaque = (all) => all.flatMap((group, i) => (getComputedStyle(group).opacity === "1" ? i : []));
    assert.deepEqual(await view.locator(".plot g").evaluateAll(opaque), [19]);
  });
});

const spans = (view) =>
  view.locator("rect").evaluateAll((all) => all.map((bar) => `${bar.getAttribute("x")} ${bar.getAttribute("width")}`));

describe("a bar chart", () => {
  test("draws each bar from zero, beside its value", async (t) => {
    const bars = [3072, -1024, null].map((value, i) => ({ label: `Disk ${i}`, value }));
    const { view } = await mount(t, browser, { root: { kind: "bars", bars, unit: { kind: "bytes" } } });
    assert.equal(await texts(view, "dt, dd"), "Disk 0 | 3 KiB | Disk 1 | -1 KiB | Disk 2 | –");
    assert.deepEqual(await spans(view), ["25% 75%", "0% 25%", "25% 0%"]);
  });

  test("has pages that keep to the host's height", async (t) => {
    const mounted = await mount(t, browser, { root: linesOf(), ...SMALL });
    for (const [name, next] of [
      ["pod", /^pod 12 /],
      ["GET /api/v1/namespaces/default/pods", /^GET \S+ 3 /],
    ]) {
      await show(mounted, {
        kind: "bars",
        bars: Array.from({ length: 500 }, (_, i) => ({ label: `${name} ${i}`, value: 0 })),
      });
      const [width, height] = await extent(mounted.view);
      assert.ok(width <= 268 && height <= 400, `${width} by ${height}`);
      await mounted.button("Next").press("Enter");
      assert.match(await texts(mounted.view, "dt"), next);
      await mounted.button("Previous").press("Enter");
    }
    assert.deepEqual(await violations(mounted.view), []);
  });
});

test("a meter reads and sorts as its percent, and its bar stays within the whole", async (t) => {
  const rows = [1.4, 0.25, -1].map((value, i) => ({ cells: [`Disk ${i}`, { kind: "meter", value, tone: "bad" }] }));
  const { view, press, column } = await mount(t, browser, { root: { kind: "table", columns: ["Disk", "Used"], rows } });
  await press("Used");
  assert.deepEqual(await column(2), ["-100%", "25%", "140%"]);
  assert.deepEqual(await spans(view), ["0% 0%", "0% 25%", "0% 100%"]);
  assert.deepEqual(await violations(view), []);
});
