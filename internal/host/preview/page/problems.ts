import type { Finding, ServerState } from "../../browser/common/api.js";
import { byId, element } from "./dom.js";
import { excerpt } from "./excerpt.js";

const findings = { build: [] as Finding[], server: [] as Finding[], view: [] as Finding[] };

let standingIn = false;

/** While the data view stands in, its own note says that there is no view, and what to do. */
export const setStandingIn = (is: boolean): void => {
  standingIn = is;
};

/** The server is down or silent, which the page says at its top, and which is why calls fail or wait. */
let down = false;
let silent = false;

const isSaidAlready = ({ id, tool }: Finding): boolean =>
  (standingIn && id === "no-view" && !tool) || (down && id === "tool-error") || (silent && id === "tool-pending");

let allowed: string[] = [];

/** Takes the findings that the user expects, as ID or ID:TOOL. */
export const setAllowed = (entries: string[]): void => {
  allowed = entries;
};

const markAllowed = (finding: Finding): Finding =>
  allowed.includes(finding.id) || allowed.includes(`${finding.id}:${finding.tool}`)
    ? { ...finding, severity: "allowed", title: `${finding.title} (allowed)` }
    : finding;

const itemFor = ({ id, cause, severity, title, text, remedy }: Finding): HTMLElement => {
  const item = element(
    "li",
    "",
    element("b", "", title),
    element("code", "", id),
    element("p", "", excerpt(text)),
    element("p", "remedy", excerpt(remedy)),
  );
  Object.assign(item.dataset, { id, cause, severity });
  return item;
};

/** Replaces the findings about the build, the list of tools or the view. Those of the build come first, and then errors. */
export const showFindings = (about: keyof typeof findings, all: Finding[]): void => {
  findings[about] = all;
  // The build and the mount can both find the same stale page.
  const distinct = new Map(Object.values(findings).flatMap((list) => list.map((it) => [it.text, it] as const)));
  const shown = [...distinct.values()].filter((finding) => !isSaidAlready(finding)).map(markAllowed);
  const rank = ({ text, severity }: Finding): number =>
    findings.build.some((it) => it.text === text) ? 0 : severity === "error" ? 1 : 2;
  shown.sort((a, b) => rank(a) - rank(b));
  byId("problems").replaceChildren(...shown.map(itemFor));
};

/** A view that has gone waits for nothing. */
export const dropPending = (): void =>
  showFindings(
    "view",
    findings.view.filter(({ id }) => id !== "tool-pending"),
  );

const outage = (title: string, text: string): HTMLElement =>
  element("div", "", element("b", "", title), element("pre", "", excerpt(text)));

/** The first line says what happened. The rest is the server's log, whose end says why. */
const serverOutage = (title: string, error: string): HTMLElement => {
  const [reason = "", ...log] = error.split("\n");
  const item = outage(title, reason);
  item.append(element("pre", "log", log.join("\n")));
  return item;
};

const showOutages = (...outages: (HTMLElement | false)[]): void => {
  byId("outage").replaceChildren(...outages.filter((item) => item !== false));
  byId("outage").hidden = !outages.some(Boolean);
};

/** Shows how the server is. `wasReady` says whether it has answered since its latest start. */
export const showServer = (state: ServerState, wasReady: boolean): void => {
  const { phase, server, error, buildError, buildFindings } = state;
  down = phase === "down";
  silent = state.silent && !down;
  showFindings("build", buildFindings);
  if (buildFindings.length) byId("problems").scrollTop = 0;
  const name = server ? `${server.name} ${server.version}` : "";
  byId("server").textContent = phase === "starting" ? "Starting the server…" : name;
  byId("server").setAttribute("data-phase", silent ? "silent" : phase);
  showOutages(
    !!buildError && outage("Build error", buildError),
    down && serverOutage(wasReady ? "The connection to the server is lost" : "The server did not start", error),
    silent && outage("The server has stopped answering", "It does not even answer a ping. Wait for it, or restart it."),
  );
};

export const showStopped = (): void => {
  byId("server").setAttribute("data-phase", "down");
  showOutages(
    outage("synapsegen preview is no longer running", "Start it again, and open the address that it prints."),
  );
};
