// What a drawing's buttons do, how a drawing reaches the page, and what the page remembers.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { answerOf, drawn, mount, refusalOf, storage, tableOf } from "../support/dataview.js";
import { text as block, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const buttons = (name) => ({
  buttons: [
    { label: "Star", call: { tool: "star", args: { name } } },
    { label: "Delete", call: { tool: "delete", args: { name }, confirm: true } },
  ],
  open: { tool: "get", args: { name }, readOnly: true },
});
const list = (...names) => tableOf(names, buttons);
const listed = (root) => ({ result: drawn(root) });
const focused = (view) => view.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const names = (view) => view.locator(".name").allInnerTexts();

describe("a button", () => {
  test("shows as running, runs once, moves nothing, and shows what the tool answered", async (t) => {
    const { button, press, answer, shows, calls } = await mount(t, browser, { root: list("ann", "bob") });
    const box = await button("Star: bob").boundingBox();
    await press("Star: ann");
    await press("Star: ann");
    await shows(/Star: ann: running…/);
    assert.equal(await button("Star: ann").getAttribute("aria-busy"), "true");
    assert.deepEqual(await answer("tools/call", answerOf("It has 3 stars.")), {
      name: "star",
      arguments: { name: "ann" },
    });
    assert.deepEqual((await answer("ui/update-model-context", { result: {} })).structuredContent, {
      done: ["Star: ann (star)"],
    });
    await press("Star: ann");
    assert.deepEqual(await answer("tools/call", listed(list("ann", "bob"))), {
      name: "list",
      arguments: { query: "all" },
    });
    await shows(/Star: ann: done\.\s+It has 3 stars\./);
    assert.deepEqual(await button("Star: bob").boundingBox(), box);
    assert.deepEqual(await calls(), ["star", "list"]);
  });

  test("that has moved under the pointer takes neither a second click nor a hasty one", async (t) => {
    const before = `${storage()} const real = setTimeout; setTimeout = (run, ms) => ms === 500 ? (window.settle = run) : real(run, ms);`;
    const { host, view, press, answer, calls } = await mount(t, browser, { root: list("ann", "bob"), before });
    const click = async (clickCount) => {
      await host.mouse.down({ clickCount });
      await host.mouse.up({ clickCount });
    };
    await press("Star: ann");
    await answer("tools/call", answerOf("Gone."));
    await answer("tools/call", listed(list("bob")));
    await click(1);
    await view.evaluate(() => settle());
    await click(2);
    assert.deepEqual(await calls(), ["star", "list"]);
    await click(1);
    assert.deepEqual((await answer("tools/call", answerOf(""))).arguments, { name: "bob" });
  });

  test("keeps its failure in sight, whatever has happened since", async (t) => {
    const { host, press, answer, send, shows, text } = await mount(t, browser, { root: list("ann", "bob") });
    await press("Star: ann");
    const { id } = await until(host, () => last("tools/call"));
    await answer("tools/call", { id: "none", result: {} });
    await press("Star: bob");
    await answer("tools/call", answerOf("Starred."));
    await answer("tools/call", listed(list("bob")));
    await send({ id, ...refusalOf("ann is locked") });
    await shows(/Star: ann: failed\. ann is locked.*Star: bob: done/s);
    await press("Refresh");
    await answer("tools/call", refusalOf("The list is down"));
    assert.match(await text(), /ann is locked.*Refresh: failed\. The list is down/s);
    await press("Dismiss");
    assert.doesNotMatch(await text(), /ann is locked/);
  });

  test("asks first, by keyboard, and stops asking when its subject is gone", async (t) => {
    const { host, view, button, press, answer, shows, calls } = await mount(t, browser, { root: list("ann", "bob") });
    await button("Delete: ann").focus();
    await host.keyboard.press("Enter");
    assert.equal(await focused(view), "Cancel");
    await shows(/Delete: ann\?/);
    await host.keyboard.press("Escape");
    assert.equal(await focused(view), "Delete: ann");
    await host.keyboard.press("Enter");
    await press("Refresh");
    await answer("tools/call", listed(list("cy", "ann")));
    assert.ok(await button("Confirm").isVisible());
    await press("Refresh");
    await answer("tools/call", listed(list("cy", "bob")));
    await shows(/Delete: ann: failed\. It is no longer shown, so nothing was done/);
    assert.equal(await button("Confirm").count(), 0);
    assert.deepEqual(await calls(), ["list", "list"]);
  });

  test("is reached by keyboard in its menu, and cannot be cancelled once it runs", async (t) => {
    const { host, view, button, answer, shows } = await mount(t, browser, { root: list("ann", "bob"), width: 268 });
    await button("Actions: bob").focus();
    for (const key of ["Enter", "ArrowDown", "Enter", "Shift+Tab", "Enter"]) await host.keyboard.press(key);
    await shows(/Delete: bob: running…/);
    assert.equal(await button("Cancel").count(), 0);
    assert.equal(await focused(view), "Actions: bob");
    assert.deepEqual(await answer("tools/call", answerOf("")), { name: "delete", arguments: { name: "bob" } });
  });

  test("leaves a warning if the view's own tool cannot be called again", async (t) => {
    for (const tool of [{ readOnly: false }, { hidden: true }]) {
      const { press, answer, shows, button, calls } = await mount(t, browser, { result: drawn(list("ann"), tool) });
      await press("Star: ann");
      await answer("tools/call", answerOf(""));
      await shows(/done\..*may be out of date/s);
      assert.equal(await button("Refresh").count(), 0);
      assert.deepEqual(await calls(), ["star"]);
    }
  });
});

describe("a row", () => {
  test("opens in place, and Back reads the list again after a write there", async (t) => {
    const { view, press, answer, shows } = await mount(t, browser, { root: list("ann", "bob") });
    const detail = {
      result: drawn({ kind: "record", title: "bob", fields: [], ...buttons("bob") }, { name: "get", title: "Person" }),
    };
    await press("bob");
    assert.deepEqual(await answer("tools/call", detail), { name: "get", arguments: { name: "bob" } });
    await shows(/Person/);
    assert.equal(await focused(view), "Back");
    await press("Star");
    await answer("tools/call", answerOf(""));
    assert.equal((await answer("tools/call", detail)).name, "get");
    await press("Back");
    assert.equal((await answer("tools/call", listed(list("bob", "cy")))).name, "list");
    assert.deepEqual(await names(view), ["bob", "cy"]);
    assert.equal(await focused(view), "bob");
  });

  test("that More has added is there after a read, with its details, the filter and the focus", async (t) => {
    const page = (names, after) =>
      tableOf(names, (name) => ({ cells: [name, `About\n${name}`] }), {
        columns: ["Name", "Note"],
        more: after && { tool: "list", args: { after }, readOnly: true },
      });
    const first = page(["a1", "a2", "a3", "a4"], 4);
    const { view, button, press, answer, text } = await mount(t, browser, { root: first });
    await press("More");
    assert.deepEqual((await answer("tools/call", listed(page(["b1", "b2"])))).arguments, { after: 4 });
    assert.equal(await button("More").count(), 0);
    await press("Details of b2");
    await press("Refresh");
    await view.getByLabel("Filter").fill("b");
    await answer("tools/call", listed(first));
    await answer("tools/call", listed(page(["b0", "b1", "b2"])));
    assert.deepEqual((await names(view)).slice(-3), ["b0", "b1", "b2"]);
    assert.match(await text(), /Note\s+About\nb2/);
    assert.deepEqual([await focused(view), await view.getByLabel("Filter").inputValue()], ["Filter", "b"]);
  });
});

describe("without its _meta, a drawing", () => {
  const layout = { tool: "list", drawTool: "draw", drawn: ["list"] };
  const stripped = (t, result, more) =>
    mount(t, browser, { layout, result, context: { toolInfo: undefined }, before: storage(), ...more });
  const drawing = (root, readOnly = true) =>
    answerOf(JSON.stringify({ root, tool: { name: "list", title: "Things", readOnly } }));
  const SUMMARY = { content: [block("Two things.")] };

  test("comes from the draw tool", async (t) => {
    const { answer, shows } = await stripped(t, { ...SUMMARY, structuredContent: { n: 2 } });
    const asked = await answer("tools/call", drawing("Drawn."));
    assert.deepEqual(asked, {
      name: "draw",
      arguments: { tool: "list", arguments: '{"query":"all"}', structured: '{"n":2}' },
    });
    await shows(/Things\s+Drawn\./);
  });

  test("comes from calling a read-only tool again if there is no data", async (t) => {
    const { answer, shows } = await stripped(t, SUMMARY);
    assert.deepEqual((await answer("tools/call", drawing(undefined))).arguments.texts, ["Two things."]);
    assert.deepEqual(await answer("tools/call", listed("Drawn.")), { name: "list", arguments: { query: "all" } });
    await shows(/Drawn\./);
  });

  test("gives way to the result's shape, and says so", async (t) => {
    for (const reply of [drawing(undefined, false), { error: { code: -32601, message: "No tools" } }]) {
      const { answer, shows, calls } = await stripped(t, SUMMARY);
      await answer("tools/call", reply);
      await shows(/Two things\..*could not be drawn/s);
      assert.deepEqual(await calls(), ["draw"]);
    }
  });

  test("is never made from a number that the host may have rounded", async (t) => {
    const json = `{"id":9007199254740993}`;
    const first = await stripped(t, { content: [block(json)], structuredContent: JSON.parse(json) });
    const { structured, texts } = (await first.answer("tools/call", drawing("Drawn."))).arguments;
    assert.deepEqual([structured, texts], [undefined, [json]]);

    const before = `addEventListener("synapsegen-report", ({ detail }) => (window.faults ??= []).push(...detail().faults));`;
    const second = await stripped(t, drawn(list("ann")), { input: JSON.parse(json), before });
    assert.equal(await second.button("Refresh").count(), 0);
    assert.deepEqual(await second.calls(), []);
    assert.match((await second.view.evaluate(() => faults))[0].text, /Make it a string/);
  });
});

describe("the page", () => {
  test("takes neither an empty push nor a replay for news", async (t) => {
    const result = drawn("First.");
    const { press, answer, send, seen, text } = await mount(t, browser, { result, before: storage() });
    await press("Refresh");
    await answer("tools/call", listed("Second."));
    await send(toolResult({ content: [] }), toolResult(result));
    await seen();
    assert.match(await text(), /Second\./);
  });

  test("stores the sort, the page and what was done under the drawing's id, and no typed text", async (t) => {
    const root = list(...Array.from({ length: 60 }, (_, i) => `n${i}`));
    const first = await mount(t, browser, { root });
    const stored = () => first.view.evaluate(() => stored);
    await first.view.getByLabel("Filter").fill("typed");
    assert.doesNotMatch(JSON.stringify(await stored()), /typed/);
    await first.view.getByLabel("Filter").fill("");
    for (const name of ["Name", "Name ↑", "Star: n59", "Next"]) await first.press(name);
    await first.answer("tools/call", answerOf(""));

    const before = storage(await stored());
    const second = await mount(t, browser, { root, before });
    assert.deepEqual(await names(second.view), await names(first.view));
    assert.deepEqual(await second.calls(), ["list"]);
    const other = await mount(t, browser, { result: drawn(root, { id: "other" }), before });
    assert.equal((await names(other.view))[0], "n0");
    assert.deepEqual(await other.calls(), []);
  });

  test("says how old its data is, and reads again before it offers a write on old data", async (t) => {
    const at = "2020-03-01T10:00:00Z";
    const still = await mount(t, browser, { result: drawn("Old.", { at }), before: storage() });
    assert.match(await still.text(), /As of Mar 1, 2020, 10:00/);
    assert.deepEqual(await still.calls(), []);
    const acting = await mount(t, browser, { result: drawn(list("ann"), { at }), before: storage() });
    assert.deepEqual(await acting.calls(), ["list"]);
  });
});
