// Drives Chromium through Playwright.
import { chromium } from "playwright-core";
import { root, run } from "./project.js";

export const launchChromium = async () => {
  const browser = await chromium.launch({
    executablePath: run(root("scripts/chromium"), []).trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  // A context needs a window, which costs more than most tests do. So pages without options are tabs of one
  // window, which a blank tab keeps open.
  let shared;
  const sharedContext = async () => {
    const context = await browser.newContext();
    await context.newPage();
    return context;
  };
  const newTab = async () => {
    shared ??= sharedContext();
    return (await shared).newPage();
  };
  return {
    prepare: (html) => html,
    async open(url, options) {
      const page = await (options ? browser.newPage(options) : newTab());
      page.setDefaultTimeout(20_000);
      page.noise = [];
      page.on("console", (message) => ["warning", "error"].includes(message.type()) && page.noise.push(message.text()));
      page.on("pageerror", (error) => page.noise.push(`uncaught: ${error.message}`));
      page.innerFrame = async (depth) => {
        let frame = page.mainFrame();
        for (let level = 0; level < depth; level++) {
          frame = await (await frame.waitForSelector("iframe", { state: "attached" })).contentFrame();
          await frame.waitForURL((url) => url.href !== "about:blank");
        }
        return frame;
      };
      await page.goto(url);
      return page;
    },
    close: () => browser.close(),
  };
};
