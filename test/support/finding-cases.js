// Views, healthy and broken, for views-server.js. `finds` lists every finding that one must get, as its id and
// a pattern for its text and remedy. `host` is the profile, and `act` is what a user does once it has settled.
import { CLIENTS, officialView } from "./browser.js";

const RENDER = `(data) => (document.querySelector("h1").textContent = data.name ?? data)`;
const OFFICIAL = officialView(`app.ontoolresult = (result) => window.render?.(result.structuredContent ?? "stripped")`);

const page = (body, script) => `<!doctype html><html lang="en"><body>${body}<script>${script}</script>`;
const bare = (body, script = "") => page(body, `${CLIENTS.script}window.ui = SynapseUI.connectUI(); ${script}`);
const ours = (body = "", script = "") => bare(`<h1>Loading</h1>${body}`, `ui.onData(${RENDER}); ${script}`);
const official = (body = "", script = "") =>
  page(`<h1>Loading</h1>${body}`, `render = ${RENDER}; ${OFFICIAL}${script}`);

const SEND = `const send = (m) => parent.postMessage({ jsonrpc: "2.0", ...m }, "*");`;
const HELLO = `send({ id: 1, method: "ui/initialize",
  params: { appInfo: { name: "", version: "" }, appCapabilities: {}, protocolVersion: "2026-01-26" } });`;
const size = (height) => `send({ method: "ui/notifications/size-changed", params: { height: ${height} } });`;
const greeted = (then = "") => `${HELLO} addEventListener("message", () => {
  send({ method: "ui/notifications/initialized" }); ${then} }, { once: true });`;
const byHand = (script, body = "<p>view</p>") => page(body, SEND + script);

const click = (selector) => (frame) => frame.click(selector, { noWaitAfter: true });
const failure = { isError: true, content: [{ type: "text", text: "database is down" }] };
const large = { content: [{ type: "text", text: "x".repeat(160_000) }], structuredContent: { name: "large" } };
const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

