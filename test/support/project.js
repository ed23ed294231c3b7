import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = (path = "") => join(fileURLToPath(new URL("../..", import.meta.url)), path);

const scratchRoot = mkdtempSync(join(tmpdir(), "synapsegen-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

export const scratch = () => mkdtempSync(join(scratchRoot, "t"));

const built = new Set();

/** Builds the Go program in a folder of the checkout, once for each test file, and returns its path. */
export const build = (folder) => {
  const binary = root(`.cache/bin/${folder.replaceAll("/", "-")}`);
  if (!built.has(folder)) run("go", ["build", "-o", binary, "."], { cwd: root(folder) });
  built.add(folder);
  return binary;
};

/** Runs a program, and throws with all that it printed if it fails. */
export const run = (program, args, options) => {
  try {
    return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", ...options });
  } catch (error) {
    throw Error(`${error.message}\n${error.stdout}`);
  }
};

/** Starts a program that ends with the test. Resolves once it has printed a URL. */
export const start = (t, program, args, options) =>
  new Promise((resolve, reject) => {
    const child = spawn(program, args, options);
    let printed = "";
    t.after(() => child.kill());
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => {
        printed += data;
        const url = printed.match(/http:\/\/\S+(?=\s)/)?.[0];
        if (url) resolve({ child, url });
      });
    }
    child.on("exit", () => reject(Error(`${program} ended: ${printed}`)));
  });
