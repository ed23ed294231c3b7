// The data view's actions, and its use by keyboard and with a screen reader.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { DATA, issues, resultOf } from "../support/data-results.js";
import { mount, violations } from "../support/dataview.js";
import { contextChange, text, toolInput, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const passes = [{ from: ["id"], to: ["issue", "id"] }];
const layout = {
  root: { items: { record: 0 } },
  records: [
    [
      { key: "id", hide: true },
      { key: "title", title: true },
      { key: "status", badge: true },
      ...["cost", "labels", "owner", "updated_at", "url"].map((key) => ({ key, hide: true })),
    ],
  ],
  actions: [
    { label: "Star", tool: "star", record: 0, passes },
    { label: "Delete", tool: "delete", record: 0, passes, confirm: true },
    {
      label: "New",
      tool: "new",
      inputs: [
        { path: ["title"], label: "", control: "text", required: true },
        { path: ["points"], label: "Points", control: "integer" },
        {
          path: ["size"],
          label: "Size",
          control: "text",
          choices: ["small", "large"].map((value) => ({ label: value, value })),
        },
      ],
    },
  ],
};
const FIRST = "Undo skips a step after a paste";
const DONE = { result: { content: [], structuredContent: { ok: true } } };

/** Mounts three issues, and answers the read that the view starts with. */
const mountIssues = async (t, options) => {
  const mounted = await mount(t, browser, { data: issues(3), layout, ...options });
  await mounted.answer("tools/call", { result: resultOf(issues(3)) });
  return mounted;
};

describe("an action", () => {
  test("passes the row's fields, tells the model and reads again, under a host that echoes", async (t) => {
    const { press, answer, send, seen, column, text } = await mountIssues(t);
    await send(toolInput({ query: "all" }), toolResult(resultOf(issues(3))));
    await press(`Star: ${FIRST}`);
    const star = await answer("tools/call", DONE);
    assert.deepEqual(star, { name: "star", arguments: { issue: { id: 10001 } } });
    await send(toolInput(star.arguments), toolResult(DONE.result));
    await seen();
    assert.equal((await column(1)).length, 3);
    const told = await answer("ui/update-model-context", { error: { code: -32601, message: "no" } });
    assert.match(told.content[0].text, /the user did: Star: Undo skips a step after a paste \(star\)$/);
    assert.deepEqual(await answer("tools/call", { result: resultOf(issues(4)) }), {
      name: "list",
      arguments: { query: "all" },
    });
    assert.equal((await column(1)).length, 4);
    assert.match(await text(), /Star: .*: done\.\n/);
  });

  test("does not call the view's own tool again unless it is read-only", async (t) => {
    const { press, answer, sent, text } = await mount(t, browser, { data: issues(3), layout, readOnly: false });
    await press(`Star: ${FIRST}`);
    await answer("tools/call", DONE);
    assert.equal((await sent("tools/call")).length, 1);
    assert.match(await text(), /may be out of date/);
    assert.doesNotMatch(await text(), /Refresh/);
  });

  test("shows its tool's answer, but for the keys that the view hides", async (t) => {
    const { press, answer, text } = await mount(t, browser, { data: issues(3), layout, readOnly: false });
    await press(`Star: ${FIRST}`);
    await answer("tools/call", { result: resultOf({ stars: 3, issue: { cost: 4711, size: "large" } }) });
    assert.match(await text(), /Stars: 3.*Size: large/);
    assert.doesNotMatch(await text(), /4711/);
  });

  test("asks first, and is sent once however often it is confirmed", async (t) => {
    const { host, view, press, sent } = await mountIssues(t);
    await press(`Delete: ${FIRST}`);
    await host.keyboard.press("Enter");
    assert.equal(await view.evaluate(() => document.activeElement.ariaLabel), `Delete: ${FIRST}`);
    assert.equal((await sent("tools/call")).length, 1);
    await host.keyboard.press("Enter");
    await view.getByRole("button", { name: "Confirm" }).dblclick();
    await press(`Delete: ${FIRST}`);
    assert.deepEqual(
      (await sent("tools/call")).map(({ name }) => name),
      ["list", "delete"],
    );
  });

  test("has a form that works by keyboard, and keeps what was typed after an error", async (t) => {
    const { host, view, answer, sent } = await mountIssues(t);
    await view.getByRole("button", { name: "New" }).focus();
    for (const key of ["Enter", "Enter"]) await host.keyboard.press(key);
    assert.equal(await view.evaluate(() => document.activeElement.ariaLabel), "Title");
    assert.equal((await sent("tools/call")).length, 1, "a required field is empty");
    for (const key of ["x", "Tab", "3", "Enter"]) await host.keyboard.press(key);
    const refused = await answer("tools/call", { result: { isError: true, content: [text("<b>Too short")] } });
    assert.deepEqual(refused.arguments, { title: "x", points: 3 });
    assert.equal(await view.getByRole("group", { name: "New" }).getByRole("alert").innerText(), "<b>Too short");
    for (const key of ["Tab", "l", "Tab", "Enter"]) await host.keyboard.press(key);
    assert.deepEqual((await answer("tools/call", DONE)).arguments, { title: "x", points: 3, size: "large" });
  });

  test("sends what an absent key means, and refuses if that is not known", async (t) => {
    const records = [[{ key: "id" }, { key: "title", title: true, required: true }]];
    for (const [row, whenAbsent, want] of [
      [{ title: "A" }, { value: 0 }, { id: 0 }],
      [{ title: "A" }, {}, {}],
      [{ title: "A" }, undefined, /has no id to send/],
      [{ title: "A", itemId: 7 }, { value: 0 }, /has no id to send/],
      [{ id: 7, customer: "A" }, { value: 0 }, /not what the button was made for/],
    ]) {
      const actions = [{ label: "Star", tool: "star", record: 0, passes: [{ from: ["id"], to: ["id"], whenAbsent }] }];
      const { view, sent, text } = await mount(t, browser, {
        data: [row],
        layout: { ...layout, records, actions },
        readOnly: false,
      });
      await view.getByRole("button", { name: "Star" }).click();
      const calls = (await sent("tools/call")).map((call) => call.arguments);
      assert.deepEqual(calls, want instanceof RegExp ? [] : [want]);
      if (want instanceof RegExp) assert.match(await text(), want);
    }
  });

  test("refuses an id that the browser has rounded", async (t) => {
    const result = { content: [], structuredContent: [{ id: 2 ** 53 + 2, title: "Far" }] };
    const { press, sent, text } = await mount(t, browser, { result, layout, readOnly: false });
    await press("Star: Far");
    assert.deepEqual(await sent("tools/call"), []);
    assert.match(await text(), /too large/);
  });
});

describe("axe-core finds nothing", () => {
  for (const [width, theme] of [
    [250, "dark"],
    [720, "light"],
  ]) {
    test(`in each shape and state, at ${width} px`, async (t) => {
      const { view, send, seen } = await mount(t, browser, { width, context: { theme } });
      assert.deepEqual(await violations(view), [], "waiting");
      const failed = { isError: true, content: [text("It is locked.")] };
      const { wrapped, record, twoLists, ragged, bare } = DATA;
      for (const result of [failed, ...[{}, wrapped, record, twoLists, ragged, bare].map(resultOf)]) {
        await send(toolResult(result));
        await seen();
        await view.evaluate(() => document.querySelector("summary, .more")?.click());
        assert.deepEqual(await violations(view), [], result.content[0].text.slice(0, 40));
      }
    });

    test(`in an action's form, in both themes, at ${width} px`, async (t) => {
      const { view, press, answer, send } = await mountIssues(t, { width });
      if (width < 400) await press(`Actions: ${FIRST}`);
      await press(`Delete: ${FIRST}`);
      await press("Confirm");
      await answer("tools/call", { error: { code: -32000, message: "Refused" } });
      await press("New");
      for (const theme of ["light", "dark"]) {
        await send(contextChange({ theme }));
        await until(view, (theme) => document.documentElement.dataset.theme === theme, theme);
        // The form covers a part of other targets, as it must.
        assert.deepEqual(
          (await violations(view)).filter((found) => !found.startsWith("target-size")),
          [],
          theme,
        );
      }
    });
  }
});
