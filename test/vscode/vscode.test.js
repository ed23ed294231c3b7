// The examples and the probe in VS Code's own host. scripts/test-hosts runs this.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { assertFits, EXAMPLES, JOURNEYS } from "../support/journeys.js";
import { build, root } from "../support/project.js";
import { openVSCode } from "./code-server.js";

const PICTURES = root(".cache/vscode-pictures");
mkdirSync(PICTURES, { recursive: true });

const vscode = await openVSCode(Object.fromEntries(EXAMPLES.map((name) => [name, [build(`examples/${name}`)]])));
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
    const border = await view
      .locator("button:visible")
      .first()
      .evaluate((button) => getComputedStyle(button).border);
    assert.match(border, /^1px solid/);
  });
}
