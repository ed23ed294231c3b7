// Installs the npm packages, unless node_modules already holds what the lock file names.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

const { "": project, ...locked } = read("package-lock.json").packages;
// npm writes this record when an install has finished. It leaves out other platforms' optional packages.
const installed = read("node_modules/.package-lock.json").packages ?? {};

const current =
  isDeepStrictEqual(project.devDependencies, read("package.json").devDependencies) &&
  Object.entries(locked).every(([path, { optional }]) => optional || path in installed) &&
  Object.entries(installed).every(([path, { integrity }]) => existsSync(path) && integrity === locked[path]?.integrity);

if (!current) process.exit(spawnSync("npm", ["ci", "--no-audit", "--no-fund"], { stdio: "inherit" }).status ?? 1);
