// The form before a write.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch } from "../support/browser.js";
import { answerOf, drawn, mount, refusalOf, storage, tableOf, violations } from "../support/dataview.js";
import { contextChange, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const input = (key, control, more) => ({ path: [key], label: key, control, ...more });
const form = (args, ...inputs) => ({ kind: "form", label: "Send", call: { tool: "write", args, inputs } });
const choices = (...values) => values.map((value) => ({ label: `${value}`, value }));
const open = (t, root, more) =>
  mount(t, browser, { result: drawn(root, { readOnly: false }), before: storage(), ...more });

const REGIONS = [
  ["en-US", "America/Los_Angeles"],
  ["de-DE", "Europe/Berlin"],
  ["fr-FR", "Pacific/Kiritimati"],
  ["ar-EG", "Asia/Kathmandu"],
  ["hi-IN", "Australia/Lord_Howe"],
  ["fa-IR", "UTC"],
];

/** Returns a form with every kind of input, and starting values that its controls cannot all hold. */
const randomForm = (seed) => {
  let state = seed + 1;
  const below = (n) => {
    state = (state * 48271) % 2147483647;
    return state % n;
  };
  const pick = (...values) => values[below(values.length)];
  const date = () => new Date(below(2e9) * 1000).toISOString().slice(0, 19);
  const words = () => pick("plain", " padded ", "two\nlines", "windows\r\nlines", "שלום", "<b>😀", "2,5");
  const KINDS = {
    text: words,
    lines: words,
    secret: words,
    number: () => pick(0, -0.5, 1e-9, 1e21, below(1e9) / 997),
    integer: () => pick(0, -7, 2 ** 53 - 1, below(1e9)),
    switch: () => pick(true, false),
    date: () => date().slice(0, 10),
    day: () => date() + pick("Z", "+09:00"),
    time: () => date() + pick("Z", ".123456789Z", "-03:30"),
    duration: () => pick(0, 1, -15e8, 365 * 864e11, below(1e9) * 1e3),
    json: () => ({ list: [below(9), null], words: words() }),
  };
  const args = { fixed: { key: seed }, nested: {} };
  const inputs = Object.entries(KINDS).flatMap(([control, make]) => {
    const many = Array.from({ length: below(3) }, make);
    Object.assign(args, { [control]: make(), [`many ${control}`]: many, [`null ${control}`]: null });
    args.nested[control] = make();
    return [
      input(control, control, { required: true }),
      input(`many ${control}`, control, { many: true }),
      input(`null ${control}`, control, { empty: null }),
      input(`absent ${control}`, control, { default: make() }),
      { ...input(`nested ${control}`, control), path: ["nested", control] },
    ];
  });
  Object.assign(args, { one: pick("a", "other"), some: pick(["b", "a"], ["other"]), quoted: "9007199254740993" });
  inputs.push(input("one", "text", { choices: choices("a", "b") }), input("quoted", "integer", { quoted: true }));
  return form(args, ...inputs, input("some", "text", { many: true, choices: choices("a", "b") }));
};

describe("what is sent", () => {
  test("from an untouched form is its starting value, for every control, locale and zone", async (t) => {
    const { view, send, seen, answer } = await open(t, null);
    for (let seed = 0; seed < 24; seed++) {
      const [locale, timeZone] = REGIONS[seed % REGIONS.length];
      const root = randomForm(seed);
      await send(contextChange({ locale, timeZone }), toolResult(drawn(root, { id: `${seed}`, readOnly: false })));
      await seen();
      await view.evaluate(() => document.querySelector(".primary").click());
      assert.deepEqual((await answer("tools/call", answerOf(""))).arguments, root.call.args, `seed ${seed}`);
    }
  });

  test("is what a control shows, if that is typed into a blank one", async (t) => {
    const values = {
      number: -1234.5678,
      integer: 1234567,
      time: "2026-07-01T10:20:30Z",
      date: "2026-03-01",
      lines: "a\nb",
    };
    const inputs = Object.keys(values).flatMap((control) => [
      input(control, control),
      input(`copy ${control}`, control),
    ]);
    for (const [locale, timeZone] of REGIONS) {
      const { view, press, answer } = await open(t, form(values, ...inputs), { context: { locale, timeZone } });
      for (const key of Object.keys(values)) {
        await view
          .getByLabel(`copy ${key}`, { exact: true })
          .fill(await view.getByLabel(key, { exact: true }).inputValue());
      }
      await press("Send");
      const sent = (await answer("tools/call", answerOf(""))).arguments;
      for (const key of Object.keys(values)) assert.equal(sent[`copy ${key}`], values[key], `${key} in ${locale}`);
    }
  });

  const TYPED = {
    "de-DE": [
      [input("v", "number"), "2,5", 2.5],
      [input("v", "number"), "1.234,5", 1234.5],
      [input("v", "number"), "2.5", /such as 2,5/],
      [input("v", "time"), "2026-01-15T09:00", "2026-01-15T08:00:00Z"],
      [input("v", "time"), "2026-03-29T02:30", /skip this time/],
    ],
    "ar-EG": [[input("v", "number"), "٢٫٥", 2.5]],
    "en-US": [
      [input("v", "number"), "2,5", /such as 2\.5/],
      [input("v", "number"), "1e999", /too large/],
      [input("v", "integer"), "2.5", /whole number/],
      [input("v", "integer"), "9007199254740993", /too large/],
      [input("v", "integer", { quoted: true }), "9007199254740993", "9007199254740993"],
      [input("v", "integer", { minimum: 1 }), "0", /at least 1/],
      [input("v", "duration"), "30", 3e10],
      [input("v", "day"), "2026-03-01", "2026-03-01T00:00:00Z"],
      [input("v", "text", { maxLength: 2 }), "😀😀", "😀😀"],
      [input("v", "text", { pattern: "^[a-z]+$" }), "A", /must match/],
      [input("v", "text", { required: true }), "", /required/],
      [input("v", "json"), "{", /not valid JSON/],
      [input("v", "json"), '{"id":9007199254740993}', /too large/],
    ],
  };
  for (const [locale, cases] of Object.entries(TYPED)) {
    test(`is what the user meant in ${locale}, or nothing`, async (t) => {
      const { view, send, seen, press, answer, text } = await open(t, null, {
        context: { locale, timeZone: "Europe/Berlin" },
      });
      for (const [id, [field, typed, want]] of cases.entries()) {
        await send(toolResult(drawn(form({}, field), { id: `${id}`, readOnly: false })));
        await seen();
        await view.locator(".form :is(input, textarea)").fill(typed);
        await press("Send");
        if (want instanceof RegExp) assert.match(await text(), want);
        else assert.deepEqual((await answer("tools/call", answerOf(""))).arguments, { v: want }, typed);
      }
    });
  }

  test("follows lists, choices, units and switches, and what was cleared", async (t) => {
    const args = { tags: ["a", "b"], days: ["mon"], size: "S", wait: 36e11, on: true, note: "x", name: "y", repo: "r" };
    const root = form(
      args,
      input("tags", "text", { many: true }),
      input("days", "text", { many: true, choices: choices("mon", "tue") }),
      input("size", "text", { choices: choices("S", "L") }),
      input("wait", "duration"),
      input("on", "switch"),
      input("note", "text"),
      input("name", "text", { empty: "" }),
    );
    const { view, host, press, answer } = await open(t, root, { width: 268 });
    const field = (name) => view.getByLabel(name, { exact: true });
    assert.deepEqual([await field("wait").inputValue(), await field("Unit of wait").inputValue()], ["1", "hours"]);
    assert.deepEqual(await violations(view), []);
    await press("Remove tags 1");
    await press("Add to tags");
    await host.keyboard.type("c, d");
    await field("tue").check();
    await field("size").selectOption("L");
    await field("wait").fill("1.1");
    await field("on").uncheck();
    for (const name of ["note", "name"]) await field(name).fill("");
    await press("Send");
    const want = { tags: ["b", "c, d"], days: ["mon", "tue"], size: "L", wait: 396e10, on: false, name: "", repo: "r" };
    assert.deepEqual((await answer("tools/call", answerOf(""))).arguments, want);
  });

  test("keeps the line breaks of text that is pasted into one line", async (t) => {
    const { view, press, answer } = await open(t, form({}, input("note", "text")));
    await view.locator(".form input").evaluate((field) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "one\ntwo");
      field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    });
    await press("Send");
    assert.deepEqual((await answer("tools/call", answerOf(""))).arguments, { note: "one\ntwo" });
  });
});

