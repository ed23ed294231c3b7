// Prints how long `synapsegen check` takes on the tracker example, and what each further view and host adds.
import { build, root, run } from "../test/support/project.js";

const ROUNDS = Number(process.argv[2] ?? 5);
const CALLS = ["list_issues", 'get_issue={"id":1}', "chart_issues"];
const HOSTS = ["spec", "harsh", "claude", "chatgpt", "vscode", "cursor", "copilot"];

const [synapsegen, tracker] = [build("cmd/synapsegen"), build("examples/tracker")];
// In the project's folder, check also compares each page with its sources.
const cwd = root("examples/tracker");

const median = (label, flags) => {
  const times = Array.from({ length: ROUNDS }, () => {
    const started = performance.now();
    run(synapsegen, ["check", ...flags, ...CALLS.map((call) => `--call=${call}`), "--", tracker], { cwd });
    return (performance.now() - started) / 1000;
  }).sort((a, b) => a - b);
  console.log(`${label}: median ${times[ROUNDS >> 1].toFixed(2)} s, slowest ${times.at(-1).toFixed(2)} s`);
  return times[ROUNDS >> 1];
};

median("--static", ["--static"]);
const one = median("one host", []);
const all = median(
  "every host",
  HOSTS.map((host) => `--host=${host}`),
);
const further = CALLS.length * (HOSTS.length - 1);
console.log(`each further view and host, in both themes: ${((all - one) / further).toFixed(2)} s`);
