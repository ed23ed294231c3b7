// The preview's form for arguments, on a page of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { bundle, launch } from "../support/browser.js";
import { root } from "../support/project.js";

const browser = await launch();
after(() => browser.close());

const css = ["style", "form"]
  .map((name) => readFileSync(root(`internal/host/preview/page/${name}.css`), "utf8"))
  .join("");
const script = bundle(`import { ArgumentsForm } from "./internal/host/preview/page/form.js";
  import { saveForReload } from "./internal/host/preview/page/storage.js";
  window.form = new ArgumentsForm();
  window.save = saveForReload;
  window.all = (selector) => [...form.element.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  window.picture = () =>
    JSON.stringify([form.read(), ...all("textarea, select, .null").map((it) => [it.ariaLabel, it.value, it.ariaPressed])]);
  document.forms[0].prepend(form.element);`);
const page = await browser.open(
  undefined,
  browser.hostURL(`<!doctype html><style>${css} :root { color-scheme: light dark } body { display: block }</style>
    <form style="width: 300px; padding: 12px"></form><script>${script}</script>`),
);
afterEach(() => assert.deepEqual(page.noise, []));

const showTool = (tool, schema) => page.evaluate((given) => form.show(...given), [tool, JSON.stringify(schema)]);
let tools = 0;
/** Shows a new tool, and gives its name. `typed` is the JSON of its stored draft. */
const show = async (schema, typed) => {
  const tool = `tool${++tools}`;
  const saved = JSON.stringify({ synapsegenDraft: { args: null, typed } });
  if (typed !== undefined) await page.evaluate((entry) => save(...entry), [`draft:${tool}`, saved]);
  await showTool(tool, schema);
  return tool;
};
const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
const read = () => page.evaluate(() => form.read());
const field = (label) => page.getByLabel(label, { exact: true });

const TRIP = {
  type: "object",
  required: ["city", "id"],
  properties: {
    city: { type: "string", description: "<b>Where</b> to go", examples: ["Oslo"] },
    id: { type: "integer", minimum: 1 },
    unit: { enum: ["c", "f"], default: "c" },
    constructor: { type: "boolean" },
    ["__proto__"]: { type: "string" },
    note: { anyOf: [{ type: "string" }, { type: "null" }], default: null },
    stops: { type: ["null", "array"], items: { $ref: "#" } },
    scores: { type: "object", additionalProperties: { type: "number" } },
  },
};

test("optional keys are left out until they are set, and numbers and keys stay exact", async () => {
  await show(TRIP);
  assert.equal(await read(), '{"city": "Oslo"}');
  assert.equal(await field("id").getAttribute("placeholder"), "required");
  assert.equal(await page.textContent(".about"), "<b>Where</b> to go");
  await field("id").fill("1234567890123456789");
  await field("unit").selectOption("f");
  await field("constructor").selectOption("false");
  await field("__proto__").fill("x");
  await field("Send null for note").click();
  const start = '{"city": "Oslo", "id": 1234567890123456789';
  assert.equal(await read(), `${start}, "unit": "f", "constructor": false, "__proto__": "x", "note": null}`);

  await field("unit").selectOption({ index: 0 });
  await field("__proto__").fill("");
  for (const key of ["constructor", "note"]) await field(`Remove ${key}`).click();
  assert.equal(await read(), `${start}}`);
});

test("a recursive array is edited by keyboard alone", async () => {
  await show(TRIP);
  await field("Set stops").press("Enter");
  await page.keyboard.press("Enter");
  await page.keyboard.type("X");
  assert.match(await read(), /"stops": \[\{"city": "(XOslo|OsloX)"\}\]/);
  await field("Add item to stops").press("Enter");
  await field("Remove stops item 1").press("Enter");
  assert.equal(await read(), '{"city": "Oslo", "stops": [{"city": "Oslo"}]}');
  assert.equal(await focused(), "Remove stops item 1");
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "Add item to stops");
});

test("switching between the form and JSON loses nothing", async () => {
  await show(TRIP);
  const odd = '"id": "seven", "unit": "k", "scores": {"a": 1.10}, "extra": [1e400], "note": "a\\r\\nb"}';
  await page.click("#as-json");
  await page.fill("#arguments", `{"city": "a", ${odd}`);
  await page.click("#as-form");
  assert.equal(await field("id").inputValue(), '"seven"');
  await field("city").fill("b");
  assert.equal(await read(), `{"city": "b", ${odd}`);

  await field("id").fill("12e");
  assert.equal(await read(), undefined);
  assert.match(await page.textContent("#invalid"), /value of id/);
  await page.click("#as-json");
  assert.match(await page.inputValue("#arguments"), /"id": <unfinished: 12e>,/);
  await page.click("#as-form");
  assert.equal(await field("id").inputValue(), "12e");

  await page.click("#as-json");
  await page.fill("#arguments", '{"city": ');
  await page.click("#as-form");
  assert.match(await page.textContent("#invalid"), /not valid JSON/);
  assert.equal(await page.inputValue("#arguments"), '{"city": ');
});

