// What a page cannot load, or may not.
import { allowed, fetches, OTHER, official, ours, PIXEL, page } from "./views.js";

const vite = `<!doctype html><script type="module" src="/assets/index.js"></script><div id="root"></div>`;
const hanging = { html: page(`<script src="${OTHER}/hangs.js"></script>`, ""), meta: allowed("resourceDomains") };

export const loading = {
  vite: { html: vite, finds: { "load-relative": /^\/assets\/index\.js .*bundle/ } },
  "vite-harsh": { html: vite, host: "harsh", finds: { "load-relative": /^\/assets\/index\.js / } },
  import: {
    html: `<!doctype html><script type="module">import "./app.js"</script>`,
    finds: { "load-relative": /app\.js/ },
  },
  "dynamic-import": { html: ours("", `import("./lazy.js")`), finds: { "load-relative": /lazy\.js/ } },
  package: {
    html: `<!doctype html><script type="module">import "preact"</script>`,
    finds: { "load-bare": /"preact".*bundle/ },
  },
  stylesheet: { html: official(`<link rel="stylesheet" href="a.css">`), finds: { "load-relative": /a\.css/ } },
  image: { html: ours(`<img src="logo.png">`), finds: { "load-relative": /logo\.png/ } },
  background: { html: ours(`<p style="background: url(bg.png)">p</p>`), finds: { "load-relative": /bg\.png/ } },
  library: {
    html: page(`<script src="${OTHER}/chart.js"></script>`, "new Chart()"),
    meta: allowed("resourceDomains"),
    finds: { "load-remote": /chart\.js did not load/ },
  },

  media: {
    html: ours(`<img src="${OTHER}/gone.png">`),
    meta: allowed("resourceDomains"),
    finds: { "load-media": /gone\.png/ },
    twin: { html: ours(`<img src="${PIXEL}">`) },
  },
  "script-hangs": { ...hanging, hurry: true, endless: true, finds: { "load-unfinished": /still loading/ } },
  "script-hangs-timeout": { ...hanging, opening: "none", giveUp: 600, finds: { "view-unsettled": /600 seconds/ } },
  "read-hangs-timeout": { html: ours(), readHangs: true, giveUp: 600, finds: { "view-unread": /600 seconds/ } },
  "no-sandbox": { html: ours(), unreachable: true, skip: 21_000, finds: { "load-sandbox": /localhost/ } },

  "caught-fetch": { html: ours("", `${fetches}.catch(() => {})`), finds: { "csp-undeclared": /csp\.connectDomains/ } },
  fetch: { html: official("", fetches), host: "harsh", finds: { "csp-undeclared": /csp\.connectDomains/ } },
  "relative-fetch": { html: ours("", `fetch("/api")`), finds: { "csp-relative": /\/api .*callTool/ } },
  cdn: { html: page(`<script src="${OTHER}/a.js"></script>`, "a()"), finds: { "csp-undeclared": /resourceDomains/ } },
  frame: { html: ours(`<iframe src="${OTHER}/data"></iframe>`), finds: { "csp-undeclared": /frameDomains/ } },
  eval: { html: page("", `eval("1")`), finds: { "csp-eval": /eval.*line 1 / } },
  "own-policy": {
    html: `<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>1</script>`,
    finds: { "csp-own": /page's own/ },
  },
  worker: {
    html: ours("", `new Worker(URL.createObjectURL(new Blob([""])))`),
    finds: { "csp-forbidden": /worker-src/ },
    twin: { host: "claude" },
  },
};
