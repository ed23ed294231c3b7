// Results in awkward shapes, for the data view. All of them are made up.

const TITLES = [
  "Undo skips a step after a paste",
  "Search inside attachments",
  "Offline edits are lost on reconnect",
  "Slow start",
  "Invoices show the wrong tax rate for customers who moved abroad during the year",
];
const STATUSES = ["open", "started", "done"];

export const issues = (count) =>
  Array.from({ length: count }, (_, i) => ({
    cost: ((i * 7919) % 20000) + 0.5,
    id: 10001 + i,
    labels: ["sync", "urgent"].slice(0, i % 3),
    owner: i % 4 ? { team: ["north", "south", "east"][i % 3] } : null,
    status: STATUSES[i % 3],
    title: TITLES[i % 5],
    updated_at: new Date(Date.UTC(2026, 0, 1) + ((i * 37) % 300) * 864e5 + i * 6e4).toISOString(),
    url: `https://example.com/issues/${i}`,
  }));

const nested = (depth) => (depth ? { level: depth, inner: nested(depth - 1) } : "bottom");
const keys = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`key${i}`, value(i)]));

/** Structured content, by the name of its shape. */
export const DATA = {
  wrapped: { total_count: 23, has_more: false, issues: issues(23) },
  record: {
    ...issues(2)[1],
    body: "Steps:\n1. Paste a list.\n2. Undo twice.",
    comments: [
      { at: "2026-03-01", text: "Seen here too." },
      { at: "2026-03-02", text: "Fixed." },
    ],
    log: "A long line of a log. ".repeat(40),
    year: 2026,
  },
  twoLists: {
    data: {
      cursor: "abc",
      hosts: [{ name: "alpha", up: true }],
      alerts: [{ name: "disk", since: "2026-03-01T10:00:00Z" }],
    },
  },
  keyed: { "eu-west-1": { nodes: 12000, healthy: true }, "us-east-2": { nodes: 3, healthy: false } },
  ragged: { rows: [{ a: "alpha" }, { b: "only here" }, {}, null, 7, "bare", [1, [2, { c: "in a list" }]]] },
  wide: { rows: [0, 1].map((row) => keys(30, (i) => `r${row}c${i}`)) },
  manyKeys: keys(70, (i) => `value${i}`),
  deep: nested(12),
  oddKeys:
    JSON.parse(`{"": "empty", "__proto__": {"x": "proto"}, "constructor": "made", "toString": {"y": "text"}, "<b>": "bold",
    "rows": [{"__proto__": "a", "key": "b", "value": "c", "length": "d"}, {"constructor": "e"}]}`),
  words: { tags: Array.from({ length: 15 }, (_, i) => `tag${i}`), word: "w".repeat(300) },
  bare: 1234567.5,
};

export const resultOf = (data) => ({
  content: [{ type: "text", text: JSON.stringify(data) }],
  structuredContent: data,
});

const KEYS = [
  "id",
  "name",
  "title",
  "status",
  "value",
  "key",
  "items",
  "data",
  "length",
  "constructor",
  "",
  "a b",
  "7",
];

/** Returns a ragged value in which every string is different. */
export const randomResult = (seed) => {
  let state = seed + 1;
  let count = 0;
  const below = (n) => {
    state = (state * 48271) % 2147483647;
    return (state >> 4) % n;
  };
  const several = (depth, make) => Array.from({ length: below(depth === 3 ? 16 : 4) }, make);
  const value = (depth) => {
    const kind = depth === 3 ? 5 + below(4) : below(depth ? 9 : 5);
    if (kind < 3) return `${"long ".repeat(kind === 0 ? below(20) : 0)}w${count++}w`;
    if (kind < 5) return [null, true, 0, 1.5][below(4)];
    if (kind < 7) return several(depth, () => value(depth - 1));
    return Object.fromEntries(several(depth, () => [KEYS[below(KEYS.length)], value(depth - 1)]));
  };
  return value(3);
};
