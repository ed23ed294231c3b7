// View state, on both clients.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, until } from "../support/browser.js";
import { pageWith, START, scripted } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const STORES = {
  hostCapabilities: { viewState: { maxBytes: 99 } },
  hostContext: { viewState: { tab: 1, query: "a" } },
};
const saves = (host) => host.evaluate(() => got.filter((message) => message.method === "ui/set-view-state"));
const follow = () => void client.onViewState((state) => seen.push(state));

for (const [name, start] of Object.entries(START)) {
  describe(name, () => {
    test("starts from the saved state, saves in order, and finishes before a teardown", async (t) => {
      const { host, view, send, seen } = await scripted(t, browser, pageWith({ start }), { welcome: STORES });
      await view.evaluate(follow);
      await view.evaluate(() => void [2, 3, 4].map((tab) => client.setViewState({ tab })));
      await send({ id: "bye", method: "ui/resource-teardown", params: {} });
      assert.deepEqual(
        await seen(),
        [1, 2, 3, 4].map((tab) => ({ tab, query: "a" })),
      );
      for (const [i, tab] of [2, 4].entries()) {
        await seen();
        const all = await saves(host);
        assert.deepEqual([all.length, all[i].params.state], [i + 1, { tab, query: "a" }]);
        assert.equal(await host.evaluate(() => got.some((message) => message.id === "bye")), false);
        await send({ id: all[i].id, result: {} });
      }
      assert.deepEqual((await until(host, () => got.find((message) => message.id === "bye"))).result, {});
    });

    test("keeps state in memory where the host stores none", async (t) => {
      for (const viewState of [undefined, { maxBytes: 99, readOnly: true }]) {
        const welcome = { hostCapabilities: { viewState } };
        const { host, view, seen } = await scripted(t, browser, pageWith({ start }), { welcome });
        await view.evaluate(follow);
        await view.evaluate(() => client.setViewState({ tab: 2 }));
        assert.deepEqual(await seen(), [{}, { tab: 2 }]);
        assert.deepEqual([await view.evaluate(() => client.viewState()), await saves(host)], [{ tab: 2 }, []]);
      }
    });
  });
}

test("what connectUI sets before the handshake wins, and a refused save is an error", async (t) => {
  const { host, view, send, next, seen } = await scripted(t, browser, pageWith({ start: START.connectUI }), {
    welcome: null,
  });
  const { id } = await next("ui/initialize");
  await view.evaluate(follow);
  await view.evaluate(() => client.setViewState({ tab: 2 }));
  await send({ id, result: STORES });
  await send({ id: (await next("ui/set-view-state")).id, error: { code: -32602, message: "too large" } });
  const merged = { tab: 2, query: "a" };
  assert.deepEqual(await seen(), [{ tab: 2 }, merged, { error: "HostError", message: "too large" }]);
  assert.deepEqual(
    (await saves(host)).map((save) => save.params.state),
    [merged],
  );
});

test("with no host, connectUI has an empty state at once", async (t) => {
  const page = await browser.open(t, browser.viewURL(pageWith({ start: START.connectUI })));
  await page.evaluate(follow);
  await page.evaluate(() => client.setViewState({ tab: 2 }));
  assert.deepEqual(await page.evaluate(() => seen), [{}, { tab: 2 }]);
});
