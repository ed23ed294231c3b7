// The preview's form for arguments, on a page of its own.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { bundle, launch } from "../support/browser.js";
import { root } from "../support/project.js";

const browser = await launch();
after(() => browser.close());

const css = ["style", "form"]
  .map((name) => readFileSync(root(`internal/hosting/preview/page/${name}.css`), "utf8"))
  .join("");
const script = bundle(`import { ArgumentsForm } from "./internal/hosting/preview/page/form.js";
  window.form = new ArgumentsForm(() => { window.stored = form.draft; });
  document.forms[0].prepend(form.element);
  document.forms[0].onsubmit = (event) => { event.preventDefault(); window.sent = form.read(); };`);
const page = await browser.open(
  undefined,
  browser.hostURL(`<!doctype html><style>${css} :root { color-scheme: light dark } body { display: block }</style>
    <form style="width: 300px; padding: 12px"><button type="submit">Call</button></form><script>${script}</script>`),
);
afterEach(() => assert.deepEqual(page.noise, []));

const show = (schema, saved) =>
  page.evaluate(([text, saved]) => form.show(text, saved), [JSON.stringify(schema), saved]);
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
  assert.match(await page.evaluate(() => stored), /1234567890123456789/);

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
  await page.keyboard.press("Enter");
  assert.match(await page.evaluate(() => sent), /"stops": \[\{"city": "(XOslo|OsloX)"\}\]/);
  await field("Add item to stops").press("Enter");
  await field("Remove stops item 1").press("Enter");
  assert.equal(await read(), '{"city": "Oslo", "stops": [{"city": "Oslo"}]}');
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Add item to stops");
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
  assert.match(await page.inputValue("#arguments"), /"id": 12e,/);
  await page.click("#as-form");
  assert.equal(await field("id").inputValue(), "12e");

  await page.click("#as-json");
  await page.fill("#arguments", '{"city": ');
  await page.click("#as-form");
  assert.match(await page.textContent("#invalid"), /not valid JSON/);
  assert.equal(await page.evaluate(() => form.draft), '{"city": ');
});

test("a saved draft comes back, with the keys that have become required", async () => {
  await show(TRIP, '{"city": "Rome", "stops": [{"id": 2}], "old": 1}');
  assert.equal(await read(), '{"city": "Rome", "stops": [{"id": 2, "city": "Oslo"}], "old": 1}');
  await show(TRIP, "[1");
  assert.equal(await read(), undefined);
  assert.equal(await page.inputValue("#arguments"), "[1");
});

test("a field that the user adds starts empty, and an empty number is not sent", async () => {
  const list = (items) => ({ type: "array", items });
  const properties = { names: list({ type: "string", minLength: 3 }), sizes: list({ type: "integer", minimum: 1 }) };
  await show({ properties, required: ["names", "sizes"] });
  assert.equal(await read(), "{}");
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