describe("a form in the page", () => {
  const root = form({ repo: "r", title: "Draft" }, input("title", "text"), input("key", "secret"));

  test("keeps what was typed through a refusal and a read, and then gives way to the result", async (t) => {
    const { host, view, press, answer, shows, text } = await mount(t, browser, {
      root,
      capabilities: { viewState: {} },
    });
    await view.getByLabel("key").fill("hunter2");
    await press("Send");
    await answer("tools/call", refusalOf("<b>Too short"));
    assert.equal(await view.locator(".form [role=alert]").innerText(), "<b>Too short");
    await press("Refresh");
    await answer("tools/call", { result: drawn(root) });
    assert.match(await text(), /Too short/);
    await press("Send");
    await press("Send");
    assert.deepEqual((await answer("tools/call", answerOf("Filed as 7."))).arguments, {
      repo: "r",
      title: "Draft",
      key: "hunter2",
    });
    const moved = { kind: "section", title: "Now at version 2", children: [root] };
    assert.equal((await answer("tools/call", { result: drawn(moved) })).name, "list");
    await shows(/Filed as 7\..*Send: done\.\s*$/s);
    assert.equal(await view.locator(".form").count(), 0);
    assert.match((await answer("ui/update-model-context", { result: {} })).content[0].text, /Send \(write\)/);
    const others = await host.evaluate(() => got.filter(({ method }) => method !== "tools/call"));
    assert.doesNotMatch(JSON.stringify([others, await view.evaluate(() => stored)]), /hunter2/);
  });

  test("is not offered again after a remount, unless it was refused", async (t) => {
    const first = await open(t, root);
    const remount = async () => open(t, root, { before: storage(await first.view.evaluate(() => stored)) });
    await first.press("Send");
    const during = await remount();
    assert.match(await during.text(), /this form was sent on/);
    assert.equal(await during.button("Send").count(), 0);
    await during.press("Show the form again");
    assert.equal(await during.button("Send").count(), 1);
    await first.answer("tools/call", refusalOf("No."));
    assert.doesNotMatch(await (await remount()).text(), /was sent|cannot tell/);
  });

  test("says so where nothing can be remembered", async (t) => {
    assert.match(await (await open(t, root, { before: "" })).text(), /cannot tell whether the form was sent/);
  });
});

