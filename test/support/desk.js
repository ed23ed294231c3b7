// Previews desk-server.js, for tests of the preview's own page.
import { readFileSync, writeFileSync } from "node:fs";
import { pageWith } from "./hosts.js";
import { preview } from "./preview.js";
import { root, scratch } from "./project.js";

/** A view written by hand. It keeps what it hears in `heard`, and has `send`, `ask` and `got`. */
export const VIEW = pageWith({
  client: "",
  start: `
    window.heard = [];
    window.send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
    window.got = (name) => heard.findLast(({ method }) => method === "ui/notifications/" + name)?.params;
    const waiting = [];
    window.ask = (method, params) => new Promise((resolve) => send({ id: waiting.push(resolve) - 1, method, params }));
    addEventListener("message", ({ data }) => {
      heard.push(data);
      const { id, method, params } = data;
      if (!method) waiting[id](data.result ?? data.error);
      else if (method === "tools/list") send({ id, result: { tools: [{ name: "shout", inputSchema: { type: "object" } }] } });
      else if (method === "tools/call") send({ id, result: { content: [{ type: "text", text: params.arguments.word.toUpperCase() }] } });
      else if (id !== undefined) send({ id, result: {} });
    });
    ask("ui/initialize", {
      appInfo: { name: "desk", version: "1" },
      appCapabilities: { tools: {}, availableDisplayModes: ["inline", "fullscreen", "pip"] },
      protocolVersion: "2026-01-26",
    }).then((answer) => {
      window.greeting = answer;
      send({ method: "ui/notifications/initialized" });
      send({ method: "ui/notifications/size-changed", params: { height: 1200 } });
    });`,
});

/** `tools` is a map of tools, or the text of a broken file. Each tool has VIEW unless it says otherwise. */
export const desk = async (t, tools, args = []) => {
  const cwd = scratch();
  const records = scratch();
  const withView = (all) =>
    Object.fromEntries(Object.entries(all).map(([name, tool]) => [name, { html: VIEW, ...tool }]));
  const setTools = (all) =>
    writeFileSync(`${records}/tools.json`, typeof all === "string" ? all : JSON.stringify(withView(all)));
  setTools(tools);
  writeFileSync(`${records}/calls.txt`, "");
  const calls = () => readFileSync(`${records}/calls.txt`, "utf8").split("\n").slice(0, -1);
  const command = [...args, "--", "node", root("test/support/desk-server.js"), records];
  const opened = await preview(t, command, { cwd });
  const { page } = opened;
  const pid = async () => Number((await page.textContent('#server[data-phase="ready"]')).split(" ")[1]);
  /** Does something that restarts the server, and waits for the new one. */
  const restarting = async (act) => {
    const before = await pid();
    await act();
    await page.locator('#server[data-phase="ready"]', { hasNotText: `desk ${before}` }).waitFor();
  };
  return { ...opened, cwd, setTools, calls, pid, restarting };
};
