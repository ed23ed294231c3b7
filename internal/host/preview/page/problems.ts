import type { Finding, ServerState } from "../../browser/common/api.js";
import { byId, element } from "./dom.js";
import { excerpt } from "./excerpt.js";

const findings = { build: [] as Finding[], server: [] as Finding[], view: [] as Finding[] };

let standingIn = false;

/** While the data view stands in, its own note says that there is no view, and what to do. */
export const setStandingIn = (is: boolean): void => {
  standingIn = is;
};

/** The server is down, which the page says at its top, and which is why calls fail. */
let down = false;

const isSaidAlready = ({ id, tool }: Finding): boolean =>
  (standingIn && id === "no-view" && !tool) || (down && id === "tool-error");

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

/** Replaces the findings about the build, the list of tools or the view. Errors come first. */
export const showFindings = (about: keyof typeof findings, all: Finding[]): void => {
  findings[about] = all;
  // The build and the mount can both find the same stale page.
  const distinct = new Map(Object.values(findings).flatMap((list) => list.map((it) => [it.text, it] as const)));
  const shown = [...distinct.values()].filter((finding) => !isSaidAlready(finding)).map(markAllowed);
  shown.sort((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  byId("problems").replaceChildren(...shown.map(itemFor));
};

/** A view that has gone waits for nothing. */
export const dropPending = (): void =>
  showFindings(
    "view",
    findings.view.filter(({ id }) => id !== "tool-pending"),
  );

const showOutages = (outages: { title: string; text: string }[]): void => {
  byId("outage").hidden = !outages.length;
  byId("outage").replaceChildren(
    ...outages.flatMap(({ title, text }) => [element("b", "", title), element("pre", "", excerpt(text))]),
  );
};

/** Shows how the server is. `wasReady` says whether it has answered since its latest start. */
export const showServer = (
  { phase, server, error, buildError, buildFindings }: ServerState,
  wasReady: boolean,
): void => {
  down = phase === "down";
  showFindings("build", buildFindings);
  const name = server ? `${server.name} ${server.version}` : "";
  byId("server").textContent = phase === "starting" ? "Starting the server…" : name;
  byId("server").setAttribute("data-phase", phase);
  const lost = { title: wasReady ? "The connection to the server is lost" : "The server did not start", text: error };
  showOutages([...(buildError ? [{ title: "Build error", text: buildError }] : []), ...(down ? [lost] : [])]);
};

export const showStopped = (): void => {
  byId("server").setAttribute("data-phase", "down");
  showOutages([
    { title: "synapsegen preview is no longer running", text: "Start it again, and open the address that it prints." },
  ]);
};
