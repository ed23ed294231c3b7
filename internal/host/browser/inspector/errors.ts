import { frameText } from "../common/frame-text.js";
import type { Position, Report } from "../common/inspector-api.js";
import { spy } from "./spy.js";

type Send = (report: Report) => void;

const describe = (thrown: unknown): string => {
  if (thrown instanceof Event) return `an event of type ${thrown.type}`;
  return thrown instanceof Error || typeof thrown !== "object" ? String(thrown) : frameText(thrown);
};

const position = (file: string, line: number, column: number): Position | undefined =>
  line ? { file: file.startsWith("about:") ? "" : file, line, column } : undefined;

const topOfStack = (thrown: unknown): Position | undefined => {
  const [, file = "", line, column] = /([a-z]+:[^\s()]+):(\d+):(\d+)\)?$/m.exec(Object(thrown).stack ?? "") ?? [];
  return position(file, Number(line), Number(column));
};

/** Reports what the page throws and does not catch. */
export const watchErrors = (send: Send): void => {
  addEventListener("error", (event) => {
    if (!(event instanceof ErrorEvent)) return;
    const { error, message, filename, lineno, colno } = event;
    // The browser only says that it has put off some notifications until the next frame.
    if (!error && message.startsWith("ResizeObserver loop")) return;
    send({ kind: "thrown", text: error ? describe(error) : message, at: position(filename, lineno, colno) });
  });
  addEventListener("unhandledrejection", ({ reason }) =>
    send({ kind: "thrown", text: `Unhandled rejection: ${describe(reason)}`, at: topOfStack(reason) }),
  );
};

const MAX_LOGGED = 3;

/** Returns a set that gets the first errors that the page logs. They are no fault, but may explain one. */
export const watchLog = (): Set<string> => {
  const logged = new Set<string>();
  spy(console, "error", (_, args) => {
    try {
      if (logged.size < MAX_LOGGED) logged.add(args.map(describe).join(" "));
    } catch {
      // A getter of the logged value threw, which must not become the page's error.
    }
  });
  return logged;
};

/** The browser does not say which import of an inline module failed. A relative one surely has. */
const importsOf = ({ textContent }: Element): string[] => {
  const imports = (textContent ?? "").matchAll(/\b(?:from|import)\s*["']((?:\.*\/|https?:)[^"']+)["']/g);
  const urls = [...imports].map(([, url = ""]) => url);
  const relative = urls.filter((url) => !url.includes("//"));
  return relative.length ? relative : urls;
};

const urlsOf = (element: Element): string[] => {
  const url = Object(element).currentSrc || (element.getAttribute("src") ?? element.getAttribute("href"));
  if (url) return [url];
  return element instanceof HTMLScriptElement ? importsOf(element) : [];
};

/** Reports what does not load, and what a policy blocks. */
export const watchLoads = (send: Send): void => {
  const sandbox = new URL("/", document.baseURI).href;

  const failed = ({ target }: Event): void => {
    if (!(target instanceof Element)) return;
    for (const url of urlsOf(target)) {
      send({ kind: "unloaded", tag: target.localName, url: URL.parse(url, document.baseURI)?.href ?? url });
    }
  };
  addEventListener("error", failed, true);

  // The sandbox serves no files, so each request to it fails. This sees those that no element tells of,
  // such as a stylesheet's images.
  new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) {
      if (name.startsWith(sandbox)) send({ kind: "unloaded", tag: "", url: name });
    }
  }).observe({ type: "resource" });

  const violated = ({ effectiveDirective, blockedURI, originalPolicy }: SecurityPolicyViolationEvent): void => {
    const metas = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="content-security-policy" i]');
    const ownPolicy = [...metas].some(({ content }) => content.trim() === originalPolicy.trim());
    send({ kind: "violation", directive: effectiveDirective, url: blockedURI, ownPolicy });
  };
  addEventListener("securitypolicyviolation", violated, true);
};
