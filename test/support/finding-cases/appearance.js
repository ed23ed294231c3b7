// What a user sees of a view that runs without a fault.
import { allowed, bare, byHand, greeted, OTHER, ours, PIXEL, size } from "./views.js";

const result = { content: [{ type: "text", text: "Oslo" }], structuredContent: { city: "Oslo" } };

/** A view that runs `render` with the result's `city`. */
const view = (body, render = "", script = "") => ({
  html: bare(body, `ui.onData(({ city }) => { ${render} }); ${script}`),
  result,
});
/** A view that writes its result into #out. */
const styled = (css, more = "") =>
  view(`<style>${css}</style><main><p id="out">Loading</p></main>${more}`, "out.textContent = city");
const broken = (row, finds, twin) => ({ ...row, hurry: true, finds, twin });

const TITLE = "<h1>Weather</h1>";
const noResults = (structuredContent) => ({ ...view("<p>No results</p>"), result: { ...result, structuredContent } });
const shows = (value, more = "") => view(`<p id="out">Loading</p>${more}`, `out.textContent = ${value}`);
/** A view that sends its size, grows with its result, and then runs `then`. */
const grows = (then, box = "") => ({
  html: byHand(
    `${greeted(size(40))} addEventListener("message", ({ data }) => {
      if (data.params?.content) { out.style.height = "400px"; ${then} } })`,
    `<div style="${box}"><p id="out">view</p></div>`,
  ),
});
const CLOCK = `setInterval(() => (clock.textContent = Date.now()), 20)`;
const CANVAS = `<canvas id="c"></canvas>`;
const draw = (text) => `c.getContext("2d").fillText(${text}, 9, 20);`;
const CLEAR = `c.getContext("webgl").clear(16384);`;
const COVER = `<div style="position: fixed; inset: 0; background: white"></div>`;
const evaluates = (otherwise) =>
  view(`<p id="out">Loading</p>`, `try { eval("city") } catch (error) { out.textContent = ${otherwise} }`);
const requests = (script) => ({ html: ours("", script), meta: allowed("connectDomains") });
const xhr = (path) => `const x = new XMLHttpRequest(); x.open("GET", "${OTHER}${path}"); x.send()`;

