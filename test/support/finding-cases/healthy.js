// Views that come close to a fault, and must get no finding.
import { allowed, bare, click, fetches, large, official, ours, PIXEL } from "./views.js";

export const healthy = {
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
  "only-canvas": { html: bare(`<canvas id="c"></canvas>`, `ui.onData(() => c.getContext("2d").fillRect(0, 0, 9, 9))`) },
  "only-shadow": {
    html: bare(`<div id="d"></div>`, `ui.onData(() => (d.attachShadow({ mode: "open" }).innerHTML = "<b>in</b>"))`),
  },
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
