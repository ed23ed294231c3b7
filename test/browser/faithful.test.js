// The preview as a host: what passes through it, and what it offers a view.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { until } from "../support/browser.js";
import { synapsegen } from "../support/preview.js";
import { root, run } from "../support/project.js";
import { act, ask, officialPage, ourPage, pushed, withWitness } from "../support/witness.js";

const OWN_TOOLS = `app.onlisttools = async (params) => ({
    tools: [{ name: params?.cursor ?? "first", inputSchema: { type: "object" } }],
    ...(!params?.cursor && { nextCursor: "second" }),
  });
  app.oncalltool = async ({ name, arguments: args }) => ({ content: [{ type: "text", text: name + " got " + args.n }] });`;

const VIEWS = {
  ours: { html: ourPage() },
  official: { html: officialPage(OWN_TOOLS) },
  roomy: { html: ourPage({ availableDisplayModes: ["inline", "fullscreen"] }) },
  floating: {
    html: ourPage({ availableDisplayModes: ["inline", "fullscreen"] }),
    meta: { availableDisplayModes: ["pip"] },
  },
  saving: {
    html: officialPage('app.onteardown = () => app.callServerTool({ name: "act", arguments: { do: "slow" } })'),
  },
  entry: { html: ourPage(), ui: { visibility: ["app"], entrypoints: [{ type: "global" }] } },
};

/** Waits for the server to have had such messages. Calls run side by side, so a later one can overtake them. */
const arrived = async (frame, matches) => {
  for (let tries = 0; tries < 200; tries++) {
    const found = JSON.parse((await act(frame, "history")).result.content[0].text).filter(matches);
    if (found.length) return found;
  }
  throw Error(`never arrived: ${matches}`);
};

