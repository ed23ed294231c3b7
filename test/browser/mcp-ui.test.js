// The examples in @mcp-ui/client, a host that we did not write.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { bundle, launch, until } from "../support/browser.js";
import { PROXY } from "../support/hosts.js";
import { assertFits, JOURNEYS } from "../support/journeys.js";
import { build } from "../support/project.js";

const browser = await launch();
after(() => browser.close());

const HOST = bundle(`import { AppRenderer } from "@mcp-ui/client";
  import { createElement } from "react";
  import { createRoot } from "react-dom/client";
  const root = createRoot(document.getElementById("root"));
  window.render = (given, theme) =>
    root.render(createElement(AppRenderer, {
      ...(window.props ??= { ...given, sandbox: { url: new URL(given.proxy) }, onCallTool: (params) => callServer(params) }),
      hostContext: { theme },
      onError: console.error,
    }));`);

for (const { folder, tool, args, use } of JOURNEYS) {
  test(`${tool} shows its result, reaches the server and follows the theme`, async (t) => {
    const client = new Client({ name: "test", version: "1" });
    t.after(() => client.close());
    await client.connect(new StdioClientTransport({ command: build(folder) }));
    const { _meta } = (await client.listTools()).tools.find(({ name }) => name === tool);
    const props = {
      toolName: tool,
      toolInput: args,
      toolResult: await client.callTool({ name: tool, arguments: args }),
      html: (await client.readResource({ uri: _meta.ui.resourceUri })).contents[0].text,
      proxy: browser.viewURL(PROXY.replace("document.body.append", 'inner.style = "width:98%;height:96vh"; $&')),
    };
    const host = await browser.open(t, browser.hostURL(`<!doctype html><div id="root"></div><script>${HOST}</script>`));
    await host.exposeFunction("callServer", (params) => client.callTool(params));
    const render = (theme) => host.evaluate(([props, theme]) => window.render(props, theme), [props, theme]);
    await render("light");

    const view = await host.innerFrame(2);
    await use(view);
    await assertFits(view);
    await render("dark");
    await until(view, () => document.documentElement.dataset.theme === "dark");
    // The first is about its frame's sandbox. The second is its own, from a context that it sends before it connects.
    const expected = /can escape its sandboxing|^uncaught: Not connected$/;
    assert.deepEqual(
      host.noise.filter((line) => !expected.test(line)),
      [],
    );
  });
}
