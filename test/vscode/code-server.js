// VS Code's own host, run offline by code-server and driven in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { launchChromium } from "../support/chromium.js";
import { root, scratch } from "../support/project.js";

const PATIENCE = 120_000;

const SETTINGS = {
  "chat.disableAIFeatures": false,
  "chat.mcp.apps.enabled": true,
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "visible",
  "editor.autoClosingBrackets": "never",
  "extensions.autoCheckUpdates": false,
  "remote.autoForwardPorts": false,
  "telemetry.telemetryLevel": "off",
  "workbench.enableExperiments": false,
};

/** Starts code-server on a free port, with the stand-in for the model. `servers` has a command for each MCP server. */
const startServer = async (servers) => {
  const [data, extensions, prefix] = [scratch(), scratch(), process.env.CODE_SERVER];
  const save = (name, value) => writeFileSync(`${data}/User/${name}`, JSON.stringify(value));
  const entries = Object.entries(servers).map(([name, [command, ...args]]) => [name, { type: "stdio", command, args }]);
  mkdirSync(`${data}/User`);
  save("settings.json", SETTINGS);
  save("mcp.json", { servers: Object.fromEntries(entries) });
  cpSync(root("test/vscode/extension"), `${extensions}/stand-in-model`, { recursive: true });

  const flags = [
    ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--config", `${data}/config.yaml`],
    ...["--user-data-dir", data, "--extensions-dir", extensions],
    ...["telemetry", "update-check", "workspace-trust", "proxy"].map((feature) => `--disable-${feature}`),
  ];
  // In a group of its own, so that its extension host and the MCP servers end with it.
  const child = spawn(`${prefix}/bin/node`, [`${prefix}/share/code-server/out/node/entry.js`, ...flags], {
    env: { ...process.env, HOME: data, EXTENSIONS_GALLERY: "{}" },
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  let printed = "";
  const url = await new Promise((resolve, reject) => {
    child.on("exit", () => reject(Error(`code-server ended: ${printed}`)));
    child.stdout.on("data", (text) => {
      printed += text;
      const found = printed.match(/listening on (http:\S+)\s/);
      if (found) resolve(found[1]);
    });
  });
  const stop = () => {
    process.kill(-child.pid, "SIGKILL");
    return once(child, "exit");
  };
  return { url, stop };
};

export const openVSCode = async (servers) => {
  const server = await startServer(servers);
  const browser = await launchChromium();
  const page = await browser.open("about:blank", { viewport: { width: 1280, height: 960 } });
  page.setDefaultTimeout(PATIENCE);
  await page.route(
    (url) => url.origin !== new URL(server.url).origin,
    (route) => route.abort(),
  );
  const close = () => browser.close().finally(server.stop);

  const command = async (title) => {
    await page.locator(".part.statusbar").click({ position: { x: 600, y: 5 } });
    await page.keyboard.press("F1");
    await page.keyboard.insertText(title);
    await page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  };

  return {
    page,
    close,
    start: async () => {
      await page.goto(server.url);
      await page.getByText("Stand-in ready").waitFor();
    },

    /** Calls a tool in a new chat, and returns the frame of its view. */
    async show(tool, args = {}) {
      const shown = page.locator(".mcp-app-webview");
      if (await shown.count())
        await page.locator(".auxiliarybar .composite.title").getByLabel("New Chat (").last().click();
      await shown.waitFor({ state: "detached" });
      await page.locator(".interactive-input-part .monaco-editor").click();
      await page.keyboard.press("Control+A"); // a view may have left a message there
      await page.keyboard.insertText(`${tool} ${JSON.stringify(args)}`);
      await page.keyboard.press("Enter");
      return page.frameLocator("iframe.webview").frameLocator("#active-frame");
    },

    async chooseTheme(name) {
      await command("Preferences: Color Theme");
      await page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first().click();
    },
  };
};