/** `other` is the origin of a server that has /throws.js and /data, and nothing else. */
export const casesFor = (other) => {
  const allowed = (key) => ({ csp: { [key]: [other] } });
  const fetches = `fetch("${other}/data")`;

  const healthy = {
    ...Object.fromEntries(
      ["spec", "harsh", "claude", "chatgpt", "vscode", "cursor", "copilot"].flatMap((host) => [
        [`ours-${host}`, { html: ours(), host }],
        [`official-${host}`, { html: official(), host }],
      ]),
    ),
    "caught-eval": { html: ours("", `try { new Function("") } catch {}`) },
    "caught-storage": { html: ours("", "try { localStorage.a } catch {}"), host: "harsh" },
    "resize-notice": {
      html: ours(
        `<p id="p" style="width: 9px">.</p>`,
        `let n = 9; new ResizeObserver(() => n < 12 && (p.style.width = ++n + "px")).observe(p)`,
      ),
    },
    clock: { html: ours(`<p id="p"></p>`, "setInterval(() => (p.textContent = Date.now()), 20)") },
    poller: { html: ours("", `setInterval(() => ui.callTool("poller"), 150)`) },
    "poller-harsh": { html: ours("", `setInterval(() => ui.callTool("poller-harsh"), 1000)`), host: "harsh" },
    "batch-harsh": { html: ours("", `for (let n = 0; n < 40; n++) ui.callTool("batch-harsh", { n })`), host: "harsh" },
    "refresh-harsh": { html: ours("", `ui.onData(() => ui.callTool("refresh-harsh"))`), host: "harsh" },
    "late-paint": { html: bare("", `ui.onData(() => setTimeout(() => document.body.append("late"), 700))`) },
    "no-result": { html: bare("<div></div>"), opening: "none" },
    "only-canvas": { html: bare("<canvas></canvas>") },
    "only-shadow": { html: bare(`<div id="d"></div>`, `d.attachShadow({ mode: "open" }).innerHTML = "<b>in</b>"`) },
    "growing-list": {
      html: ours("", `setInterval(() => document.body.append(new Option("row")), 60);`),
    },
    "scrolls-inside": { html: ours(`<div style="overflow-x: auto"><p style="width: 3000px">wide</p></div>`) },
    "declared-fetch": { html: ours("", fetches), meta: allowed("connectDomains") },
    "inline-image": { html: ours(`<img src="${PIXEL}"><img src="">`) },
    "handled-form": { html: ours(`<form onsubmit="return false"><button>go</button></form>`), act: click("button") },
    "fragment-link": { html: ours(`<a href="#end">down</a><p id="end">end</p>`), act: click("a") },
    "large-result": { html: ours(), result: large },
    "unseen-probe": {
      html: ours(
        "",
        `if (document.scripts.length !== 1 || !document.doctype || document.documentElement.lang !== "en") throw "seen";
        addEventListener("message", ({ data }) => { if (!data.jsonrpc) throw "heard"; }, true);`,
      ),
    },
  };

  const vite = `<!doctype html><script type="module" src="/assets/index.js"></script><div id="root"></div>`;
  const throws = `<!doctype html>\n<h1>Title</h1>\n<script>\nconst a = 1;\nmissing();\n</script>`;
  const form = "<form><input><button>go</button></form>";

  const broken = {
    unreadable: { finds: [["no-resource", /no such file/]] },
    mime: { html: ours(), mimeType: "text/html", finds: [["wrong-mime", /text\/html/]] },
    meta: { html: ours(), meta: { prefersBorder: "yes" }, finds: [["bad-meta", /prefersBorder/]] },
    csp: { html: ours(), meta: { csp: { connectDomains: ["a b"] } }, finds: [["bad-csp", /a b/]] },

    vite: { html: vite, finds: [["load-failed", /^\/assets\/index\.js .*bundle/]] },
    "vite-harsh": { html: vite, host: "harsh", finds: [["load-failed", /^\/assets\/index\.js /]] },
    import: {
      html: `<!doctype html><script type="module">import "./app.js"</script>`,
      finds: [["load-failed", /app\.js/]],
    },
    "dynamic-import": { html: ours("", `import("./lazy.js")`), finds: [["load-failed", /lazy\.js/]] },
    package: {
      html: `<!doctype html><script type="module">import "preact"</script>`,
      finds: [["load-failed", /"preact".*bundle/]],
    },
    stylesheet: { html: official(`<link rel="stylesheet" href="a.css">`), finds: [["load-failed", /a\.css/]] },
    image: { html: ours(`<img src="logo.png">`), finds: [["load-failed", /logo\.png/]] },
    background: { html: ours(`<p style="background: url(bg.png)">p</p>`), finds: [["load-failed", /bg\.png/]] },
    library: {
      html: page(`<script src="${other}/chart.js"></script>`, "new Chart()"),
      meta: allowed("resourceDomains"),
      finds: [["load-failed", /chart\.js did not load/]],
    },

    "caught-fetch": { html: ours("", `${fetches}.catch(() => {})`), finds: [["csp-violation", /csp\.connectDomains/]] },
    fetch: { html: official("", fetches), host: "harsh", finds: [["csp-violation", /csp\.connectDomains/]] },
    "relative-fetch": { html: ours("", `fetch("/api")`), finds: [["csp-violation", /\/api .*callTool/]] },
    cdn: { html: page(`<script src="${other}/a.js"></script>`, "a()"), finds: [["csp-violation", /resourceDomains/]] },
    frame: { html: ours(`<iframe src="${other}/data"></iframe>`), finds: [["csp-violation", /frameDomains/]] },
    eval: { html: page("", `eval("1")`), finds: [["csp-violation", /eval.*line 1 /]] },
    "own-policy": {
      html: `<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>1</script>`,
      finds: [["csp-violation", /page's own/]],
    },

    throws: { html: throws, finds: [["script-error", /missing is not defined \(line 5 /]] },
    "throws-saved-on-windows": {
      html: `\ufeff<!-- a\n b -->\n${throws}`.replaceAll("\n", "\r\n"),
      host: "harsh",
      finds: [["script-error", /\(line 7 /]],
    },
    // The inspector shares line 1 with both scripts, so only the column tells them apart.
    "throws-before-client": { html: ours("<script>null.a</script>"), finds: [["script-error", /line 1 of the page/]] },
    "throws-after-client": {
      html: `${ours()}\n<script>\nnull.a</script>`,
      finds: [["script-error", /line 3 of the page/]],
    },
    "rejects-object": { html: ours("", "Promise.reject({ code: 7 })"), finds: [["script-error", /\{"code":7\}/]] },
    "rejects-error": { html: page("\n", "\n(async () => null.a)()"), finds: [["script-error", /TypeError.*line 3 /]] },
    "throws-elsewhere": {
      html: ours(`<script crossorigin src="${other}/throws.js"></script>`),
      meta: allowed("resourceDomains"),
      finds: [["script-error", /line 2 of http.*throws\.js/]],
    },
    "no-client": { html: page("", "SynapseUI.connectUI()"), finds: [["script-error", /client must come before/]] },

    silent: { html: page("<p>no client</p>", ""), finds: [["no-handshake", /no ui\/initialize/]] },
    unfinished: { html: byHand(HELLO), finds: [["no-handshake", /never sent ui\/notifications\/initialized/]] },
    misnamed: {
      html: byHand(HELLO.replace("appInfo", "clientInfo")),
      finds: [
        ["invalid-frame", /appInfo/],
        ["no-handshake", /refused/],
      ],
    },
    misspelt: {
      html: byHand(HELLO.replace("ui/initialize", "ui/init")),
      finds: [
        ["invalid-frame", /no method "ui\/init"/],
        ["no-handshake", /ui\/initialize/],
      ],
    },
    sizeless: { html: byHand(greeted()), finds: [["no-size", /has sent no/]] },
    "early-size": { html: byHand(size(99) + greeted()), finds: [["no-size", /was dropped/]] },
    "out-of-flow": {
      html: byHand(greeted(size(0)), `<p style="position: fixed">view</p>`),
      finds: [["no-size", /height of 0/]],
    },
    "bad-size": { html: byHand(greeted(size(40) + size(`"40px"`))), finds: [["invalid-frame", /height/]] },
    "early-call": {
      html: byHand(`${greeted(size(40))} send({ id: 2, method: "tools/call", params: { name: "early-call" } });`),
      finds: [["invalid-frame", /tools\/call too early.*Await connect/]],
    },
    "early-ping": {
      html: byHand(`send({ id: 2, method: "ping" }); ${greeted(size(40))}`),
      finds: [["invalid-frame", /ping too early/]],
    },
    bigint: { html: byHand(greeted(size(40) + size("4n"))), finds: [["invalid-frame", /BigInt/]] },

    empty: { html: bare(`<div id="root"></div>`), finds: [["empty-view", /paints nothing/]] },
    "empty-official": { html: page("<p hidden>p</p>", OFFICIAL), finds: [["empty-view", /paints nothing/]] },
    "empty-stripped": {
      html: bare("", "ui.onData((data) => document.body.append(data.name ?? ''))"),
      host: "harsh",
      finds: [["empty-view", /without its structuredContent/]],
    },

    form: { html: ours(form), act: click("button"), finds: [["navigated", /form/]] },
    link: { html: ours(`<a href="${other}/data">a</a>`), act: click("a"), finds: [["navigated", /link to .*\/data/]] },
    reload: { html: ours("", "setTimeout(() => location.reload(), 50)"), finds: [["navigated", /reloaded/]] },
    redirect: { html: page("", `location.href = "${other}/data"`), finds: [["navigated", /location/]] },
    rewritten: {
      html: ours("", `onload = () => setTimeout(() => document.write("<p>new</p>"))`),
      finds: [["navigated", /document\.write/]],
    },
    "fragment-harsh": {
      html: ours(`<a href="#a">a</a>`),
      host: "harsh",
      act: click("a"),
      finds: [["navigated", /#a/]],
    },

    "tool-fails": { html: bare(""), result: failure, finds: [["tool-error", /database is down/]] },
    "tool-throws": { html: bare(""), error: "database is down", finds: [["tool-error", /database is down/]] },
    "own-call-fails": {
      html: ours("", `ui.callTool("tool-fails").catch(() => {})`),
      finds: [["tool-error", /tool-fails.*database is down/]],
    },

    loop: {
      html: byHand(greeted(`${size(50)} onresize = () => { ${size("innerHeight + 8")} }; onresize();`)),
      finds: [["size-loop", /100vh/]],
    },
    wide: {
      html: official(`<main><table id="t" width="500"><tr><td>t</table></main>`),
      host: "harsh",
      finds: [["overflow", /508 px .* 3\d\d px.*table#t/]],
    },

    "echo-loop": {
      html: official("", `app.ontoolresult = () => app.callServerTool({ name: "echo-loop" })`),
      host: "harsh",
      finds: [["unsupported", /calling echo-loop without a pause/]],
    },
    confirm: { html: ours("", `confirm("Sure?")`), finds: [["unsupported", /confirm\(\)/]] },
    open: { html: ours("", `open("${other}/data")`), finds: [["unsupported", /window\.open.*openLink/]] },
    blank: {
      html: ours(`<a href="${other}/data" target="_blank">a</a>`),
      act: click("a"),
      finds: [["unsupported", /_blank.*openLink/]],
    },
    download: {
      html: ours("", `Object.assign(document.createElement("a"), { href: "${PIXEL}", download: "a.gif" }).click()`),
      finds: [["unsupported", /a\.gif/]],
    },
    "no-forms": { html: ours(form), host: "cursor", act: click("button"), finds: [["unsupported", /allow-forms/]] },
    "no-forms-enter": {
      html: ours("<form><input></form>"),
      host: "harsh",
      act: (frame) => frame.press("input", "Enter"),
      finds: [["unsupported", /allow-forms/]],
    },
    storage: { html: page("", "localStorage.a"), host: "harsh", finds: [["unsupported", /opaque origin/]] },
    prompt: { html: ours("", `ui.sendPrompt("hi")`), host: "cursor", finds: [["unsupported", /prompt.*cursor/]] },
    "no-fullscreen": {
      html: ours(
        "",
        `ui.onData(() => parent.postMessage({ jsonrpc: "2.0", id: 1, method: "ui/request-display-mode", params: { mode: "fullscreen" } }, "*"))`,
      ),
      host: "vscode",
      finds: [["unsupported", /display mode.*vscode/]],
    },
    "no-frames": {
      html: ours(`<iframe src="${other}/data"></iframe>`),
      meta: allowed("frameDomains"),
      host: "claude",
      finds: [["unsupported", /frame.*claude/]],
    },
    large: { html: ours(), result: large, host: "claude", finds: [["result-too-large", /160,0\d\d .*150,000/]] },
  };

  return { healthy, broken, slow: { html: bare("", `ui.onData(() => document.body.append("done"))`), delay: 6000 } };
};
