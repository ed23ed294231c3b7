// The page's own HTTP requests, and those of them that CORS refuses.

import type { Report } from "../common/inspector-api.js";
import { spy } from "./spy.js";

/** The diagnosis waits this long for a request, and for only the first few, since a page may poll. */
const PATIENCE_MS = 3000;
const MAX_AWAITED = 10;

/** Returns a function that tells whether an answer is worth waiting for. */
export const watchRequests = (send: (report: Report) => void): (() => boolean) => {
  const nativeFetch = fetch;
  const running = new Set<{ since: number }>();
  const probed = new Set<string>();
  let begun = 0;

  const begin = (): (() => void) => {
    const request = { since: performance.now() };
    if (++begun <= MAX_AWAITED) running.add(request);
    return () => running.delete(request);
  };

  // A page is not told why a request failed. If the server answers one that needs no CORS, CORS was why.
  const explain = async (address: string): Promise<void> => {
    const url = URL.parse(address, document.baseURI);
    if (!url?.protocol.startsWith("http") || url.origin === new URL(document.baseURI).origin) return;
    if (probed.has(url.origin)) return;
    probed.add(url.origin);
    await nativeFetch(url, { method: "HEAD", mode: "no-cors", credentials: "omit", cache: "no-store" }).then(
      () => send({ kind: "cors", url: url.href, origin }),
      () => {},
    );
  };

  window.fetch = new Proxy(nativeFetch, {
    apply: (target, self, args) => {
      const end = begin();
      const answer: Promise<Response> = Reflect.apply(target, self, args);
      answer.then(end, (error) => {
        const failedInTransit =
          error instanceof TypeError && /^(Failed to fetch|NetworkError|Load failed)/.test(error.message);
        return failedInTransit ? explain(args[0] instanceof Request ? args[0].url : `${args[0]}`).then(end) : end();
      });
      // The handler above must not hide a rejection that the page leaves unhandled.
      return answer.then();
    },
  });

  const addresses = new WeakMap<XMLHttpRequest, string>();
  spy(XMLHttpRequest.prototype, "open", (request, [, url]) => addresses.set(request, `${url}`));
  spy(XMLHttpRequest.prototype, "send", (request) => {
    const end = begin();
    const address = addresses.get(request) ?? "";
    request.addEventListener("error", () => explain(address).then(end), { once: true });
    for (const type of ["load", "abort", "timeout"]) request.addEventListener(type, end, { once: true });
  });

  return () => [...running].some(({ since }) => performance.now() - since < PATIENCE_MS);
};
