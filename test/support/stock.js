// Starts the system's own Firefox or WebKit at a URL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { root, run, scratch } from "./project.js";

const commands = {
  firefox(program, url, home) {
    const preferences = {
      "dom.disable_open_during_load": false,
      "dom.popup_maximum": -1,
      "browser.aboutwelcome.enabled": false,
      "browser.preonboarding.enabled": false,
      "termsofuse.bypassNotification": true,
      "datareporting.policy.dataSubmissionEnabled": false,
      // Firefox's own background requests end at the test's server, which refuses them.
      "network.proxy.type": 1,
      "network.proxy.http": url.hostname,
      "network.proxy.http_port": Number(url.port),
      "network.proxy.ssl": url.hostname,
      "network.proxy.ssl_port": Number(url.port),
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
    };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(`${home}/user.js`, lines.join("\n"));
    return [program, "--headless", "--no-remote", "--profile", home, url.href];
  },
  webkit: (program, url) => [
    "xvfb-run",
    "--auto-servernum",
    program,
    "--javascript-can-open-windows-automatically=true",
    url.href,
  ],
};

// Ends the whole process group when the browser exits or when stdin closes, as it does however Node ends.
const SUPERVISOR = `{ "$@"; kill 0; } & read -r; kill 0`;

/** Returns `stop`, and `ended`, which resolves with all that the browser printed once its last process has gone. */
export const startStock = (engine, url) => {
  if (!Object.hasOwn(commands, engine)) throw Error(`ENGINE is "${engine}": use chromium, firefox or webkit`);
  const home = scratch();
  const command = commands[engine](run(root("scripts/browser"), [engine]).trim(), new URL(url), home);
  const child = spawn("bash", ["-c", SUPERVISOR, "supervisor", ...command], {
    detached: true,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      // Otherwise GTK starts a bus, which outlives the browser.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
      // Without a GPU, compositing only costs time.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
  });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (printed += data));
  return { ended: once(child, "close").then(() => printed), stop: () => child.stdin.end() };
};
