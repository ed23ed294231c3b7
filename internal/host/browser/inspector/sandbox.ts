// What a sandbox refuses in silence, and what takes a view away.

import type { Blocked, Departure, Report } from "../common/inspector-api.js";
import { spy } from "./spy.js";

type Send = (report: Report) => void;

/** Calls `then` once the page's own listeners have had the event, unless one of them prevented its default. */
const unlessPrevented = <K extends keyof WindowEventMap>(
  type: K,
  then: (event: WindowEventMap[K], path: EventTarget[]) => void,
): void => {
  const listener = (event: WindowEventMap[K]): void => {
    const path = event.composedPath();
    setTimeout(() => event.defaultPrevented || then(event, path));
  };
  addEventListener(type, listener, true);
};

const linkIn = (path: EventTarget[]): HTMLAnchorElement | undefined =>
  path.find((target): target is HTMLAnchorElement => target instanceof HTMLAnchorElement && !!target.href);

const targetOf = (link: HTMLAnchorElement): string =>
  link.target || (document.querySelector<HTMLBaseElement>("base[target]")?.target ?? "") || "_self";

const isFragment = (link: HTMLAnchorElement): boolean => !!link.getAttribute("href")?.startsWith("#");

const submits = (target: EventTarget): boolean =>
  (target instanceof HTMLButtonElement || target instanceof HTMLInputElement) &&
  ["submit", "image"].includes(target.type) &&
  !!target.form;

/** Reports what the page tries and the sandbox's tokens do not allow. */
export const watchSandbox = (send: Send, tokens: string[]): void => {
  const lacks = (token: string): boolean => !tokens.includes(token);
  const blocked = (what: Blocked, detail = ""): void => send({ kind: "blocked", what, detail });

  if (lacks("allow-modals")) {
    for (const name of ["alert", "confirm", "prompt", "print"] as const) {
      spy(window, name, () => blocked("dialog", `${name}()`));
    }
  }

  if (lacks("allow-popups")) spy(window, "open", (_, [url = ""]) => blocked("popup", `window.open("${url}")`));

  const followed = (link: HTMLAnchorElement | undefined): void => {
    if (!link) return;
    const target = targetOf(link);
    if (link.hasAttribute("download")) {
      if (lacks("allow-downloads")) blocked("download", link.download || link.href);
    } else if (["_top", "_parent"].includes(target) || (target === "_blank" && lacks("allow-popups"))) {
      blocked("popup", `The link to ${link.href} with target="${target}"`);
    }
  };
  unlessPrevented("click", (_, path) => followed(linkIn(path)));
  // A click on a link that is not in the document never reaches the window.
  spy(HTMLElement.prototype, "click", (element) => element.isConnected || followed(linkIn([element])));

  // Without this token there is not even a submit event, so we watch for what would cause one.
  if (lacks("allow-forms")) {
    for (const name of ["submit", "requestSubmit"] as const)
      spy(HTMLFormElement.prototype, name, () => blocked("form"));
    unlessPrevented("click", (_, path) => path.some(submits) && blocked("form"));
    unlessPrevented("keypress", ({ key }, [field]) => {
      if (key === "Enter" && field instanceof HTMLInputElement && field.form?.length === 1) blocked("form");
    });
  }
};

/** Reports what made the page leave. */
export const watchDepartures = (send: Send, tokens: string[]): void => {
  // This is said beforehand, since a message from a page that is already leaving may be lost.
  const leaving = (by: Departure, url = "", event?: Event): void => {
    send({ kind: "leaving", by, url });
    if (event) setTimeout(() => event.defaultPrevented && leaving("script"));
  };

  const clicked = (event: MouseEvent): void => {
    const link = linkIn(event.composedPath());
    if (!link || targetOf(link) !== "_self" || link.hasAttribute("download")) return;
    const url = link.getAttribute("href") ?? "";
    leaving(isFragment(link) ? "fragment" : "link", url, event);
    // In a srcdoc, "#x" leads to the parent's URL. A host that shares its origin with the view can write the
    // page in instead, and there the link only scrolls. So it does here, after the page's own listeners.
    if (!isFragment(link) || !tokens.includes("allow-same-origin")) return;
    const scroll = (seen: Event): void => {
      if (seen !== event || event.defaultPrevented || !(event.cancelBubble || seen.currentTarget === window)) return;
      event.preventDefault();
      location.hash = url;
    };
    for (const target of event.composedPath()) target.addEventListener("click", scroll, { once: true });
  };
  addEventListener("click", clicked, true);

  addEventListener("submit", (event) => leaving("form", "", event), true);
  spy(HTMLFormElement.prototype, "submit", () => leaving("form"));

  // Once the page is parsed, each of these empties it and drops every listener, ours included.
  for (const name of ["open", "write", "writeln"] as const) {
    spy(Document.prototype, name, (self) => {
      if (self !== document || document.readyState === "loading" || document.currentScript?.hasAttribute("src")) return;
      leaving("write");
      send({ kind: "replaced", reloaded: false });
    });
  }
};
