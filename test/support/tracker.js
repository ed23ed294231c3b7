// A copy of the tracker example, for editing under `preview --watch`.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch } from "./project.js";

export const copyTracker = () => {
  const cwd = scratch();
  cpSync(root("examples/tracker"), cwd, { recursive: true });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const save = (path, text) => writeFileSync(join(cwd, path), text);
  return { cwd, read, save };
};
