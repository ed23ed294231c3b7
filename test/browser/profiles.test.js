// What a view meets under each host profile. The rows repeat docs/profiles.md.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { until } from "../support/browser.js";
import { synapsegen } from "../support/preview.js";
import { act, ask, officialPage, ourPage, pushed, withWitness } from "../support/witness.js";

const meta = { availableDisplayModes: ["inline", "fullscreen", "pip"] };
const VIEWS = { ours: { html: ourPage(), meta }, official: { html: officialPage(), meta } };

/** By capability. */
const REQUESTS = {
  message: ["ui/message", { role: "user", content: [{ type: "text", text: "Hi" }] }],
  updateModelContext: ["ui/update-model-context", { structuredContent: {} }],
  downloadFile: ["ui/download-file", { contents: [{ type: "resource", resource: { uri: "file:///a", text: "a" } }] }],
  serverResources: ["resources/read", { uri: "note://a" }],
};

const PROFILES = {
  claude: { room: { width: 720, maxHeight: 5000 }, modes: ["fullscreen"] },
  chatgpt: {
    room: { maxWidth: 768, height: 400 },
    modes: ["fullscreen"],
    refuses: ["downloadFile"],
  },
  vscode: {
    room: { width: 268, maxHeight: 720 },
    unsaid: ["message"],
    omits: ["toolInfo"],
    teardown: false,
    early: true,
  },
  cursor: {
    room: { width: 649, maxHeight: 800 },
    refuses: ["message", "updateModelContext", "downloadFile"],
    omits: ["styles"],
  },
  copilot: {
    room: { maxWidth: 768, maxHeight: 400 },
    modes: ["fullscreen"],
    refuses: ["serverResources", "downloadFile"],
    omits: ["styles", "toolInfo"],
    teardown: false,
  },
};

test("host profiles", async (t) => {
  const { page, open, shows, findings, transcript } = await withWitness(t, VIEWS, ["--host", "harsh"]);
  await page.setViewportSize({ width: 1700, height: 900 });
  const close = async (early = false) => {
    await page.click("#teardown");
    await shows("#status", "torn down");
    const { path, lines } = await transcript();
    // A host that pushes early breaks the spec in that alone.
    const report = spawnSync(synapsegen, ["validate", path], { encoding: "utf8" });
    const said = report.stdout + report.stderr;
    const pushes = early ? said.match(/tool-(input|result) comes before/g).length : 0;
    assert.match(said, RegExp(` ${pushes} finding`));
    assert.doesNotMatch(await page.textContent("#log"), /comes before/);
    return lines.map(({ frame }) => frame.method);
  };

  for (const client of Object.keys(VIEWS)) {
    await t.test(`harsh, with the client "${client}"`, async () => {
      const frame = await open(client);
      const { hostCapabilities, hostContext } = await frame.evaluate(() => greeting());
      assert.deepEqual([hostCapabilities, hostContext], [{}, {}]);
      assert.deepEqual(Object.keys(await pushed(frame, "tool-result")), ["content", "unknown"]);
      assert.deepEqual(await frame.evaluate(() => [origin, innerWidth, context().styles]), ["null", 320, undefined]);
      const { result } = await act(frame, "repeat");
      assert.deepEqual(Object.keys(result), ["content", "unknown"]);
      const echoes = await frame.evaluate(() => [paramsOf("tool-input")[1], paramsOf("tool-result")[1]]);
      assert.deepEqual(echoes, [{ arguments: { do: "repeat" } }, result]);
      assert.deepEqual(await findings(), []);
      await close();
    });
  }

  for (const [index, [name, row]] of Object.entries(PROFILES).entries()) {
    const { room, modes = [], refuses = [], unsaid = [], omits = [], teardown = true, early = false } = row;
    await t.test(name, async () => {
      await page.selectOption("#host", name);
      const frame = await open(index % 2 ? "official" : "ours");
      const { hostCapabilities, hostContext } = await frame.evaluate(() => greeting());
      assert.deepEqual(hostContext.containerDimensions, room);
      assert.deepEqual(hostContext.availableDisplayModes, ["inline", ...modes]);
      assert.deepEqual(
        ["styles", "toolInfo"].filter((key) => !hostContext[key]),
        omits,
      );
      await frame.evaluate(() => Object.assign(document.body.style, { height: "6000px" }));
      await until(frame, (limit) => innerHeight === limit, room.maxHeight ?? room.height);

      assert.deepEqual(await findings(), []);
      for (const [capability, request] of Object.entries(REQUESTS)) {
        const refused = refuses.includes(capability);
        assert.equal(capability in hostCapabilities, !refused && !unsaid.includes(capability), capability);
        assert.equal((await ask(frame, ...request)).error?.code, refused ? -32601 : undefined, capability);
      }
      await frame.evaluate(() =>
        parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/request-teardown" }, "*"),
      );
      await ask(frame, "ping");
      assert.equal((await page.textContent("#asked")).includes("asks to be closed"), false);
      assert.equal((await findings()).filter(({ id }) => id === "unsupported").length, refuses.length + 1);
      for (const mode of ["fullscreen", "pip"]) {
        const { result } = await ask(frame, "ui/request-display-mode", { mode });
        assert.equal(result.mode === mode, modes.includes(mode), mode);
      }
      assert.equal((await close(early)).includes("ui/resource-teardown"), teardown);
    });
  }

  await t.test("copilot streams nothing, tells of no change, and keeps no log", async () => {
    await page.selectOption("#host", "copilot");
    await page.check("#partial");
    const frame = await open("official", { city: "Faro" });
    await page.selectOption("#theme", "dark");
    await frame.evaluate(() => app.sendLog({ level: "info", data: "hello" }));
    await page.waitForSelector('#problems [data-id="unsupported"]');
    assert.equal(await page.textContent("#asked"), "");
    assert.deepEqual(
      (await close()).filter((method) => /partial|context-changed/.test(method)),
      [],
    );
    await page.uncheck("#partial");
  });

  await t.test("claude puts a pointer in place of a large result, and spec does not", async () => {
    await page.selectOption("#host", "claude");
    const cut = await pushed(await open("ours", { do: "large" }), "tool-result");
    assert.deepEqual(Object.keys(cut), ["content"]);
    await page.waitForSelector('#problems [data-id="result-too-large"]');
    await close();
    await page.selectOption("#host", "spec");
    const whole = await pushed(await open("ours", { do: "large" }), "tool-result");
    assert.equal(whole.structuredContent.text.length, 150_000);
    assert.deepEqual(await findings(), []);
  });
});
