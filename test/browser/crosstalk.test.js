// A client never takes what is meant for another, nor the echo of its own call for a push.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launch, officialView, until } from "../support/browser.js";
import { pageWith, START, STOPPED_CLOCK, scripted, text, toolInput, toolResult } from "../support/hosts.js";

const browser = await launch();
after(() => browser.close());

const HEAR_INPUT = {
  connectUI: () => void client.onInput((input) => seen.push({ input })),
  connect: () => {
    client.on("tool-input", (input) => seen.push({ input }));
    client.on("tool-cancelled", () => seen.push("cancelled"));
  },
};
const resultOf = (data) => ({ content: [text(JSON.stringify(data))], structuredContent: data });
const push = (data) => toolResult(resultOf(data));
const cancelled = { method: "ui/notifications/tool-cancelled", params: {} };

for (const [name, start] of Object.entries(START)) {
  /** Mounts a view that has had its opening call, unless `opened` is false, and has heard nothing since. */
  const mount = async (t, opened = true) => {
    const mounted = await scripted(t, browser, pageWith({ start, before: STOPPED_CLOCK }));
    const { host, view, send, seen } = mounted;
    await view.evaluate(HEAR_INPUT[name]);
    if (opened) await send(toolInput({ city: "Oslo" }), push("days"));
    await seen();
    await view.evaluate(() => void seen.splice(0));
    const call = async (tool, args) => {
      await view.evaluate(
        ([tool, args]) => {
          window.stop = new AbortController();
          client.callTool(tool, args, { signal: stop.signal }).catch(() => {});
        },
        [tool, args],
      );
      return (await until(host, (tool) => got.find((m) => m.params?.name === tool), tool)).id;
    };
    return { ...mounted, call };
  };

  describe(name, () => {
    const orders = {
      "before the answer": (input, answer, echo) => [input, echo, answer],
      "after the answer": (input, answer, echo) => [answer, input, echo],
      "around the answer": (input, answer, echo) => [input, answer, echo],
      "of the result alone": (_, answer, echo) => [answer, echo],
    };
    for (const [order, arrange] of Object.entries(orders)) {
      test(`ignores an echo ${order}`, async (t) => {
        const { send, seen, call } = await mount(t);
        const id = await call("hours", { day: 1, at: { x: 1, y: 2 } });
        const hours = { from: 6, to: 9 };
        const echo = toolResult({ structuredContent: { to: 9, from: 6 }, content: resultOf(hours).content });
        for (const frame of arrange(toolInput({ at: { y: 2, x: 1 }, day: 1 }), { id, result: resultOf(hours) }, echo)) {
          await send(frame);
          assert.deepEqual(await seen(), []);
        }
        await send(push(hours));
        assert.deepEqual(await seen(), [hours]);
      });
    }

    test("ignores an echo that the host has stripped, and echoes of calls that overlap", async (t) => {
      const { send, seen, call } = await mount(t);
      const [a, b] = [await call("a", { n: 1 }), await call("b", { n: 2 })];
      const summary = { content: [text("Done.")] };
      await send(toolInput({ n: 1 }), toolInput({ n: 2 }), push("b"), toolResult(summary));
      await send({ id: a, result: { ...summary, structuredContent: "a" } }, { id: b, result: resultOf("b") });
      assert.deepEqual(await seen(), []);
    });

    test("ignores the echo of a call that failed, or was aborted", async (t) => {
      const { view, send, seen, call } = await mount(t);
      const result = { isError: true, content: [text("no")] };
      await send(toolInput({}), push("first"));
      await send({ id: await call("a", { n: 1 }), result }, toolInput({ n: 1 }), toolResult(result));
      await call("b", { n: 2 });
      await send(toolInput({ n: 2 }));
      await view.evaluate(() => stop.abort());
      await send(cancelled, push("second"));
      assert.deepEqual(await seen(), [{ input: {} }, "first", "second"]);
    });

    test("stops waiting for an echo two seconds after the answer", async (t) => {
      const { view, send, seen, call } = await mount(t);
      for (const [tool, wait, heard] of [
        ["soon", false, []],
        ["late", true, ["late"]],
      ]) {
        await send({ id: await call(tool, {}), result: resultOf(tool) });
        await seen();
        await view.evaluate((wait) => wait && pass(), wait);
        await send(push(tool));
        assert.deepEqual(await seen(), heard);
      }
    });

    test("delivers a real push at once while a call runs", async (t) => {
      const { send, seen, call } = await mount(t);
      await call("slow", { n: 1 });
      await send(push("bare"));
      assert.deepEqual(await seen(), ["bare"]);
      await send(toolInput({ n: 1 }), toolInput({ city: "Rome" }), push("Rome"));
      assert.deepEqual(await seen(), ["bare", { input: { city: "Rome" } }, "Rome"]);
    });

    test("delivers an opening call that equals one of its own", async (t) => {
      const { send, seen, call } = await mount(t, false);
      await send({ id: await call("list", {}), result: resultOf("list") }, toolInput({}), push("list"));
      assert.deepEqual(await seen(), [{ input: {} }, "list"]);
    });

    test("does not keep a result waiting for a call that hangs", async (t) => {
      const { view, send, seen, call } = await mount(t);
      await call("held", { n: 1 });
      await send(toolInput({ n: 1 }), push("first"), push("second"));
      assert.deepEqual(await seen(), []);
      await view.evaluate(() => pass());
      assert.deepEqual(await seen(), ["first", "second"]);
    });

    test("shares a page with a second client and with the official App", async (t) => {
      const official = officialView("app.oncalltool = () => new Promise((resolve) => (window.answer = resolve))");
      const { host, view, send, seen } = await scripted(
        t,
        browser,
        pageWith({ start: `${start}; window.second = Synapse.connect({ name: "b", version: "1" }); ${official}` }),
      );
      await view.evaluate(async () => {
        await connected;
        const other = await second;
        window.answers = Promise.all([
          client.callTool("a").then((result) => result.data ?? result.structuredContent.who),
          other.callTool("b").then((result) => result.data),
          app.callServerTool({ name: "c" }).then((result) => result.structuredContent),
        ]);
      });
      const calls = await until(host, () => {
        const calls = got.filter((m) => m.method === "tools/call");
        return calls.length === 3 && calls;
      });
      await send(...calls.reverse().map(({ id, params }) => ({ id, result: resultOf({ who: params.name }) })));
      const answers = await view.evaluate(() => answers);
      assert.deepEqual(
        answers.map((answer) => answer.who ?? answer),
        ["a", "b", "c"],
      );

      await send({ id: "own", method: "tools/call", params: { name: "zoom" } });
      // The App answers last, so that a refusal from one of our clients would be the first answer.
      await until(view, () => !!window.answer);
      await seen();
      await view.evaluate(() => answer({ content: [] }));
      assert.deepEqual((await until(host, () => got.find((m) => m.id === "own"))).result, { content: [] });
      assert.deepEqual(await seen(), []);
    });
  });
}