export const appearance = {
  stuck: broken(view("<h1>Loading…</h1>"), { "ignored-loading": /still says "Loading…"/ }),
  "stuck-with-clock": broken(
    view(`<h1>Loading…</h1><p id="clock"></p>`, "", CLOCK),
    { "ignored-loading": /Loading/ },
    view(`<h1>Loading…</h1><p id="clock"></p><p id="out"></p>`, "out.append(city)", CLOCK),
  ),
  unchanged: broken(view(TITLE), { "ignored-unchanged": /showed before/ }, view("<h1>Weather in Oslo</h1>")),
  "no-results": broken(
    noResults({ items: ["Oslo"], errors: [], total: 1 }),
    { "ignored-unchanged": /before/ },
    noResults({ items: [], query: "Oslo", total: 0 }),
  ),
  "unchanged-canvas": broken(
    view(CANVAS, draw(`""`), draw(`"wait"`)),
    { "ignored-unchanged": /before/ },
    view(CANVAS, draw("city"), draw(`"wait"`)),
  ),
  "unchanged-hidden": broken(view(`${TITLE}<p id="out" hidden></p>`, "out.append(city)"), {
    "ignored-unchanged": /before/,
  }),
  "unchanged-stripped": broken(
    { ...view(TITLE, "if (city) document.body.append(city)"), host: "harsh" },
    { "ignored-stripped": /without its structuredContent/ },
    { host: "spec" },
  ),

  "misspelt-key": broken(
    shows("'Weather in ' + city.name"),
    { "value-broken": /"Weather in undefined"/ },
    {
      result: { ...result, structuredContent: { city: "Oslo", note: "undefined" } },
    },
  ),
  "shows-nan": broken(shows("city * 2"), { "value-broken": /"NaN"/ }, { args: { search: "NaN" } }),
  "shows-object": broken(
    shows("{ city }"),
    { "value-broken": /object Object/ },
    shows("city", "<p>Not [object Object]</p>"),
  ),
  "shows-no-date": broken(shows("new Date(city)"), { "value-broken": /Invalid Date/ }),
  "shows-stripped": broken(
    { ...shows("String(city)"), host: "harsh" },
    { "value-stripped": /without its structuredContent.*"undefined"/ },
    { host: "spec" },
  ),

  "dark-on-dark": broken(
    { ...styled("p { color: #1a1a1a }"), theme: "dark" },
    { "unreadable-all": /"Oslo" in p#out: it shows as #1a1a1a on #121212/ },
    styled("p { color: #1a1a1a } main { background: white }"),
  ),
  faint: broken(
    styled("p { color: oklch(98% 0 0) }", TITLE),
    { "unreadable-faint": /on #ffffff/ },
    styled("p { color: #999 }", TITLE),
  ),
  "faint-on-sibling": broken(
    styled("div { position: fixed; inset: 0; z-index: -1; background: linear-gradient(#000, #111) }", "<div></div>"),
    { "unreadable-all": /on #111111/ },
    styled(
      "p { color: white } div { position: fixed; inset: 0; z-index: -1; background: #000; pointer-events: none }",
      "<div></div>",
    ),
  ),
  "see-through": broken(
    styled("main { opacity: 0 }", TITLE),
    { "unreadable-result": /main has an opacity of 0/ },
    styled("main { opacity: 0; animation: in 200ms 500ms forwards } @keyframes in { to { opacity: 1 } }"),
  ),
  "no-ink": broken(
    styled("p { color: transparent }"),
    { "unreadable-all": /contrast of 1.0/ },
    styled("p { color: transparent; background: linear-gradient(red, blue) text }"),
  ),
  "no-font": broken(styled("p { font-size: 0; height: 20px }"), { "unreadable-all": /no size/ }),
  covered: broken(styled("", COVER), { "unreadable-all": /div covers it/ }, styled("div { opacity: 0.2 }", COVER)),
  clipped: broken(
    styled("main { height: 20px; overflow: hidden } p { margin-top: 99px }"),
    { "unreadable-all": /main clips it/ },
    styled("main { height: 20px; overflow: auto } p { margin-top: 999px }"),
  ),
  "off-screen": broken(styled("p { translate: -200vw }"), { "unreadable-all": /outside the frame/ }),
  "only-decoration": broken(
    view(`<div style="height: 40px; border: 1px solid"></div>`),
    { "empty-view": /paints nothing/ },
    view(`<div id="bar" style="height: 40px; background: red"></div>`, `bar.style.width = city.length + "em"`),
  ),
  "only-invisible": broken(
    view(`<canvas id="c" style="opacity: 0"></canvas>`, draw("city")),
    { "empty-view": /paints nothing/ },
    view(`<canvas id="c" style="opacity: 0"></canvas>`, `${draw("city")} c.style.opacity = 1`),
  ),
  "only-off-screen": broken(view(`<input id="out" style="translate: -200vw">`, "out.checked = true"), {
    "empty-view": /nothing/,
  }),
  "only-for-screen-readers": broken(
    styled("main { height: 40px } p { position: absolute; width: 1px; height: 1px; overflow: hidden }"),
    { "empty-view": /paints nothing/ },
  ),

  "eval-shown": broken(evaluates("error.message"), { "csp-eval-shown": /shows it: "/ }, evaluates("city")),
  "eval-apology": broken(evaluates(`"Something went wrong"`), { "csp-eval-likely": /went wrong/ }),

  "cors-fetch": {
    ...requests(`fetch("${OTHER}/private")`),
    finds: { "load-cors": /\/private: .* is http:\/\/localhost:\d+/ },
  },
  "cors-xhr": {
    ...requests(xhr("/private")),
    host: "harsh",
    finds: { "load-cors": /which here is null/ },
    twin: requests(xhr("/data")),
  },

  "size-sent-once": broken(grows(""), { "size-outgrown": /of 40 px.* is 4\d\d px high/ }, grows(size(300))),

  "jumping-height": {
    html: byHand(greeted(`let n = 0; setInterval(() => { ${size("50 + ((n++ * 37) % 200)")} }, 20);`)),
    finds: { "size-loop": /new heights/ },
    twin: styled(
      "div { height: 8px; animation: pulse 170ms infinite alternate } @keyframes pulse { to { height: 16px } }",
      "<div></div>",
    ),
  },
};

export const healthyAppearance = {
  "from-input": {
    html: byHand(
      `${greeted(size(40))} addEventListener("message", ({ data }) => out.append(data.params?.arguments?.note ?? ""))`,
      `<b id="out">Note: </b>`,
    ),
    args: { note: "hello" },
  },
  "form-value": view(`<input id="field">`, "field.value = city.length"),
  "closed-shadow": view(
    `<div id="d"></div>`,
    "root.append(city.length)",
    `const root = d.attachShadow({ mode: "closed" }); root.append("n = ")`,
  ),
  webgl: view(CANVAS, CLEAR, CLEAR),
  "image-result": view(`<img id="i" width="9" height="9">`, `i.src = "${PIXEL}"`),
  "sound-result": view(TITLE, "new Audio().play().catch(() => {})"),
  "opens-a-form": { ...view("<button>Start</button>"), result: { content: [{ type: "text", text: "Opened" }] } },
  "no-results-nil": noResults({ items: null, query: "Oslo" }),
  "no-results-in-words": noResults(undefined),
  "grows-in-a-box": grows("", "height: 40px; overflow: auto"),
  "hidden-on-purpose": styled(
    "",
    `<span style="position: absolute; width: 1px; height: 1px; overflow: hidden; color: white">For screen readers</span>
    <button disabled style="color: #eee; background: white">Disabled</button>
    <input placeholder="Placeholder"><style>::placeholder { color: white }</style>
    <p hidden style="color: white">Another tab</p><p style="opacity: 0">A tooltip</p>
    <details><summary>More</summary><p style="color: white">Closed</p></details>
    <p style="color: white; background: url(${PIXEL})">On a picture</p>
    <p style="color: white; text-shadow: 0 0 2px black">Outlined</p>
    <svg height="30"><rect width="99" height="30"/><text y="20" fill="white">On a shape</text></svg>`,
  ),
};
