// What our host does for each fact of a profile. A row runs under a host that has the fact, and under the spec.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { until } from "../support/browser.js";
import { scratch } from "../support/project.js";
import { act, ask, ourPage, pushed, withWitness } from "../support/witness.js";

const styled = (css) => ({ html: ourPage().replace("<script", `<style>${css}</style><script`) });
const VIEWS = {
  plain: { html: ourPage(), later: ["later"] },
  padded: styled("@layer page { * { padding: 3px } }"),
};

/** Facts that vscode lacks, or has only together with another. */
const ODD = { heightLimit: 400, fixedHeight: true, allPages: false, resultMeta: false, callMeta: false };

const notify = (frame, method, params) =>
  frame.evaluate((message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*"), { method, params });
const prompt = (frame, text) => ask(frame, "ui/message", { role: "user", content: [{ type: "text", text }] });
const textOf = ({ result }) => result.content[0].text;
const heard = async (frame) => JSON.parse(textOf(await act(frame, "history")));
const padding = (frame) => frame.evaluate(() => getComputedStyle(document.body).padding);

test("the facts of a profile", async (t) => {
  const file = `${scratch()}/odd.json`;
  writeFileSync(file, JSON.stringify({ format: 1, name: "odd", date: "2026-01-01", measured: ODD }));
  const { page, open, transcript } = await withWitness(t, VIEWS, ["--host", file]);
  await page.setViewportSize({ width: 1700, height: 900 });
  const methods = async () => (await transcript()).lines.map(({ frame }) => frame.method);

  /** Starts a call that waits, and returns a function that lets it finish. */
  const waitingCall = async (frame, id) => {
    const params = { name: "act", arguments: { do: "wait", id }, _meta: { progressToken: id } };
    await frame.evaluate(([params, id]) => void ask("tools/call", params, id), [params, id]);
    while (!(await heard(frame)).some(({ params }) => params?.arguments?.id === id));
    return () => act(frame, "finish");
  };

  let calls = 0;
  const progressCount = async (frame) => {
    const token = `progress ${calls++}`;
    const finish = await waitingCall(frame, token);
    await finish();
    return frame.evaluate((token) => paramsOf("progress").filter((it) => it.progressToken === token).length, token);
  };

  const heightAfter = async (frame, height) => {
    await notify(frame, "ui/notifications/size-changed", { height });
    await ask(frame, "ping");
    return page.$eval("#container iframe", (element) => element.clientHeight);
  };

  // Each row has the host, what to observe, and what that gives there and under the spec.
  const ROWS = {
    minHeight: ["vscode", (frame) => heightAfter(frame, 30), 100, 30],
    fixedHeight: ["odd", (frame) => heightAfter(frame, 30), 400, 30],
    bodyPadding: ["vscode", padding, "0px 20px", "0px"],
    advertises: [
      "vscode",
      (frame) =>
        frame.evaluate(() => ["message", "sampling", "viewState"].filter((it) => greeting().hostCapabilities[it])),
      [],
      ["message", "sampling", "viewState"],
    ],
    styleVariables: [
      "vscode",
      (frame) =>
        frame.evaluate(() => {
          const { variables } = context().styles;
          const { style } = document.body;
          const resolves = (value) => {
            style.setProperty("--tried", value);
            return getComputedStyle(document.body).getPropertyValue("--tried") !== "";
          };
          const empty = Object.keys(variables).filter((name) => !resolves(variables[name]));
          return [variables["--color-text-primary"].split("(")[0], empty];
        }),
      ["var", ["--color-border-primary"]],
      ["light-dark", []],
    ],
    earlyPushes: [
      "vscode",
      async () => (await methods()).find((method) => /tool-input|initialized/.test(method)),
      "ui/notifications/tool-input",
      "ui/notifications/initialized",
    ],
    listings: [
      "vscode",
      async (frame) => [(await ask(frame, "tools/list")).error?.code, (await ask(frame, "resources/list")).error?.code],
      [-32601, -32601],
      [undefined, undefined],
    ],
    callMeta: [
      "vscode",
      async (frame) => {
        const answer = await ask(frame, "tools/call", { name: "act", _meta: { "a/b": 1 } });
        return JSON.parse(textOf(answer)).params._meta?.["a/b"];
      },
      undefined,
      1,
    ],
    progress: ["vscode", progressCount, 0, 1],
    serverErrors: [
      "vscode",
      async (frame) => [(await act(frame, "fail")).error, (await ask(frame, "no/such")).error.code],
      [{ code: -32000, message: "database is down" }, -32601],
      [{ code: -32042, message: "database is down", data: { retryIn: 3 } }, -32601],
    ],
    cancelsCalls: [
      "vscode",
      async (frame, host) => {
        const requestId = `cancel in ${host}`;
        const finish = await waitingCall(frame, requestId);
        await notify(frame, "notifications/cancelled", { requestId });
        await finish();
        // Only a host that has ignored the cancellation still answers.
        if (host !== "spec") await until(frame, (id) => got.some((it) => it.id === id), requestId);
        const { id } = (await heard(frame)).find(({ params }) => params?.arguments?.id === requestId);
        return (await heard(frame)).some(({ params }) => params?.requestId === id);
      },
      false,
      true,
    ],
    message: [
      "vscode",
      async (frame) => [(await prompt(frame, "One")).result, (await prompt(frame, "Two")).result],
      [{}, { isError: true }],
      [{}, {}],
    ],
    links: [
      "vscode",
      async (frame) => (await ask(frame, "ui/open-link", { url: "mailto:a@example.com" })).result,
      { isError: true },
      {},
    ],
    viewState: [
      "vscode",
      async (frame) => [
        await frame.evaluate(() => "viewState" in context()),
        (await ask(frame, "ui/set-view-state", { state: null })).error?.code,
      ],
      [false, -32601],
      [true, undefined],
    ],
    "progress with no callMeta": ["odd", progressCount, 1, 1],
    resultMeta: [
      "odd",
      async (frame) => Object.keys((await act(frame, "repeat")).result),
      ["content", "structuredContent", "unknown"],
      ["content", "structuredContent", "_meta", "unknown"],
    ],
    allPages: [
      "odd",
      async (frame) => (await ask(frame, "tools/call", { name: "later" })).error?.code,
      -32602,
      undefined,
    ],
    // These replace the view that the others share.
    "bodyPadding, under the page's own": ["vscode", async () => padding(await open("padded")), "3px", "3px"],
    toolCancelled: [
      "vscode",
      async () => {
        const frame = await open("plain", { do: "wait" });
        await page.click("#cancel");
        await ask(frame, "ping");
        return frame.evaluate(() => paramsOf("tool-cancelled").length);
      },
      0,
      1,
    ],
  };

  for (const host of ["spec", ...new Set(Object.values(ROWS).map(([host]) => host))]) {
    await page.selectOption("#host", host);
    const frame = await open("plain");
    await pushed(frame, "tool-result");
    for (const [fact, [rowHost, observe, there, inSpec]] of Object.entries(ROWS)) {
      if (host !== "spec" && host !== rowHost) continue;
      await t.test(`${fact} in ${host}`, async () => {
        assert.deepEqual(await observe(frame, host), host === "spec" ? inSpec : there);
      });
    }
  }

  await t.test("a prompt in the input box erases the model context, and the user can empty the box", async () => {
    await page.selectOption("#host", "vscode");
    const frame = await open("plain");
    await ask(frame, "ui/update-model-context", { structuredContent: { row: 1 } });
    await prompt(frame, "One");
    assert.match(await page.textContent("#asked li"), /input box.*One.*erased the model context/);
    await page.click("text=Empty the input box");
    assert.deepEqual((await prompt(frame, "Two")).result, {});
    assert.doesNotMatch(await page.textContent("#asked li"), /erased/);
  });
});
