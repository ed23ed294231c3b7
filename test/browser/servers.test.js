// The server half under each Go SDK, read by the official TypeScript client.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { launch, until } from "../support/browser.js";
import { bridged, text } from "../support/hosts.js";
import { build, root, run, start } from "../support/project.js";

const browser = await launch();
after(() => browser.close());
run("go", ["generate", "./..."], { cwd: root("test/servers") });

const EXTENSION = "io.modelcontextprotocol/ui";
const MIME_TYPE = "text/html;profile=mcp-app";

const connect = async (t, transport, { showsViews = true, ...options } = {}) => {
  const capabilities = showsViews ? { extensions: { [EXTENSION]: { mimeTypes: [MIME_TYPE] } } } : {};
  const client = new Client({ name: "test", version: "1" }, { capabilities, ...options });
  t.after(() => client.close());
  await client.connect(transport);
  return client;
};

/** Does as a host does: calls a tool, and mounts its view under the official AppBridge. */
const show = async (t, client, name, args) => {
  const tool = (await client.listTools()).tools.find((tool) => tool.name === name);
  const { contents } = await client.readResource({ uri: tool._meta.ui.resourceUri });
  const push = await client.callTool({ name, arguments: args });
  return bridged(t, browser, contents[0].text, { push, callServer: (params) => client.callTool(params) });
};

const BOTH = ["_meta", "structuredContent"];

/** What a host strips from the result that it pushes, and the calls by which the page then gets its drawing. */
const WAYS = [
  { stripped: [], first: [] },
  { stripped: [], count: 1000, first: ["draw"] },
  { stripped: ["_meta"], first: ["draw"] },
  { stripped: BOTH, first: ["draw", "list_notes"] },
  {
    stripped: BOTH,
    strippedFromAnswers: BOTH,
    first: ["draw", "list_notes"],
    shows: /3 notes\.\s+.*could not be drawn/,
  },
];

// biome-ignore lint/performance/useDomNodeTextContent: the page's script must not count
const showsText = (source) => RegExp(source).test(document.body.innerText);

const SERVERS = ["gosdk", "mcpgo"].flatMap((sdk) => ["go.mod", "oldest.mod"].map((modfile) => ({ sdk, modfile })));

for (const { sdk, modfile } of SERVERS) {
  const go = (verb, ...args) =>
    run("go", [verb, "-modfile", modfile, ...args, `./${sdk}`], { cwd: root("test/servers") });
  const command = root(`.cache/bin/${sdk}-${modfile}`);
  go("build", "-o", command);
  const support = async (client) => (await client.callTool({ name: "support" })).structuredContent.support;

  describe(`${sdk} with ${modfile}`, () => {
    const flags = modfile === "go.mod" ? ["-race"] : [];
    test("passes its Go tests", () => assert.match(go("test", ...flags), /^ok/));

    test("declares the extension, the resource and the tools", async (t) => {
      const client = await connect(t, new StdioClientTransport({ command }));
      assert.deepEqual(client.getServerCapabilities().extensions, { own: {}, [EXTENSION]: {} });
      const [listed, ...others] = (await client.listResources()).resources;
      const { uri } = listed;
      const meta = { ui: { csp: { connectDomains: ["https://example.com"] } } };
      assert.deepEqual([listed.mimeType, listed._meta, others], [MIME_TYPE, meta, []]);
      for (const asked of [uri, "ui://test/view.0123456789ab.html", "ui://test/view.html"]) {
        const [read] = (await client.readResource({ uri: asked })).contents;
        assert.deepEqual(
          [read.uri, read.mimeType, read._meta, read.text.includes(".SynapseUI=")],
          [asked, MIME_TYPE, meta, true],
        );
      }
      await assert.rejects(client.readResource({ uri: "ui://test/view.typo.html" }));
      assert.deepEqual(Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool._meta])), {
        greet: { own: 1, ui: { resourceUri: uri }, "ui/resourceUri": uri },
        support: { ui: { resourceUri: uri, visibility: ["app"] }, "ui/resourceUri": uri },
      });
    });

    test("gives a client without views both structured content and text", async (t) => {
      const client = await connect(t, new StdioClientTransport({ command }), { showsViews: false });
      const { content, structuredContent } = await client.callTool({ name: "greet" });
      assert.deepEqual(
        [content, structuredContent],
        [[text("A summary."), text('{"greeting":"hello"}')], { greeting: "hello" }],
      );
      assert.deepEqual((await client.callTool({ name: "support" })).content, [text('{"support":"no"}')]);
    });

    test("when stateless, knows of support only if each request says", async (t) => {
      const { url } = await start(t, command, ["http"]);
      const over = (options) => connect(t, new StreamableHTTPClientTransport(new URL(url)), options);
      assert.equal(await support(await over()), "unknown");
      const modern = await over({ versionNegotiation: { mode: { pin: "2026-07-28" } } });
      assert.deepEqual([await support(modern), modern.getServerCapabilities().extensions[EXTENSION]], ["yes", {}]);
    });

    test("has its view render and call a tool through the official AppBridge", async (t) => {
      const { host, view } = await show(t, await connect(t, new StdioClientTransport({ command })), "greet");
      await until(view, () => document.body.textContent === "hello yes");
      assert.deepEqual(host.noise, []);
    });

    for (const transport of modfile === "go.mod" ? ["stdio", "stateless HTTP"] : []) {
      test(`has a drawing reach the page in each way, over ${transport}`, async (t) => {
        const url = transport !== "stdio" && new URL((await start(t, command, ["-views", "http"])).url);
        const client = await connect(
          t,
          url ? new StreamableHTTPClientTransport(url) : new StdioClientTransport({ command, args: ["-views"] }),
        );
        const tool = (await client.listTools()).tools.find(({ name }) => name === "list_notes");
        const [{ text: html }] = (await client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
        for (const { count = 3, stripped, strippedFromAnswers = [], first, shows = /Note 1\s+open/ } of WAYS) {
          const call = async (params, keys) => {
            const result = await client.callTool(params);
            return Object.fromEntries(Object.entries(result).filter(([key]) => !keys.includes(key)));
          };
          const calls = [];
          const callServer = (params) => {
            calls.push(params.name.replace(/_view_.*/, ""));
            return call(params, strippedFromAnswers);
          };
          const push = await call({ name: tool.name, arguments: { count } }, stripped);
          assert.deepEqual(push.content, [text(`${count} notes.`)]);
          const { view } = await bridged(t, browser, html, { input: { count }, push, callServer });
          await until(view, showsText, shows.source);
          // Since this host's sandbox has no storage, the page may go on to read again.
          assert.deepEqual(calls.slice(0, first.length), first);
          assert.ok(first.length > 0 || !calls.includes("draw"));
        }
      });
    }
  });
}

test("the forecast example renders over HTTP, and shows an error", async (t) => {
  const { url } = await start(t, build("examples/forecast"), ["-http", "127.0.0.1:0"]);
  const client = await connect(t, new StreamableHTTPClientTransport(new URL(url)));
  const { host, view } = await show(t, client, "get_forecast", { city: "oslo" });
  await until(view, () => city.textContent === "Oslo" && hours.children.length === 6);
  assert.deepEqual(host.noise, []);
  const failed = await show(t, client, "get_forecast", { city: "<b>Atlantis" });
  await until(failed.view, () => message.textContent.includes('no sample data for "<b>Atlantis"'));
});
