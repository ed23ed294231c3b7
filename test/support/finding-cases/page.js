// What a page throws, paints and navigates to.
import { allowed, bare, byHand, click, greeted, OFFICIAL, OTHER, official, ours, page, size } from "./views.js";

const throws = `<!doctype html>\n<h1>Title</h1>\n<script>\nconst a = 1;\nmissing();\n</script>`;
const WAITS_FOR_OPENAI = `addEventListener("openai:set_globals", () => window.openai.toolOutput)`;
const form = "<form><input><button>go</button></form>";

export const pages = {
  throws: { html: throws, finds: { "script-threw": /missing is not defined \(line 5 / } },
  "throws-saved-on-windows": {
    html: `\ufeff<!-- a\n b -->\n${throws}`.replaceAll("\n", "\r\n"),
    host: "harsh",
    finds: { "script-threw": /\(line 7 / },
  },
  // The inspector shares line 1 with both scripts, so only the column tells them apart.
  "throws-before-client": { html: ours("<script>null.a</script>"), finds: { "script-threw": /line 1 of the page/ } },
  "throws-after-client": {
    html: `${ours()}\n<script>\nnull.a</script>`,
    finds: { "script-threw": /line 3 of the page/ },
  },
  "rejects-object": { html: ours("", "Promise.reject({ code: 7 })"), finds: { "script-threw": /\{"code":7\}/ } },
  "rejects-error": { html: page("\n", "\n(async () => null.a)()"), finds: { "script-threw": /TypeError.*line 3 / } },
  "throws-elsewhere": {
    html: ours(`<script crossorigin src="${OTHER}/throws.js"></script>`),
    meta: allowed("resourceDomains"),
    finds: { "script-threw": /line 2 of http.*throws\.js/ },
  },
  "no-client": { html: page("", "SynapseUI.connectUI()"), finds: { "script-no-client": /client must come before/ } },
  "openai-throws": {
    html: ours("", "window.openai.toolOutput"),
    finds: { "script-openai": /needs window\.openai.*toolOutput/ },
    twin: { html: ours("", "window.openai?.toolOutput") },
  },
  "openai-not-to-blame": {
    html: ours("", "window.openai?.toolOutput; window.other.a"),
    finds: { "script-threw": /'a'/ },
  },
  "openai-waits": {
    html: page("<h1>Loading</h1>", WAITS_FOR_OPENAI),
    hurry: true,
    finds: { "handshake-openai": /uses window\.openai/ },
    twin: { html: ours("", WAITS_FOR_OPENAI) },
  },
  "throws-muted": {
    html: ours(`<script src="${OTHER}/throws.js"></script>`),
    meta: allowed("resourceDomains"),
    finds: { "script-muted": /crossorigin/ },
  },

  empty: { html: bare(`<div id="root"></div>`), hurry: true, finds: { "empty-view": /paints nothing/ } },
  "empty-official": { html: page("<p hidden>p</p>", OFFICIAL), hurry: true, finds: { "empty-view": /paints nothing/ } },
  "logs-a-throw": {
    html: official("", "app.onerror = console.error; render = (data) => data.days.length"),
    hurry: true,
    finds: { "ignored-loading": /\nThe view logged: .*reading 'length'/ },
    twin: { html: official("", `console.error(Error("harmless"), { get a() { throw 1 } })`) },
  },
  "empty-stripped": {
    html: bare("", "ui.onData((data) => document.body.append(data.name ?? ''))"),
    host: "harsh",
    hurry: true,
    finds: { "empty-stripped": /without its structuredContent/ },
  },

  form: { html: ours(form), act: click("button"), finds: { "navigated-form": /form/ } },
  link: {
    html: ours(`<a href="${OTHER}/data">a</a>`),
    act: click("a"),
    finds: { "navigated-link": /link to .*\/data/ },
  },
  reload: { html: ours("", "setTimeout(() => location.reload(), 50)"), finds: { "navigated-reload": /reloaded/ } },
  redirect: { html: page("", `location.href = "${OTHER}/data"`), finds: { "navigated-script": /location/ } },
  rewritten: {
    html: ours("", `onload = () => setTimeout(() => document.write("<p>new</p>"))`),
    finds: { "navigated-write": /document\.write/ },
  },
  "fragment-harsh": {
    html: ours(`<a href="#a">a</a>`),
    host: "harsh",
    act: click("a"),
    finds: { "navigated-fragment": /#a/ },
  },

  loop: {
    html: byHand(greeted(`${size(50)} onresize = () => { ${size("innerHeight + 8")} }; onresize();`)),
    finds: { "size-loop": /100vh/ },
  },
  wide: {
    html: official(`<main><table id="t" width="500"><tr><td>t</table></main>`),
    host: "harsh",
    finds: { overflow: /508 px .* 3\d\d px.*table#t/ },
  },
};
