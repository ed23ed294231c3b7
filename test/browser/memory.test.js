// A view that makes calls for hours keeps none of them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { devtoolsOf, launch } from "../support/browser.js";
import { pageWith, START, STOPPED_CLOCK, scripted, toolInput, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

function answerCalls(echoes) {
  addEventListener("message", ({ data: { id, method, params } }) => {
    if (method !== "tools/call") return;
    got.length = 0;
    const result = { content: [], structuredContent: params.arguments };
    if (echoes) send({ method: "ui/notifications/tool-input", params: { arguments: params.arguments } });
    send(params.name === "refused" ? { id, error: { code: -1, message: "no" } } : { id, result });
    if (echoes && params.name === "save") send({ method: "ui/notifications/tool-result", params: result });
  });
}

async function makeCalls([count, size]) {
  // One signal for the life of the view must not collect listeners either.
  window.life ??= new AbortController();
  for (let i = 0; i < count; i++) {
    const args = { text: `${i}`.padEnd(size, "x") };
    await client.callTool(i % 5 ? "save" : "refused", args, { signal: life.signal }).catch(() => {});
  }
  await client.callTool("last");
  pass();
}

for (const [name, echoes] of [
  ["connectUI", true],
  ["connect", false],
]) {
  test(`the heap of ${name} stays flat under a host that ${echoes ? "echoes" : "does not echo"}`, async (t) => {
    const { host, view, send, seen } = await scripted(
      t,
      browser,
      pageWith({ start: START[name], before: STOPPED_CLOCK }),
    );
    await send(toolInput({}), toolResult({ structuredContent: "opening" }));
    await host.evaluate(answerCalls, echoes);
    const devtools = await devtoolsOf(host, view);
    const heapAfter = async (count, size) => {
      await view.evaluate(makeCalls, [count, size]);
      await devtools.send("HeapProfiler.collectGarbage");
      return (await devtools.send("Runtime.getHeapUsage")).usedSize;
    };
    const start = await heapAfter(300, 10);
    const small = (await heapAfter(1000, 10)) - start;
    const large = (await heapAfter(30, 1e6)) - start;
    t.diagnostic(`${small} B more after 1,000 small calls, and ${large} B after 30 calls of 1 MB`);
    assert.ok(small < 100_000 && large < 2_500_000, `${small} B and ${large} B`);
    assert.deepEqual(await seen(), ["opening"]);
  });
}
