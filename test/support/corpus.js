// The pages in test/browser/corpus. Each is one text file: the HTML comes first, and other files follow it.
//
//   -- lib/a.js --                          starts a file
//   -- a.png base64 --                      starts a file that is written in base64
//   -- day.js from dayjs/dayjs.min.js --    copies a file from node_modules
//
// A page logs what it wants compared. If it works on after it has loaded, it puts a promise in `window.finished`.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { root } from "./project.js";

/** Returns a page's HTML, and its other files by path. */
export const parsePage = (text) => {
  const [html, ...rest] = text.split(/^-- (.+) --\n/m);
  const files = {};
  for (let i = 0; i < rest.length; i += 2) {
    const [path, how, source] = rest[i].split(" ");
    if (how === "from") files[path] = readFileSync(root(`node_modules/${source}`));
    else files[path] = Buffer.from(rest[i + 1], how);
  }
  return { html, files };
};

export const corpus = Object.fromEntries(
  readdirSync(root("test/browser/corpus")).map((file) => [
    basename(file, ".txt"),
    parsePage(readFileSync(root(`test/browser/corpus/${file}`), "utf8")),
  ]),
);
