// The echo filter alone, over seeded orders of pushes, answers, refusals and aborts. It needs no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle } from "../support/browser.js";

const source = bundle('export * from "./out/ts/echo.js"', { format: "esm" });
const { filterEchoes } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const [INPUT, RESULT, CANCELLED] = ["input", "result", "cancelled"].map((name) => `ui/notifications/tool-${name}`);

const open = () => {
  const heard = [];
  const cleanups = new Set();
  return { heard, cleanups, filter: filterEchoes(cleanups, (_, params) => heard.push(params)) };
};

const seeded = (seed) => (n) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * n);
};

/** Runs each list's steps in order, and the lists in any order among themselves. */
const interleave = (random, lists) => {
  while (lists.length > 0) {
    const i = random(lists.length);
    lists[i].shift()();
    if (lists[i].length === 0) lists.splice(i, 1);
  }
};

/** Returns the steps of a call of the view's own. With `echoes`, the host pushes it too. */
const ownCall = (random, filter, echoes, args, answer) => {
  let end;
  const start = () => (end = filter.track({ arguments: args }));
  const settle = () => end(answer);
  if (!echoes) return [start, settle];
  const input = () => filter.receive(INPUT, { arguments: args });
  const outcome = () => (answer ? filter.receive(RESULT, { ...answer }) : filter.receive(CANCELLED, {}));
  if (!answer) return [start, input, ...(random(2) ? [settle, outcome] : [outcome, settle])];
  return [
    start,
    ...[
      [input, outcome, settle],
      [input, settle, outcome],
      [settle, input, outcome],
    ][random(3)],
  ];
};

const json = (value) => JSON.stringify(value);

for (const echoes of [false, true]) {
  const host = echoes ? "a host that echoes" : "a host that does not echo";

  test(`the opening call, and what no call explains, always arrive from ${host}`, (t) => {
    t.mock.timers.enable({ apis: ["setTimeout"] });
    for (let seed = 0; seed < 5000; seed++) {
      const random = seeded(seed);
      const { heard, cleanups, filter } = open();
      // Few values, so that own calls often equal the opening one.
      const value = () => ({ n: random(2) });
      const pushes = [{ arguments: value() }, { structuredContent: value() }];
      pushes.push(
        { arguments: { later: 1 } },
        { structuredContent: { later: 1 } },
        { structuredContent: { later: 2 } },
      );
      const real = pushes.map((params) => () => filter.receive(params.arguments ? INPUT : RESULT, params));
      const calls = Array.from({ length: 1 + random(4) }, () => {
        const steps = ownCall(random, filter, echoes, value(), random(3) ? { structuredContent: value() } : undefined);
        return steps.slice(0, random(6) || echoes ? undefined : 1); // some hang
      });
      interleave(random, [real, ...calls, [() => t.mock.timers.tick(random(2) * 2000)]]);
      t.mock.timers.tick(2000);

      const results = (all) => all.filter((params) => params.structuredContent).map(json);
      if (echoes) {
        for (const params of pushes) assert.ok(heard.map(json).includes(json(params)), `seed ${seed}: ${json(params)}`);
        assert.deepEqual(results(heard.filter((params) => pushes.slice(2).includes(params))), results(pushes.slice(2)));
      } else {
        assert.deepEqual(heard, pushes, `seed ${seed}`);
      }
      assert.equal(cleanups.size, 1, `seed ${seed}: a timer is left`);
    }
  });
}

test("once the view is open, no echo arrives", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  for (let seed = 0; seed < 5000; seed++) {
    const random = seeded(seed);
    const { heard, filter } = open();
    filter.receive(INPUT, {});
    filter.receive(RESULT, { structuredContent: "opening" });
    const call = (_, i) =>
      ownCall(random, filter, true, { i }, random(3) ? { structuredContent: random(2) } : undefined);
    interleave(random, Array.from({ length: 1 + random(4) }, call));
    t.mock.timers.tick(2000);
    assert.deepEqual(heard.slice(2), [], `seed ${seed}`);
  }
});

test("values are compared as the JSON that they are on the wire", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const circle = {};
  circle.self = circle;
  for (const [own, pushed, isEcho] of [
    [{ b: 1, a: 2, constructor: 3 }, { constructor: 3, a: 2, b: 1 }, true],
    [Object.assign(Object.create(null), { b: 1, a: 2 }), { a: 2, b: 1 }, true],
    [{ at: new Date(0), gone: undefined, n: Number.NaN }, { n: null, at: "1970-01-01T00:00:00.000Z" }, true],
    [{ "a,b": "c", a: "b,c" }, { a: "b,c", "a,b": "c" }, true],
    [JSON.parse('{"__proto__": 1}'), JSON.parse('{"__proto__": 2}'), false],
    [{ list: { a: 1 } }, { list: [["a", 1]] }, false],
    [{ list: {} }, { list: [] }, false],
    [{ n: 1 }, { n: 1n }, false],
    [circle, circle, false],
  ]) {
    const { heard, filter } = open();
    filter.receive(INPUT, {});
    filter.receive(RESULT, {});
    filter.track({ arguments: own })({ structuredContent: own });
    filter.receive(INPUT, { arguments: pushed });
    filter.receive(RESULT, { structuredContent: pushed });
    assert.equal(heard.length, isEcho ? 2 : 4, `${Object.keys(own)}`);
  }
});

test("a result that differs outside its data is no echo", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { heard, filter } = open();
  filter.receive(RESULT, {});
  filter.track({})({ content: [{ type: "image", data: "a" }], _meta: { rows: 1 } });
  filter.receive(RESULT, { content: [{ type: "image", data: "b" }] });
  filter.receive(RESULT, { content: [{ type: "image", data: "a" }], _meta: { rows: 2 } });
  assert.equal(heard.length, 3);
});
