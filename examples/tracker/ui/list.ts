import { connect, ToolCallError } from "../mcpapps/ts/index.js";
import type { GetIssueOutput, ListIssuesInput, ListIssuesOutput, View } from "../mcpapps/ts/tools.js";
import { byId, choices, element } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { offerFullscreen } from "./shared/fullscreen.js";
import { AREAS, PRIORITIES, STATUSES } from "./shared/labels.js";

// Display modes need connect(). The other two views get by with the smaller connectUI().
const view = await connect<View<"list_issues">>({
  name: "tracker-list",
  version: "1.0.0",
  applyTheme: true,
  capabilities: { availableDisplayModes: ["inline", "fullscreen"] },
});

const search = byId("search", HTMLInputElement);
const status = choices("status", { all: "All", ...STATUSES });
const priority = choices("priority", { all: "All", ...PRIORITIES });
const previous = byId("previous", HTMLButtonElement);
const next = byId("next", HTMLButtonElement);
let pageNumber = 1;
/** The filter that opened the view, as JSON. The user's choice is saved under it, so it outranks no other call's. */
let opener = "";
let hasRows = false;

function setFilter(filter: ListIssuesInput): void {
  search.value = filter.search ?? "";
  status.value = filter.status ?? "all";
  priority.value = filter.priority ?? "all";
  pageNumber = filter.page ?? 1;
}

function filterAt(page: number): ListIssuesInput {
  return { search: search.value, status: status.value, priority: priority.value, page };
}

function load(page: number): void {
  const answer = view.callTool("list_issues", filterAt(page)).then(({ data, isError, raw }) => {
    if (isError) throw new ToolCallError(raw);
    return data;
  });
  show(answer, render);
}

const chosen = () => view.viewState<Record<string, ListIssuesInput>>()[opener];

/** Starts from a filter, and reads the list, since the result that a host pushes may be hours old. */
function open(filter: ListIssuesInput): void {
  if (opener) return;
  setFilter(filter); // which fills in the defaults
  opener = JSON.stringify(filterAt(pageNumber));
  setFilter(chosen() ?? filter);
  load(pageNumber);
}

/** Keeps the user's choice for the next mount. */
function choose(page: number): void {
  view.setViewState({ [opener]: filterAt(page) });
  load(page);
}

function render(page: ListIssuesOutput): void {
  hasRows = true;
  pageNumber = page.number;
  previous.disabled = page.number === 1;
  next.disabled = page.number === page.pages;
  byId("issues", HTMLElement).replaceChildren(...(page.issues ?? []).map(row));
  const count = page.total === 1 ? "1 issue" : `${page.total} issues`;
  say(page.total ? `${count}, page ${page.number} of ${page.pages}` : "No issue matches.");
}

function row(issue: GetIssueOutput): HTMLElement {
  const details = `#${issue.id} · ${AREAS[issue.area]} · ${PRIORITIES[issue.priority]} priority`;
  // A view cannot open another, so it asks the model to.
  const onclick = () => view.sendMessage(`Open issue ${issue.id} so that I can edit it.`).catch(sayError);
  return element(
    "li",
    {},
    element("strong", {}, issue.title),
    element("small", {}, details),
    element("span", { className: `status ${issue.status}` }, STATUSES[issue.status]),
    element("button", { id: `edit-${issue.id}`, ariaLabel: `Edit issue ${issue.id}`, onclick }, "Edit"),
  );
}

let typing: number | undefined;
byId("filters", HTMLElement).oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => choose(1), 200);
};
byId("refresh", HTMLButtonElement).onclick = () => load(pageNumber);
previous.onclick = () => choose(pageNumber - 1);
next.onclick = () => choose(pageNumber + 1);

offerFullscreen(view, byId("fullscreen", HTMLButtonElement));

// A host may send the input without the result, or the result without the input.
view.on("tool-input", open);
view.on("tool-result", ({ content: page, raw }) => {
  if (raw.isError) return sayError(new ToolCallError(raw));
  if (!page) return;
  open(page.filter);
  if (!hasRows && !chosen()) render(page); // until the newer one arrives
});
