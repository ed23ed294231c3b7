// From what the inspector reports to its causes. One fault often makes several reports, and gets one finding.

import type { Profile } from "../common/api.js";
import { type Feature, supports } from "../common/features.js";
import type { Report } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import type { Detected } from "./findings.js";

type ReportOf<K extends Report["kind"]> = Extract<Report, { kind: K }>;

/** A page that throws on every tick would otherwise have no end of findings. */
const MAX_REPORTS_PER_SORT = 30;

/** Reports of one kind differ in severity, and missing images must not crowd out a missing script. */
const sortOf = (report: Report): string => {
  const { kind, tag, directive, what } = Object(report);
  return `${kind} ${tag ?? directive ?? what}`;
};

const CSP_KEYS: [directive: RegExp, key: string, feature?: Feature][] = [
  [/^connect-/, wire.CSP_CONNECT],
  [/^(script|style|img|font|media)-/, wire.CSP_RESOURCE],
  [/^frame-src/, wire.CSP_FRAME, "frames"],
  [/^base-uri/, wire.CSP_BASE_URI, "base-uri"],
];

/** How Chromium refuses Web Storage, IndexedDB, the caches and the file system to a third party. */
const STORAGE_DENIED = [
  /Storage' property .*Access is denied/,
  /denied permission to access the database/,
  /SecurityError: .*('CacheStorage'|Storage directory access)/,
];

/** A violation's URL has no fragment. */
const withoutFragment = (url: string): string => url.replace(/#.*/, "");

export class PageFaults {
  readonly #reports = new Map<string, Report>();
  readonly #sandbox: string;
  readonly #profile: Profile;
  #leaving: ReportOf<"leaving"> | undefined;

  constructor(sandboxURL: string, profile: Profile) {
    this.#sandbox = sandboxURL;
    this.#profile = profile;
  }

  /** Returns whether the report is new. */
  add(report: Report): boolean {
    if (report.kind === "leaving") this.#leaving = report;
    const key = JSON.stringify(report);
    const alike = this.#all(report.kind).filter((other) => sortOf(other) === sortOf(report));
    if (this.#reports.has(key) || alike.length >= MAX_REPORTS_PER_SORT) return false;
    this.#reports.set(key, report);
    return true;
  }

  get replaced(): boolean {
    return this.#all("replaced").length > 0;
  }

  /** Some of the page's code has not run, which explains whatever the view then fails to do. */
  get broken(): boolean {
    const lostScript =
      this.#lostScript || this.#all("violation").some((v) => v.ownPolicy && /^script/.test(v.directive));
    return lostScript || this.replaced || this.#all("thrown").some(({ text }) => !this.#isBlockedFetch(text));
  }

  /** Something that the page may have meant to show has not arrived. */
  get missingResource(): boolean {
    const failed = this.#all("unloaded").length + this.#all("cors").length;
    return failed > 0 || this.#all("violation").some(({ url }) => !url.endsWith("eval"));
  }

  get triedEval(): boolean {
    return this.#all("violation").some(({ url }) => url.endsWith("eval"));
  }

  get detected(): Detected[] {
    return [
      ...this.#all("unloaded").map((report) => this.#unloaded(report)),
      ...this.#all("violation").map((report) => this.#violation(report)),
      ...this.#all("cors").map(({ url, origin }): Detected => ({ cause: "load-cors", values: { url, origin } })),
      ...this.#all("thrown").map((report) => this.#thrown(report)),
      ...this.#all("blocked").map(({ what, detail }): Detected => ({ cause: `blocked-${what}`, values: { detail } })),
      this.#navigated(),
    ].filter((found) => found !== undefined);
  }

  #all<K extends Report["kind"]>(kind: K): ReportOf<K>[] {
    return [...this.#reports.values()].filter((report): report is ReportOf<K> => report.kind === kind);
  }

  get #lostScript(): boolean {
    return this.#all("unloaded").some(({ tag }) => tag === "script");
  }

  /** Gives the path of a URL that the page wrote as a relative one. */
  #relative(url: string): string | undefined {
    const { origin } = new URL(this.#sandbox);
    if (!url.startsWith(`${origin}/`)) return undefined;
    const folder = new URL(".", this.#sandbox).href;
    return url.slice(url.startsWith(folder) && folder !== `${origin}/` ? folder.length : origin.length);
  }

  #isBlockedFetch(text: string): boolean {
    const blocked = this.#all("cors").length > 0 || this.#all("violation").some((v) => v.directive === "connect-src");
    return blocked && /Failed to fetch$/.test(text);
  }

  #unloaded({ tag, url }: ReportOf<"unloaded">): Detected | undefined {
    const path = this.#relative(url);
    const violation = this.#all("violation").find((v) => v.url === withoutFragment(url) || url.startsWith(`${v.url}:`));
    if (violation) return undefined;
    if (path) return { cause: "load-relative", values: { url: path } };
    return { cause: ["script", "link"].includes(tag) ? "load-remote" : "load-media", values: { url } };
  }

  #violation({ directive, url, ownPolicy }: ReportOf<"violation">): Detected | undefined {
    // Libraries try eval to learn whether they may use it. One that needs it throws.
    if (url === "eval" || url === "wasm-eval") return undefined;
    // The policy stops the request, and the browser shows its error page in the view's place.
    if (directive === "form-action") return { cause: "navigated-form" };
    const path = this.#relative(url);
    const [, key, feature] = CSP_KEYS.find(([pattern]) => pattern.test(directive)) ?? [];
    if (path && feature !== "base-uri") {
      return { cause: key === wire.CSP_CONNECT ? "csp-relative" : "load-relative", values: { url: path } };
    }
    if (ownPolicy) return { cause: "csp-own", values: { directive, url } };
    if (feature && !supports(this.#profile, feature)) return { cause: `lacks-${feature}` };
    const origin = /^(http|ws)s?:\/\/[^/]+/.exec(url)?.[0];
    if (!key || !origin) return { cause: "csp-forbidden", values: { directive, url } };
    const values = { directive, url, origin, key: `_meta.${wire.META}.${wire.META_CSP}.${key}` };
    return { cause: "csp-undeclared", values };
  }

  #thrown({ text, at }: ReportOf<"thrown">): Detected | undefined {
    const followsLoad =
      this.#isBlockedFetch(text) ||
      (this.#lostScript && /^(Unhandled rejection: )?ReferenceError/.test(text)) ||
      [...this.#all("unloaded"), ...this.#all("violation")].some(({ url }) => url.includes("//") && text.includes(url));
    if (followsLoad) return undefined;

    const where = at ? ` (line ${at.line} of ${at.file || "the page"})` : "";
    const values = { text, where };
    const specifier = /Failed to resolve module specifier ["'](.*?)["']/.exec(text)?.[1];
    if (specifier) return { cause: "load-bare", values: { url: specifier } };
    if (/unsafe-eval/.test(text)) return { cause: "csp-eval", values };
    if (/SecurityError.*(allow-same-origin|Indexed ?D)/.test(text)) return { cause: "blocked-storage", values };
    if (STORAGE_DENIED.some((denial) => denial.test(text))) return { cause: "blocked-third-party", values };
    if (/SynapseUI is not defined/.test(text)) return { cause: "script-no-client", values };
    return { cause: text === "Script error." ? "script-muted" : "script-threw", values };
  }

  #navigated(): Detected | undefined {
    if (!this.replaced) return undefined;
    const { by = "script", url = "" } = this.#leaving ?? {};
    const reloaded = by === "script" && this.#all("replaced").some((report) => report.reloaded);
    return { cause: `navigated-${reloaded ? "reload" : by}`, values: { url } };
  }
}
