// Prints how long a saved source of the tracker example takes to show under `preview --watch`, beside a saved Go file.
import { launch } from "../test/support/browser.js";
import { build, start } from "../test/support/project.js";
import { copyTracker } from "../test/support/tracker.js";

const { cwd, read, save } = copyTracker();
const edits = [
  { file: "ui/list.ts", rounds: 11, line: (n) => `console.debug(${n});` },
  { file: "ui/shared/dom.ts", rounds: 11, line: (n) => `console.debug(${n});` },
  { file: "main.go", rounds: 3, line: (n) => `func init() { print("${n}"[:0]) }` },
];

const cleanups = [];
const t = { after: (cleanup) => cleanups.push(cleanup) };
const browser = await launch();
try {
  const { url } = await start(t, build("cmd/synapsegen"), ["preview", "--watch"], { cwd });
  const page = await browser.open(t, url, { viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(120_000);
  // Each mount reports when it has the result's rows. Polling would add to the time.
  let mounted;
  await page.exposeFunction("mounted", (at) => mounted(at));
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("#issues li")) return;
      observer.disconnect();
      window.mounted(Date.now());
    }).observe(document, { childList: true, subtree: true });
  });
  const time = async (action) => {
    const started = Date.now();
    const [at] = await Promise.all([new Promise((resolve) => (mounted = resolve)), action()]);
    return at - started;
  };
  await page.check("input[name=tool][value=list_issues]");
  await time(() => page.click("#run"));

  for (const { file, rounds, line } of edits) {
    const [text, times] = [read(file), []];
    for (let round = 0; round < rounds; round++) {
      await page.waitForTimeout(300);
      times.push(await time(() => save(file, `${text}\n${line(Date.now())}\n`)));
    }
    times.sort((a, b) => a - b);
    console.log(`${file}: median ${times[rounds >> 1]} ms, slowest ${times.at(-1)} ms, of ${rounds} saves`);
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
  await browser.close();
}