test("a stored draft comes back, with the keys that have become required", async () => {
  await show(TRIP, '{"city": "Rome", "stops": [{"id": 2}], "old": 1}');
  assert.equal(await read(), '{"city": "Rome", "stops": [{"id": 2, "city": "Oslo"}], "old": 1}');
  await show(TRIP, "[1");
  assert.equal(await read(), undefined);
  assert.equal(await page.inputValue("#arguments"), "[1");
  for (const text of ['{"id": 12e}', "null", '{"synapsegenDraft": {"args": {}}}', ""]) {
    await show({}, text);
    await page.click("#as-json");
    assert.equal(await page.inputValue("#arguments"), text);
  }
  await page.click("#as-form");
});

test("the toggle for null gives the value back, after a reload too", async () => {
  const tool = await show(TRIP, '{"city": "a", "note": "kept", "stops": [{"city": "b"}]}');
  for (const key of ["note", "stops"]) await field(`Send null for ${key}`).click();
  assert.equal(await read(), '{"city": "a", "note": null, "stops": null}');
  await page.reload();
  await showTool(tool, TRIP);
  for (const key of ["note", "stops"]) await field(`Send null for ${key}`).click();
  assert.equal(await read(), '{"city": "a", "note": "kept", "stops": [{"city": "b"}]}');
  assert.equal(await focused(), "Send null for stops");
});

test("a redraw keeps the focus, the caret, the scroll position and the fields on show", async () => {
  const schema = { properties: { names: { type: "array", items: { type: "string" } } } };
  const tool = await show(schema, JSON.stringify({ names: Array(200).fill("name") }));
  await page.click(".fields > button");
  await field("names item 170").focus();
  const place = () =>
    page.evaluate(() => [scrollY, document.activeElement.ariaLabel, document.activeElement.selectionEnd]);
  await page.keyboard.press("ArrowRight");
  const before = await place();
  assert.ok(before[0] > 0);
  await showTool(tool, { ...schema, title: "changed" });
  assert.deepEqual(await place(), before);
  await field("Remove names item 170").press("Enter");
  assert.deepEqual([await page.evaluate(() => scrollY), await focused()], [before[0], "Remove names item 170"]);
  await field("Add item to names").click();
  assert.equal(await focused(), "names item 200");
});

/** Runs in the page. Edits at random, and after each edit leaves and comes back. Returns the last picture. */
const editAtRandom = ([tool, schemaText, seed]) => {
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const view = (name) => document.getElementById(`as-${name}`).click();
  const type = (box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input"));
  };
  const HALF = ["", "-", "12e", "1.", "1.10", '1, "city": "x"', "1, 2", "1}", '"open', "[1,\n", "tru", "\\", "\ud83d"];
  const edits = [
    () => all(".field textarea").length && type(pick(all(".field textarea")), pick(HALF)),
    () => pick(all(".field button"))?.click(),
    () => {
      view("json");
      const box = document.getElementById("arguments");
      const cut = box.value.slice(0, pick([3, 9, 20, -1]));
      type(box, pick([cut, "{}", '{ "stops":[{ }, {"id":1e400}],"scores":{"a":1} }', '{"note":  "n"}']));
      view(pick(["json", "form"]));
    },
  ];
  for (let step = 0; step < 40; step++) {
    view("form");
    edits[pick([0, 0, 0, 1, 1, 1, 2])]();
    const left = picture();
    const shown = all("#arguments").length ? "json" : "form";
    const returns = {
      view: () => ["json", "form", shown].forEach(view),
      tool: () => ["other", tool].map((name) => form.show(name, schemaText)),
    };
    for (const [name, leaveAndReturn] of Object.entries(returns)) {
      leaveAndReturn();
      if (picture() !== left) throw Error(`step ${step}, another ${name}: ${left} came back as ${picture()}`);
    }
  }
  return picture();
};

test("any draft comes back as it was left: from the other view, another tool or a reload", async () => {
  for (let seed = 1; seed <= 4; seed++) {
    const tool = await show(TRIP);
    const left = await page.evaluate(editAtRandom, [tool, JSON.stringify(TRIP), seed * 7919]);
    await page.reload();
    await showTool(tool, TRIP);
    assert.equal(await page.evaluate(() => picture()), left, `seed ${seed}`);
  }
  await page.click("#as-form");
});

test("a field that the user adds starts empty, and an empty number is not sent", async () => {
  const list = (items) => ({ type: "array", items });
  const properties = { names: list({ type: "string", minLength: 3 }), sizes: list({ type: "integer", minimum: 1 }) };
  await show({ properties, required: ["names", "sizes"] });
  assert.equal(await read(), "{}");
  assert.equal(await page.textContent(".title"), "names array, required");
  for (const key of ["names", "sizes"]) {
    await field(`Set ${key}`).click();
    await field(`Add item to ${key}`).click();
  }
  assert.equal(await read(), undefined);
  assert.match(await page.textContent("#invalid"), /sizes › item 1 is missing/);
  await field("sizes item 1").fill("4");
  assert.equal(await read(), '{"names": [""], "sizes": [4]}');
});

test("a huge schema is drawn a part at a time", async () => {
  const keys = Array.from({ length: 5000 }, (_, n) => `key${n}`);
  await show({
    required: keys,
    properties: Object.fromEntries(keys.map((key) => [key, { type: "integer", default: 0 }])),
  });
  assert.equal(await page.locator(".field").count(), 150);
  await page.click(".fields > button");
  assert.equal(await page.locator(".field").count(), 300);
  assert.deepEqual(JSON.parse(await read()), Object.fromEntries(keys.map((key) => [key, 0])));
});