describe("the form of a button", () => {
  const list = (...names) =>
    tableOf(names, (name) => ({ buttons: [{ label: "Note", call: form({ name }, input("note", "text")).call }] }));

  test("keeps what was typed when its row is gone, and cannot be sent then", async (t) => {
    const { view, press, answer, shows, calls } = await mount(t, browser, { root: list("ann", "bob") });
    await press("Note: ann");
    await view.getByLabel("note", { exact: true }).fill("typed");
    await press("Refresh");
    await answer("tools/call", { result: drawn(list("bob")) });
    await shows(/no longer shown/);
    await view.getByLabel("note", { exact: true }).press("Enter");
    assert.equal(await view.getByLabel("note", { exact: true }).inputValue(), "typed");
    assert.deepEqual(await calls(), ["list"]);
  });

  test("can be hidden but not cancelled while it runs, and its refusal still shows", async (t) => {
    const { view, button, press, answer, shows } = await mount(t, browser, { root: list("ann") });
    await press("Note: ann");
    await view.getByLabel("note", { exact: true }).fill("typed");
    await press("Note");
    assert.equal(await button("Cancel").count(), 0);
    await press("Hide");
    await shows(/Note: ann: running…/);
    await answer("tools/call", refusalOf("It is locked"));
    await shows(/Note: ann: failed\. It is locked/);
    await press("Note: ann");
    assert.equal(await view.getByLabel("note", { exact: true }).inputValue(), "typed");
  });
});
