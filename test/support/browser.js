// A browser with two origins: one for a host page, and one that serves views under the spec's default CSP.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { buildSync } from "esbuild";
import { launchChromium } from "./chromium.js";
import { root } from "./project.js";
import { launchRelayed } from "./relayed.js";

/** chromium, firefox or webkit. Pages of the last two have only what relayed.js gives them. */
export const ENGINE = process.env.ENGINE || "chromium";

export const DEFAULT_CSP =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; media-src 'self' data:; connect-src 'none'";

export const bundle = (contents, options = {}) =>
  buildSync({ stdin: { contents, resolveDir: root() }, bundle: true, write: false, minify: true, ...options })
    .outputFiles[0].text;

export const script = (name, dir = root("out/mcpapps")) => readFileSync(`${dir}/${name}.iife.js`, "utf8");

/** Both clients under their global names, in the two forms that users load them. */
export const CLIENTS = {
  script: script("synapse-ui") + script("synapse"),
  typescript: bundle(`import { connect, connectUI, dataOf, ToolCallError } from "./out/ts/index.js";
    Object.assign(window, { SynapseUI: { connectUI, dataOf, ToolCallError }, Synapse: { connect } });`),
};

/** A view built on the official SDK. `setup` runs before it connects, with `app` in scope. */
export const officialView = (setup, entry = "") =>
  bundle(`import { App } from "@modelcontextprotocol/ext-apps${entry}";
    const app = (window.app = new App({ name: "official", version: "1" }, { tools: {} }));
    ${setup};
    window.connected = app.connect();`);

export const launch = async () => {
  const browser = await (ENGINE === "chromium" ? launchChromium() : launchRelayed(ENGINE));
  const pages = [];
  const server = createServer((request, response) => {
    const { html, csp } = pages[request.url.slice(1)] ?? {};
    response.writeHead(html ? 200 : 204, {
      "content-type": "text/html; charset=utf-8",
      ...(csp && { "content-security-policy": csp }),
    });
    response.end(html);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const serve = (hostname, html, csp) =>
    `http://${hostname}:${server.address().port}/${pages.push({ html: browser.prepare(html), csp }) - 1}`;

  return {
    hostURL: (html) => serve("127.0.0.1", html),
    viewURL: (html) => serve("localhost", html, DEFAULT_CSP),
    /** Makes HTML that is not served from here, such as a srcdoc, reachable by `evaluate`. */
    prepare: browser.prepare,
    /**
     * Opens a page that closes with the test. `page.noise` collects warnings and errors from every frame.
     * Pages share their storage, unless they are given `options`.
     */
    async open(t, url, options) {
      const page = await browser.open(url, options);
      t?.after(() => page.close());
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
};

/** Waits for a condition in a page or a frame. It polls from here, since a hidden frame runs no animation frames. */
export const until = async (frame, condition, argument) => {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await new Promise((r) => setTimeout(r, 15))) {
    const value = await frame.evaluate(condition, argument);
    if (value) return value;
  }
  throw Error(`never true: ${condition}`);
};

/** Returns the innermost frame, once the view's page has loaded in it. */
export const viewOf = (page, depth = 1) => page.innerFrame(depth);

/** The view shares the host's DevTools session, unless the browser gives it a process of its own. */
export const devtoolsOf = (host, view) =>
  host
    .context()
    .newCDPSession(view)
    .catch(() => host.context().newCDPSession(host));
