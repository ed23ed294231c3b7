// What only `check` reports, or what would spoil a shared server or page. `called` gives the tool a --call.
import { ours } from "./views.js";

const DARK = `matchMedia("(prefers-color-scheme: dark)").matches`;

export const stopping = {
  // The first read is for the declarations. A restart forgets it, so this row comes first.
  "read-crashes": {
    html: ours(),
    crashesOnRead: 2,
    called: true,
    finds: { "view-refused": /read-crashes.*out of memory/s },
  },
  crash: { html: ours(), called: true, finds: { "tool-gone": /out of memory/ } },
  "calls-crash": {
    html: ours("", `ui.onData(() => ${DARK} || ui.callTool("crash").catch(() => {}))`),
    called: true,
    finds: { "server-stopped": /out of memory/ },
  },
  endless: { html: ours("", "for (;;);"), finds: { "script-frozen": /stopped responding/ } },
  night: {
    html: ours("", `if (${DARK}) throw Error("afraid")`),
    finds: { "script-threw": /afraid.*dark theme only/s },
  },
};

/** The declarations' own cases are in Go. These show that a mount repeats their findings, and `check` does not. */
export const declared = {
  unreadable: { finds: { "resource-unreadable": /no such file/ } },
  mime: { html: ours(), mimeType: "text/html", finds: { "mime-wrong": /text\/html/ } },
  meta: { html: ours(), meta: { prefersBorder: "yes" }, finds: { "meta-invalid": /prefersBorder/ } },
  csp: { html: ours(), meta: { csp: { connectDomains: ["a b"] } }, finds: { "csp-entry": /a b/ } },
};

/** Servers that keep a view from a client which does not declare the extension. */
export const gated = {
  link: { html: ours(), gated: "link", finds: { "undeclared-hidden": /withholds/ } },
  page: { html: ours(), gated: "page", finds: { "undeclared-hidden": /withholds/ } },
  open: { html: ours(), finds: {} },
  helper: { html: ours(), gated: "link", visibility: ["app"], finds: {} },
};
export const exclusive = { html: ours(), gated: "list", finds: { "undeclared-refused": /views are required/ } };

const listable = (body, finds = {}) => ({ html: ours(body), annotations: { title: "A", readOnlyHint: true }, finds });
const scroller = (content) => `<div id="list" style="height: 50px; overflow: auto">${content}</div>`;

/** The rules of Claude's directory on a rendered view. The others have their cases in Go. */
export const submitted = {
  tall: listable(`<div style="height: 500px"></div>`, { "rule-broken": /is 5\d\d px high.*directory-checklist.md/s }),
  scrolls: listable(scroller("<p>a".repeat(9)), { "rule-broken": /div#list/ }),
  painted: listable("<style>body { background: Canvas }</style>", { "rule-broken": /background: body/ }),
  small: listable(`<button style="width: 44px; height: 43px">Go</button>`, { "rule-likely-broken": /44 by 43/ }),
  faint: listable(`<style>:root { color-scheme: light dark }</style><p style="color: #666">Note`, {
    "rule-likely-broken": /dark theme: p has 3.2:1/,
  }),
  fit: listable(`<style>:root { color-scheme: light dark }</style>${scroller("a")}
    <button style="width: 44px; height: 44px">Go</button><button disabled>Off</button>
    <label style="display: block; height: 44px"><input type="checkbox">All</label>
    <p>A <a href="#" style="color: inherit">link</a> in a sentence.<h1 style="color: #777">Large</h1>
    <p style="width: 1px; height: 1px; overflow: hidden; color: #888">For a screen reader`),
};

export const viewless = { viewless: true, called: true, finds: { "tool-without-view": /plain names no view/ } };

export const frozen = { html: ours(), freezesOnRead: 1, finds: { "server-silent": /stopped answering/ } };

export const mute = { command: ["sh", "-c", "cat >/dev/null"], finds: { "server-hung": /100ms/ } };
