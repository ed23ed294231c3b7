// What a host blocks, lacks or cuts.
import { allowed, click, fetches, large, OTHER, official, ours, PIXEL, page, sends } from "./views.js";

const form = "<form><input><button>go</button></form>";
const FULLSCREEN = { id: 2, method: "ui/request-display-mode", params: { mode: "fullscreen" } };
const link = (url) => sends({ id: 2, method: "ui/open-link", params: { url } });
const callWith = (name, _meta) => sends({ id: 2, method: "tools/call", params: { name, _meta } });
const inTurn = (...steps) =>
  official("", `app.ontoolresult = async () => { render("shown"); await ${steps.join("; await ")} }`);
const PROMPT = `app.sendMessage({ role: "user", content: [{ type: "text", text: "Hi" }] })`;
const CONTEXT = `app.updateModelContext({ structuredContent: { row: 1 } })`;

export const profiles = {
  "echo-loop": {
    html: official("", `app.ontoolresult = () => app.callServerTool({ name: "echo-loop" })`),
    host: "harsh",
    finds: { "echo-loop": /calling echo-loop without a pause/ },
  },
  confirm: { html: ours("", `confirm("Sure?")`), finds: { "blocked-dialog": /confirm\(\)/ } },
  open: { html: ours("", `open("${OTHER}/data")`), finds: { "blocked-popup": /window\.open.*openLink/ } },
  blank: {
    html: ours(`<a href="${OTHER}/data" target="_blank">a</a>`),
    act: click("a"),
    finds: { "blocked-popup": /_blank.*openLink/ },
  },
  download: {
    html: ours("", `Object.assign(document.createElement("a"), { href: "${PIXEL}", download: "a.gif" }).click()`),
    finds: { "blocked-download": /a\.gif/ },
  },
  "no-forms": { html: ours(form), host: "cursor", act: click("button"), finds: { "blocked-form": /allow-forms/ } },
  "no-forms-enter": {
    html: ours("<form><input></form>"),
    host: "harsh",
    act: (frame) => frame.press("input", "Enter"),
    finds: { "blocked-form": /allow-forms/ },
  },
  storage: { html: page("", "localStorage.a"), host: "harsh", finds: { "blocked-storage": /opaque origin/ } },
  // storage.test.js has a browser that really refuses.
  "third-party": {
    html: ours("", `throw new DOMException("The user denied permission to access the database.", "UnknownError")`),
    finds: { "blocked-third-party": /blocks third-party storage/ },
    twin: { html: ours("", `try { localStorage.a } catch {}`) },
  },
  "prompt-uncaught": {
    html: official(
      "",
      `app.ontoolresult = (r) => (render(r.structuredContent), app.sendMessage({ role: "user", content: [] }))`,
    ),
    host: "cursor",
    finds: { "lacks-uncaught": /cursor.*"message"/ },
    twin: { host: "spec" },
  },
  "mode-undeclared": {
    html: sends(FULLSCREEN),
    finds: { "mode-undeclared": /"fullscreen", and stays inline.*availableDisplayModes in the appCapabilities/ },
    twin: {
      html: sends(FULLSCREEN).replace("appCapabilities: {", '$& availableDisplayModes: ["inline", "fullscreen"]'),
    },
  },
  "mode-not-in-resource": {
    html: sends(FULLSCREEN),
    meta: { availableDisplayModes: ["inline"] },
    finds: { "mode-undeclared": /in the resource's _meta.ui/ },
    twin: { meta: { availableDisplayModes: ["inline", "fullscreen"] } },
  },
  "csp-misspelled-fetch": {
    html: ours("", fetches),
    meta: { csp: { connectdomains: [OTHER] } },
    finds: { "csp-misspelled": /connectDomains/ },
    twin: { meta: allowed("connectDomains") },
  },
  prompt: { html: ours("", `ui.sendPrompt("hi")`), host: "cursor", finds: { "lacks-message": /prompt.*cursor/ } },
  "no-fullscreen": {
    html: sends(FULLSCREEN),
    host: "vscode",
    finds: { "lacks-display-mode": /display mode.*vscode/ },
  },
  "no-frames": {
    html: ours(`<iframe src="${OTHER}/data"></iframe>`),
    meta: allowed("frameDomains"),
    host: "claude",
    finds: { "lacks-frames": /frame.*claude/ },
  },
  "no-base": {
    html: ours(`<base href="${OTHER}/">`),
    meta: allowed("baseUriDomains"),
    host: "claude",
    finds: { "lacks-base-uri": /claude/ },
    twin: { host: "spec" },
  },
  "no-model-context": {
    html: sends({ id: 2, method: "ui/update-model-context", params: {} }),
    host: "cursor",
    finds: { "lacks-model-context": /cursor/ },
  },
  "no-download": {
    html: sends({ id: 2, method: "ui/download-file", params: { contents: [] } }),
    host: "chatgpt",
    finds: { "lacks-download": /chatgpt/ },
  },
  "no-resources": {
    html: sends({ id: 2, method: "resources/list", params: {} }),
    host: "copilot",
    finds: { "lacks-resources": /copilot/ },
  },
  "no-listings": {
    html: sends({ id: 2, method: "tools/list", params: {} }),
    host: "vscode",
    finds: { "lacks-listings": /list of the server's tools.*vscode/ },
    twin: { host: "spec" },
  },
  "no-sampling": {
    html: sends({ id: 2, method: "sampling/createMessage", params: { messages: [], maxTokens: 1 } }),
    host: "vscode",
    finds: { "lacks-sampling": /model.*vscode/ },
    twin: { host: "spec" },
  },
  "no-view-state": {
    html: sends({ id: 2, method: "ui/set-view-state", params: { state: { a: 1 } } }),
    host: "vscode",
    finds: { "lacks-view-state": /keep its state.*vscode/ },
    twin: { html: ours("", "ui.setViewState({ a: 1 })") },
  },
  "mail-link": {
    html: link("mailto:a@example.com"),
    host: "vscode",
    finds: { "link-not-web": /mailto:a@example.com.*vscode/ },
    twin: { html: link("HTTPS://example.com") },
  },
  "two-prompts": {
    html: inTurn(PROMPT, PROMPT),
    host: "vscode",
    finds: { "input-box-full": /input box.*vscode/ },
    twin: { html: inTurn(PROMPT) },
  },
  "context-then-prompt": {
    html: inTurn(CONTEXT, PROMPT),
    host: "vscode",
    finds: { "context-erased": /vscode.*erases/ },
    twin: { html: inTurn(CONTEXT, PROMPT, CONTEXT) },
  },
  "call-meta": {
    html: callWith("call-meta", { "a/b": 1, progressToken: 1 }),
    host: "vscode",
    finds: { "call-meta-dropped": /call-meta with a\/b in _meta.*vscode/ },
    twin: { html: callWith("call-meta", { progressToken: 1 }) },
  },
  "second-page": {
    html: ours(),
    secondPage: true,
    host: "cursor",
    finds: { "tool-past-first-page": /first page.*cursor/ },
    twin: { host: "spec" },
  },
  "no-log": {
    html: sends({ method: "notifications/message", params: { level: "info", data: "a" } }),
    host: "copilot",
    finds: { "lacks-logging": /copilot/ },
  },
  "no-closing": {
    html: sends({ method: "ui/notifications/request-teardown", params: {} }),
    host: "claude",
    finds: { "lacks-teardown-request": /claude/ },
  },
  large: { html: ours(), result: large, host: "claude", finds: { "result-too-large": /160,0\d\d .*150,000/ } },
};
