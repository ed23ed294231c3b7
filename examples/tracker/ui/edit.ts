import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { GetIssueOutput as Issue, View } from "../mcpapps/ts/tools.js";
import { byId, choices } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { AREAS, PRIORITIES, STATUSES } from "./shared/labels.js";

const view = connectUI<View<"get_issue">>({ name: "tracker-edit", version: "1.0.0" });

const form = byId("form", HTMLFieldSetElement);
const title = byId("title", HTMLInputElement);
const status = choices("status", STATUSES);
const priority = choices("priority", PRIORITIES);
const area = choices("area", AREAS);
const notes = byId("notes", HTMLTextAreaElement);
const refresh = byId("refresh", HTMLButtonElement);
const save = byId("save", HTMLButtonElement);
let hasSaved = false;

/** Points the view at an issue. The form stays locked until that issue has arrived. */
function expect(id: number): void {
  byId("heading", HTMLElement).textContent = `Issue #${id}`;
  refresh.onclick = () => show(view.callTool("get_issue", { id }).then(dataOf), render);
  refresh.disabled = false;
  form.disabled = save.disabled = true;
  hasSaved = false;
  say("Waiting for the issue. Refresh to load it now.");
}

function render(issue: Issue): void {
  expect(issue.id);
  title.value = issue.title;
  status.value = issue.status;
  priority.value = issue.priority;
  area.value = issue.area;
  notes.value = issue.notes ?? "";
  save.onclick = () => title.reportValidity() && write(issue.id);
  form.disabled = save.disabled = false;
  say("");
}

function write(id: number): void {
  const issue: Issue = {
    id,
    title: title.value.trim(),
    status: status.value,
    priority: priority.value,
    area: area.value,
    notes: notes.value,
  };
  say("Saving…");
  // Not through show(): the model must hear of a write even if another call has started since.
  view.callTool("update_issue", issue).then(() => tellModel(issue), sayError);
}

/** The model does not see the view's own calls, and would go on believing what get_issue returned. */
function tellModel(issue: Issue): void {
  hasSaved = true;
  say("Saved.");
  view.updateModelContext({ issue }, `The user saved issue ${issue.id}. It is now ${JSON.stringify(issue)}`);
}

form.oninput = () => say("Not saved yet.");
title.onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) save.click();
};

view.onInput((input) => expect(input.id));
view.onData(render);
// Some hosts refuse model context, which must not look like a failure to save.
view.onError((error) => (hasSaved ? say("Saved, but the model could not be told.") : sayError(error)));
