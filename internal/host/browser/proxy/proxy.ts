// The sandbox proxy: it runs on the second origin, holds the view in a frame, and relays messages.

import { type FromInspector, unwrap, wrap } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import type { SandboxResourceReadyParams } from "../common/types.js";
import { hostStyle } from "./host-style.js";
import { type InspectedPage, withInspector } from "./insert-inspector.js";

const setting = (name: string): string => document.documentElement.getAttribute(`data-${name}`) ?? "";

const host = setting("host");
const frame = document.createElement("iframe");
let page: InspectedPage | undefined;
let starts = 0;
let loads = 0;

const send = (message: FromInspector): void => parent.postMessage(wrap(message), host);

const isOurs = (data: unknown): boolean => [wire.PROXY_READY, wire.RESOURCE_READY].includes(Object(data).method);

// Unlike document.write, srcdoc works with an opaque origin, and counts lines from the top of the page.
const load = ({ [wire.SANDBOX_HTML]: html }: SandboxResourceReadyParams): void => {
  const style = hostStyle(Number(setting("padding")), setting("variables"));
  page = withInspector(html, document.getElementById("inspector")?.textContent ?? "", setting("sandbox"), style);
  frame.setAttribute("sandbox", setting("sandbox"));
  frame.allow = setting("allow");
  frame.srcdoc = page.html;
  document.body.append(frame);
};

const onInspectorMessage = (message: FromInspector): void => {
  if (message.kind === "started" && ++starts > 1) send({ kind: "replaced", reloaded: true });
  else if (message.kind === "thrown") send({ ...message, at: message.at && page?.asServed(message.at) });
  else send(message);
};

frame.addEventListener("load", () => {
  if (++loads > 1) send({ kind: "replaced", reloaded: false });
});

// Our policy decides where the frame may go, so this also sees a view that leaves before it has loaded.
addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
  if (effectiveDirective === "frame-src") send({ kind: "replaced", reloaded: false });
});

addEventListener("message", ({ source, origin, data }) => {
  if (source === parent && origin === host) {
    if (data?.method === wire.RESOURCE_READY) load(data.params);
    // An opaque origin has no name to send to.
    else frame.contentWindow?.postMessage(data, "*");
  } else if (source && source === frame.contentWindow) {
    const message = unwrap<FromInspector>(data);
    if (message) onInspectorMessage(message);
    else if (!isOurs(data)) parent.postMessage(data, host);
  }
});

parent.postMessage({ jsonrpc: "2.0", method: wire.PROXY_READY, params: {} }, host);
