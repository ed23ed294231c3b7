import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { GetIssueOutput, ListIssuesInput, ListIssuesOutput, View } from "../mcpapps/ts/tools.js";
import { byId, choices, element } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { AREAS, PRIORITIES, STATUSES } from "./shared/labels.js";

const view = connectUI<View<"list_issues">>({ name: "tracker-list", version: "1.0.0" });

const search = byId("search", HTMLInputElement);
const status = choices("status", { all: "All", ...STATUSES });
const priority = choices("priority", { all: "All", ...PRIORITIES });
const previous = byId("previous", HTMLButtonElement);
const next = byId("next", HTMLButtonElement);
let pageNumber = 1;

function setFilter(filter: ListIssuesInput): void {
  search.value = filter.search ?? "";
  status.value = filter.status ?? "all";
  priority.value = filter.priority ?? "all";
  pageNumber = filter.page ?? 1;
}

function load(page: number): void {
  const filter = { search: search.value, status: status.value, priority: priority.value, page };
  show(view.callTool("list_issues", filter).then(dataOf), render);
}

function render(page: ListIssuesOutput): void {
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
  const onclick = () => view.sendPrompt(`Open issue ${issue.id} so that I can edit it.`);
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
  typing = setTimeout(() => load(1), 200);
};
byId("refresh", HTMLButtonElement).onclick = () => load(pageNumber);
previous.onclick = () => load(pageNumber - 1);
next.onclick = () => load(pageNumber + 1);

// A host may send the input without the result, or the result without the input.
view.onInput(setFilter);
view.onData((page) => {
  setFilter(page.filter);
  render(page);
});
view.onError(sayError);