test("a faithful host", async (t) => {
  const { page, open, view, shows, findings, transcript } = await withWitness(t, VIEWS);
  const isValid = async () => assert.match(run(synapsegen, ["validate", (await transcript()).path]), / 0 findings/);

  await t.test("passes requests, results and errors on unchanged", async () => {
    const frame = await open("ours");
    const params = { name: "act", _meta: { "x/trace": "7" }, unknown: [1] };
    const { content, ...rest } = (await ask(frame, "tools/call", params)).result;
    assert.deepEqual(JSON.parse(content[0].text).params, params);
    assert.deepEqual(rest, { structuredContent: { n: 1 }, _meta: { "a/b": 1 }, unknown: true });
    assert.deepEqual((await act(frame, "bare")).result, {});
    const error = { code: -32042, message: "database is down", data: { retryIn: 3 } };
    assert.deepEqual((await act(frame, "fail")).error, error);
  });

  await t.test("answers every request, however odd", async () => {
    const frame = await view();
    const codes = await frame.evaluate(async () => {
      const cycle = {};
      cycle.self = cycle;
      const answers = await Promise.all([
        ask("tools/call", { name: "act", arguments: { n: 1n } }),
        ask("ui/update-model-context", { structuredContent: cycle }),
        ask("ui/message", { role: "user", content: "hello" }),
        ask("ui/download-file", { contents: [{ type: "resource", resource: { uri: "a:b", blob: "%" } }] }),
        ask("ui/open-link"),
        ask("constructor"),
        ask("ping", undefined, 5n),
      ]);
      return answers.map(({ error }) => error?.code ?? 0);
    });
    assert.deepEqual(codes, [-32602, -32602, -32602, -32602, -32602, -32601, 0]);
    await shows('#problems [data-id="invalid-frame"]', "BigInt");
  });

  await t.test("sends the arguments to the server as they were typed", async () => {
    const frame = await open("ours", '{"id": 1234567890123456789, "constructor": 1}');
    const [{ text }] = (await pushed(frame, "tool-result")).content;
    assert.match(text, /"id": ?1234567890123456789, ?"constructor": ?1/);
  });

  await t.test("opens an app-only tool that has an entrypoint", async () => {
    assert.deepEqual((await pushed(await open("entry"), "tool-result")).structuredContent, { n: 1 });
  });

  await t.test("relays changed lists, and the progress of the view's own calls", async () => {
    const frame = await open("official");
    await frame.evaluate(() => {
      window.call = app.callServerTool({ name: "act", arguments: { do: "wait" } }, { onprogress: (p) => seen.push(p) });
    });
    assert.deepEqual(await until(frame, () => seen[0]), { progress: 1, total: 2 });
    assert.equal(await frame.evaluate(() => paramsOf("progress").length), 1);
    await act(frame, "finish");
    await act(frame, "grow");
    await pushed(frame, "tools/list_changed");
    await pushed(frame, "resources/list_changed");
    assert.ok((await ask(frame, "tools/call", { name: "grown" })).result);
    await isValid();
  });

  await t.test("gives every style variable a value that a browser takes, in both themes", async () => {
    const names = readFileSync(root("out/ts/types.ts"), "utf8").match(/(?<=\| ")--[^"]+/g);
    const frame = await view();
    const { variables } = await frame.evaluate(() => context().styles);
    assert.deepEqual(Object.keys(variables).sort(), names.sort());
    const unusable = await frame.evaluate((variables) => {
      const properties = { "--color": "color", weight: "font-weight", size: "font-size", "line-height": "line-height" };
      Object.assign(properties, { "--font": "font-family", "--border": "border-width", "--shadow": "box-shadow" });
      const propertyOf = (name) => Object.entries(properties).find(([part]) => name.includes(part))[1];
      return Object.entries(variables).filter(([name, value]) => !CSS.supports(propertyOf(name), value));
    }, variables);
    assert.deepEqual(unusable, []);
    assert.match(variables["--color-text-success"], /^light-dark\(/);
    await page.selectOption("#theme", "dark");
    await until(frame, () => app.getHostContext().theme === "dark");
  });

  await t.test("lists and calls the view's own tools", async () => {
    await page.click("#view-tools summary");
    await page.selectOption("#view-tool", "second");
    await page.fill("#view-arguments", '{"n": 4}');
    await page.click("#call-view-tool");
    await shows("#view-answer", "second got 4");
  });

  await t.test("lets the author answer or refuse sampling", async () => {
    const frame = await view();
    const sample = () =>
      frame.evaluate(() =>
        app
          .createSamplingMessage({ maxTokens: 9, messages: [{ role: "user", content: { type: "text", text: "Hi" } }] })
          .then(
            ({ content }) => content.text,
            ({ code }) => code,
          ),
      );
    const answered = sample();
    await page.fill("#sampling textarea", "Hello");
    await page.click("#sampling button:text('Answer')");
    assert.equal(await answered, "Hello");
    const refused = sample();
    await page.click("#sampling button:text('Refuse')");
    assert.equal(await refused, -1);
    await isValid();
  });

  await t.test("keeps view state across mounts, up to its limit", async () => {
    let frame = await view();
    assert.equal(await frame.evaluate(() => app.getHostContext().viewState), null);
    await frame.evaluate(() => app.setViewState({ tab: 2 }));
    const { maxBytes } = await frame.evaluate(() => app.getHostCapabilities().viewState);
    const { error } = await ask(frame, "ui/set-view-state", { state: { text: "é".repeat(maxBytes / 2) } });
    assert.equal(error.code, -32602);
    frame = await open("official");
    assert.deepEqual(await frame.evaluate(() => app.getHostContext().viewState), { tab: 2 });
    assert.deepEqual(await findings(), []);
  });

  await t.test("streams the input before it sends the whole", async () => {
    await page.check("#partial");
    const args = { city: "Lisbon 🌧🌧", days: [1, { n: 2 }] };
    const frame = await open("ours", args);
    await pushed(frame, "tool-result");
    const order = await frame.evaluate(() => got.flatMap(({ method }) => method?.match(/tool-.*/) ?? []));
    assert.deepEqual(order.slice(-3), ["tool-input-partial", "tool-input", "tool-result"]);
    const parts = await frame.evaluate(() => paramsOf("partial").map((params) => params.arguments));
    assert.deepEqual(parts[0], {});
    assert.ok(parts.some(({ city }) => city && city !== args.city));
    assert.ok(parts.every(({ city = "" }) => city.isWellFormed() && args.city.startsWith(city)));
    await isValid();
    await page.uncheck("#partial");
  });

  await t.test("grants only the modes that the view declared, and tells it its room", async () => {
    const request = async (frame, mode) => (await ask(frame, "ui/request-display-mode", { mode })).result.mode;
    assert.equal(await request(await open("ours"), "fullscreen"), "inline");
    const floating = await open("floating");
    assert.equal(await request(floating, "fullscreen"), "pip");
    const frame = await open("roomy");
    assert.equal(await request(frame, "fullscreen"), "fullscreen");
    assert.equal(await request(frame, "pip"), "fullscreen");
    const knowsItsRoom = (before) => {
      const { width, height } = context().containerDimensions;
      return width === innerWidth && height === innerHeight && height !== before && height;
    };
    const height = await until(frame, knowsItsRoom);
    await page.setViewportSize({ width: 1400, height: 900 });
    assert.ok((await until(frame, knowsItsRoom, height)) > height);
    await isValid();
  });

  await t.test("at teardown, cancels the opening call and not the view's", async () => {
    const frame = await open("ours", { do: "wait", by: "host" });
    await frame.evaluate(() => void ask("tools/call", { name: "act", arguments: { do: "wait", by: "view" } }));
    const [opening] = await arrived(frame, ({ params }) => params?.arguments?.by === "host");
    await arrived(frame, ({ params }) => params?.arguments?.by === "view");
    await page.click("#teardown");
    await shows("#status", "torn down");
    const sent = (await transcript()).lines.filter(({ from, frame }) => from === "host" && frame.method);
    assert.deepEqual(
      sent.slice(-2).map(({ frame }) => frame.method),
      ["ui/notifications/tool-cancelled", "ui/resource-teardown"],
    );
    const cancelled = await arrived(await open("ours"), ({ method }) => method === "notifications/cancelled");
    assert.deepEqual(
      cancelled.map(({ params }) => params.requestId),
      [opening.id],
    );
  });

  await t.test("waits for a view that saves its work at teardown", async () => {
    await pushed(await open("saving"), "tool-result");
    await page.click("#teardown");
    await shows("#status", "torn down");
    const { from, frame } = (await transcript()).lines.at(-1);
    assert.deepEqual([from, frame.result.content[0].text], ["view", "saved"]);
  });
});

for (const release of ["1.2.2", "1.7.5"]) {
  test(`every frame is valid under release ${release}`, async (t) => {
    const spec = ["--spec", root(`node_modules/ext-apps-${release}`)];
    const { page, open, shows, transcript } = await withWitness(t, { roomy: VIEWS.roomy }, spec);
    await page.check("#partial");
    const frame = await open("roomy", { city: "Faro" });
    await act(frame, "grow");
    await ask(frame, "ui/request-display-mode", { mode: "fullscreen" });
    await page.selectOption("#theme", "dark");
    const { hostCapabilities, hostContext } = await frame.evaluate(() => greeting());
    assert.deepEqual([hostCapabilities.viewState, hostContext.viewState], [undefined, undefined]);
    await page.click("#teardown");
    await shows("#status", "torn down");
    assert.match(run(synapsegen, ["validate", ...spec, (await transcript()).path]), / 0 findings/);
  });
}
