// Seeded pages whose rules compete for a few elements, so that a change of order or specificity shows.

const SELECTORS = ["p", "b", "div", "*", ".a", ".b", "#c", "#absent", ".a p", "div > .b", "p.a", ":is(.a, #absent)"];
SELECTORS.push(":where(#c)", ":not(.b)", "p, #absent", "p:nth-child(even)", "p::before", ".a, :unknown", "[title=a]");
const NESTED = ["& p", "& b", "&", "&.a", "> p", ".b &", "& &", "b", "& > *"];
const GROUPS = ["@media screen", "@media print", "@media (width >= 1px)", "@media not (min-width: 1px)", "@layer"];
GROUPS.push("@layer x", "@layer y", "@layer x.z", "@supports (top: 0)", "@supports not (top: 0)", "@scope (.a)");
const IMPORTS = ["", "", "layer", "layer(x)", "layer(y) screen", "print", "supports(top: 0)", "supports(top: a)"];

const COLORS = ["red", "#FF0000", "#00f8", "rgba(1, 2, 3, 0.123)", "hsl(100 33% 33%)", "oklch(0.6 0.1 20)", "no(1)"];
const LENGTHS = [
  "0px",
  "1px",
  "0.50em",
  "2%",
  "calc(100px / 3)",
  "calc(1px + 2 * 1em)",
  "var(--n, 3px)",
  "1no",
  "auto",
];
const VALUES = {
  "color background background-color border-color": COLORS,
  "margin margin-top margin-left margin-right margin-bottom margin-inline-start margin-block": LENGTHS,
  "padding padding-left inset top left border-radius border-top-left-radius": [...LENGTHS, "1px 2px", "1px 2px 1px"],
  "--n --text": [...LENGTHS, ...COLORS, "'a'", "a  ,b", "1.0 /* c */ +2", "{ a: 1.0 }"],
  font: ["bold 12px 'A B', serif", "normal 1em/1.0 'serif'"],
  "font-weight": ["normal", "bold", "300"],
  transform: ["translate3d(0, 0, 0)", "scale(1, 1)", "rotateZ(10deg)"],
  "background-image": ["linear-gradient(red 0%, red 50%, blue 50%, blue 100%)", "none"],
  content: ['"a"', "'\\61 é'"],
};

export const randomStyles = (seed) => {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const some = (most, make) => Array.from({ length: 1 + below(most) }, make).join("\n");

  const declaration = () => {
    const [names, values] = pick(Object.entries(VALUES));
    return some(3, () => `${pick(names.split(" "))}: ${pick(values)}${below(12) ? "" : " !important"};`);
  };
  // A minifier merges what is equal, so bodies recur.
  const bodies = [];
  const body = (depth) => {
    if (bodies.length && !below(3)) return pick(bodies.slice(-2));
    const nested = () => `${pick(below(4) ? NESTED : GROUPS)} { ${body(depth + 1)} }`;
    bodies.push(some(3, () => (depth < 2 && !below(4) ? nested() : declaration())));
    return bodies.at(-1);
  };
  const rule = () => {
    if (!below(15)) return pick(["@layer y, x;", "@layer y {}"]);
    return below(5) ? `${pick(SELECTORS)} { ${body(0)} }` : `${pick(GROUPS)} { ${some(2, rule)} }`;
  };
  const sheet = (...imports) =>
    [...imports.map((file) => `@import "${file}" ${pick(IMPORTS)};`), some(12, rule)].join("\n");

  return {
    html: `<!doctype html><link rel="stylesheet" href="a.css"><style>${sheet()}</style>
      <div class="a"><p class="b" title="a">1<b>2</b></p><p id="c" class="a"><b class="b">3</b></p></div><p>4</p>`,
    files: { "a.css": sheet("b.css", "c.css"), "b.css": sheet("d.css"), "c.css": sheet("d.css"), "d.css": sheet() },
  };
};
