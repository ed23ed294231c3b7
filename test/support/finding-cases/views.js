// The parts that the cases' views are made of.
import { CLIENTS, officialView } from "../browser.js";

/** Stands for a server that has /throws.js, /data and, with no CORS headers, /private. It never answers /hangs.js. */
export const OTHER = "http://other.invalid";
export const allowed = (key) => ({ csp: { [key]: [OTHER] } });
export const fetches = `fetch("${OTHER}/data")`;

const RENDER = `(data) => (document.querySelector("h1").textContent = data.name ?? data)`;
export const OFFICIAL = officialView(
  `app.ontoolresult = (result) => window.render?.(result.structuredContent ?? "stripped")`,
);

export const page = (body, script) => `<!doctype html><html lang="en"><body>${body}<script>${script}</script>`;
export const bare = (body, script = "") => page(body, `${CLIENTS.script}window.ui = SynapseUI.connectUI(); ${script}`);
export const ours = (body = "", script = "") => bare(`<h1>Loading</h1>${body}`, `ui.onData(${RENDER}); ${script}`);
export const official = (body = "", script = "") =>
  page(`<h1>Loading</h1>${body}`, `render = ${RENDER}; ${OFFICIAL}${script}`);

const SEND = `const send = (m) => parent.postMessage({ jsonrpc: "2.0", ...m }, "*");`;
export const HELLO = `send({ id: 1, method: "ui/initialize",
  params: { appInfo: { name: "", version: "" }, appCapabilities: {}, protocolVersion: "2026-01-26" } });`;
export const size = (height) => `send({ method: "ui/notifications/size-changed", params: { height: ${height} } });`;
export const greeted = (then = "") => `${HELLO} addEventListener("message", () => {
  send({ method: "ui/notifications/initialized" }); ${then} }, { once: true });`;
const SHOW = `addEventListener("message", ({ data }) => data.params?.content && document.querySelector("p")?.append("!"));`;
export const byHand = (script, body = "<p>view</p>") => page(body, SEND + SHOW + script);

export const click = (selector) => (frame) => frame.click(selector, { noWaitAfter: true });
export const large = { content: [{ type: "text", text: "x".repeat(160_000) }], structuredContent: { name: "large" } };
export const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

/** A view that sends one message after its handshake. */
export const sends = (message) => byHand(greeted(`${size(40)} send(${JSON.stringify(message)});`));
