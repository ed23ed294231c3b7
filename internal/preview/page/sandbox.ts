// The sandbox proxy: it runs on the second origin, holds the view in a frame, and relays messages.

import type { SandboxResourceReadyParams } from "../../../out/ts/types.js";
import * as wire from "./names.js";

/** What the proxy itself tells the page. It is no part of the protocol. */
export interface Trouble {
  previewTrouble: [title: string, detail: string];
}

const host = document.documentElement.getAttribute("data-host") ?? "";
const frame = document.createElement("iframe");

const tell = (title: string, detail: string): void =>
  parent.postMessage({ previewTrouble: [title, detail] } satisfies Trouble, host);

const isOurs = (data: unknown): boolean => [wire.PROXY_READY, wire.RESOURCE_READY].includes(Object(data).method);

const load = ({ [wire.SANDBOX_HTML]: html }: SandboxResourceReadyParams): void => {
  frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
  document.body.append(frame);
  const view = frame.contentWindow as Window;
  // Writing the page in lets us listen from its first line on, without changing it.
  view.document.open();
  view.addEventListener("error", (event) =>
    tell("Script error", `${event.message} (line ${event.lineno} of the page as served)`),
  );
  view.addEventListener("unhandledrejection", (event) => tell("Script error", `Unhandled rejection: ${event.reason}`));
  view.addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    const remedy = blockedURI.includes("//")
      ? `Declare its origin in the resource's _meta.${wire.META}.${wire.META_CSP}.`
      : "No metadata can allow that.";
    tell("CSP violation", `${effectiveDirective} blocked ${blockedURI}. ${remedy}`);
  });
  view.document.write(html.replace(/^\ufeff/, ""));
  view.document.close();
};

addEventListener("message", ({ source, origin, data }) => {
  if (source === parent && origin === host) {
    if (data?.method === wire.RESOURCE_READY) load(data.params);
    else frame.contentWindow?.postMessage(data, location.origin);
  } else if (source === frame.contentWindow && !isOurs(data)) {
    parent.postMessage(data, host);
  }
});

parent.postMessage({ jsonrpc: "2.0", method: wire.PROXY_READY, params: {} }, host);
