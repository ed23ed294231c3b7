// The examples and the probe in VS Code's own host. scripts/test-hosts runs this.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { assertFits, JOURNEYS } from "../support/journeys.js";
import { build, root, scratch } from "../support/project.js";
import { openVSCode } from "./code-server.js";

const PICTURES = root(".cache/vscode-pictures");
mkdirSync(PICTURES, { recursive: true });

const BUILT_IN = root("internal/host/profile/builtin/vscode.json");
const RECORDING = `${scratch()}/vscode.json`;

const vscode = await openVSCode({
  ...Object.fromEntries(JOURNEYS.map(({ folder }) => [basename(folder), [build(folder)]])),
  probe: [build("cmd/synapsegen"), "probe", "--out", RECORDING],
});
before(vscode.start);
afterEach((t) => vscode.page.screenshot({ path: `${PICTURES}/${t.name.split(" ")[0]}.png` }));
after(vscode.close);

// Monokai is dark, and defines no colour for borders.
const THEMES = [
  { name: "Monokai", mode: "dark" },
  { name: "Light Modern", mode: "light" },
];

for (const [i, { tool, args, use }] of JOURNEYS.entries()) {
  test(`${tool} shows its result, reaches the server and follows the theme`, async () => {
    const view = await vscode.show(tool, args);
    await use(view);
    await assertFits(view);
    const { name, mode } = THEMES[i % 2];
    await vscode.chooseTheme(name);
    await view.locator(`html[data-theme=${mode}]`).waitFor();
    // Icons and titles are buttons too, and have no border.
    const borders = await view
      .locator("button:visible, select:visible")
      .evaluateAll((controls) => controls.map((control) => getComputedStyle(control).border));
    assert.match(borders.join("\n"), /^1px solid/m);
  });
}

// Links are left out, since they would be opened, and so is what needs a person or a screen to judge it.
const TRIALS = ["modelContext", "download", "sampling", "modes", "popups", "resultLimit", "teardown"];

test("probe records the built-in profile", async () => {
  const { page } = vscode;
  const mountProbe = async () => {
    const view = await vscode.show("probe");
    await view.locator("body[data-measured] #status[data-state=recorded]").waitFor();
    return view;
  };
  const view = await mountProbe();
  const press = async (id) => {
    await view.locator(`#${id}`).focus();
    await page.keyboard.press("Enter");
  };
  const finished = (trial) => view.locator(`#try-${trial}[data-state=done]`).waitFor();

  await press("try-message");
  await page.locator(".interactive-input-part .monaco-editor", { hasText: "synapsegen" }).waitFor();
  await press("answer-fills");
  await finished("message");
  for (const trial of TRIALS) {
    await press(`try-${trial}`);
    await finished(trial);
  }
  await mountProbe(); // which learns that the first was not told of its teardown

  const [recorded, builtIn] = [RECORDING, BUILT_IN].map((path) => JSON.parse(readFileSync(path, "utf8")));
  // code-server serves a view from its own origin, so the browser grants what the desktop's VS Code would not.
  delete recorded.measured.grants;
  if (process.env.UPDATE) {
    for (const { facts } of builtIn.reported) for (const fact in recorded.measured) delete facts[fact];
    Object.assign(builtIn, { version: recorded.version, date: recorded.date, measured: recorded.measured });
    writeFileSync(BUILT_IN, `${JSON.stringify(builtIn, null, 2)}\n`);
  }
  assert.deepEqual([recorded.version, recorded.measured], [builtIn.version, builtIn.measured]);
});
