// Drives Firefox or WebKit through the scripts in agent.js, behind the few Playwright names that the host cases use.
import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { agent, pack, relay, unpack } from "./agent.js";
import { startStock } from "./stock.js";

const AGENT = `<script>(${agent})(${pack}, ${unpack})</script>`;

export const launchRelayed = async (engine) => {
  const events = new EventEmitter();
  const pages = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/relay") {
      response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><script>(${relay})()</script>`);
    } else if (request.url === "/relay/commands") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      events.emit("connected", response);
    } else if (request.url === "/relay/reports") {
      const report = JSON.parse(await text(request));
      response.end();
      const { noise, loaded } = pages[report.page];
      if ("noise" in report) noise.push(report.noise);
      if (report.loaded) loaded.add(report.path);
      events.emit(report.loaded ? `loaded ${report.page} ${report.path}` : `answered ${report.id}`, report);
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");

  const browser = startStock(engine, `http://127.0.0.1:${server.address().port}/relay`);
  const close = async () => {
    browser.stop();
    await browser.ended;
    server.close();
  };
  const died = browser.ended.then((printed) => Promise.reject(Error(`${engine} ended: ${printed}`)));
  const next = async (event, what) => {
    const heard = once(events, event, { signal: AbortSignal.timeout(90_000) });
    const [value] = await Promise.race([died, heard.catch(() => Promise.reject(Error(`${engine} never ${what}`)))]);
    return value;
  };
  const commands = await next("connected", "started").catch(async (error) => {
    await close();
    throw error;
  });
  const command = (message) => commands.write(`data: ${JSON.stringify(message)}\n\n`);

  let calls = 0;
  const frameAt = async (page, indexes) => {
    const path = indexes.join("/");
    if (!pages[page].loaded.has(path)) await next(`loaded ${page} ${path}`, `loaded the frame at /${path}`);
    const evaluate = async (source, argument) => {
      const id = calls++;
      command({ page, path, id, source: `${source}`, argument: pack(argument) });
      const { result, error } = await next(`answered ${id}`, `finished ${source}`);
      if (!result) throw Error(`${error}\nin ${source}`);
      return unpack(result);
    };
    return {
      evaluate,
      addStyleTag: ({ content }) =>
        evaluate((css) => void document.head.insertAdjacentHTML("beforeend", `<style>${css}</style>`), content),
      innerFrame: (depth) => frameAt(page, [...indexes, ...Array(depth).fill(0)]),
    };
  };

  return {
    prepare: (html) => html.replace(/^(<!doctype html>)?/i, (doctype) => doctype + AGENT),
    async open(url, { viewport = { width: 1280, height: 720 }, ...others } = {}) {
      if (Object.keys(others).length) throw Error(`only Chromium takes the options ${Object.keys(others)}`);
      const noise = [];
      const page = pages.push({ noise, loaded: new Set() }) - 1;
      command({ page, url, viewport });
      return { ...(await frameAt(page, [])), noise, close: () => void command({ page, close: true }) };
    },
    close,
  };
};
