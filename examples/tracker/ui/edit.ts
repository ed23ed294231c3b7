import { connectUI, dataOf } from "../mcpapps/ts/index.js";
import type { GetIssueOutput as Issue, View } from "../mcpapps/ts/tools.js";
import { byId, choices } from "./shared/dom.js";
import { say, sayError, show } from "./shared/feedback.js";
import { AREAS, PRIORITIES, STATUSES } from "./shared/labels.js";

/** The fields that the user has changed, and not saved. The view state has one for each issue. */
type Draft = Partial<Omit<Issue, "id">>;

const view = connectUI<View<"get_issue">>({ name: "tracker-edit", version: "1.0.0" });

const form = byId("form", HTMLFieldSetElement);
const fields = {
  title: byId("title", HTMLInputElement),
  status: choices("status", STATUSES),
  priority: choices("priority", PRIORITIES),
  area: choices("area", AREAS),
  notes: byId("notes", HTMLTextAreaElement),
};
const names = Object.keys(fields) as (keyof Draft)[];
const refresh = byId("refresh", HTMLButtonElement);
const save = byId("save", HTMLButtonElement);

let id: number | undefined;
/** The issue as the server last gave it. */
let stored: Issue | undefined;
let hasSaved = false;

const draft = (): Draft => view.viewState<Record<string, Draft>>()[`draft ${id}`] ?? {};

/** Points the view at an issue, and reads it, since the result that a host pushes may be hours old. */
function open(next: number): void {
  if (next === id) return;
  [id, stored] = [next, undefined];
  byId("heading", HTMLElement).textContent = `Issue #${next}`;
  const read = () => show(view.callTool("get_issue", { id: next }).then(dataOf), render);
  refresh.onclick = read;
  refresh.disabled = false;
  form.disabled = save.disabled = true;
  say("Loading the issue…");
  read();
}

function render(issue: Issue): void {
  stored = issue;
  const shown = { ...issue, ...draft() };
  for (const name of names) fields[name].value = shown[name] ?? "";
  form.disabled = false;
  showIfUnsaved();
}

const changedFields = (): Draft =>
  Object.fromEntries(
    names.filter((name) => fields[name].value !== (stored?.[name] ?? "")).map((name) => [name, fields[name].value]),
  );

function showIfUnsaved(): void {
  save.disabled = Object.keys(changedFields()).length === 0;
  say(save.disabled ? "" : "Not saved yet.");
}

function keepDraft(): void {
  view.setViewState({ [`draft ${id}`]: changedFields() });
  hasSaved = false;
  showIfUnsaved();
}

/** Sends only what changed, so that it cannot undo what was saved elsewhere. */
async function write(): Promise<void> {
  if (id === undefined || !fields.title.reportValidity()) return;
  say("Saving…");
  const saving = view.callTool("update_issue", { ...changedFields(), id }).then(dataOf);
  await show(saving, render);
  // The model does not see the view's own calls, and would go on believing what get_issue returned.
  const issue = await saving.catch(() => null);
  if (!issue) return;
  keepDraft(); // only what was typed in the meantime is left of it
  hasSaved = true;
  if (save.disabled) say("Saved.");
  view.updateModelContext({ issue }, `The user saved issue ${issue.id}. It is now ${JSON.stringify(issue)}`);
}

form.oninput = keepDraft;
save.onclick = write;
fields.title.onkeydown = (event) => {
  if (event.key === "Enter" && !event.isComposing) save.click();
};

// A host may send the input without the result, or the result without the input.
view.onInput((input) => open(input.id));
view.onData((issue) => {
  open(issue.id);
  if (!stored) render(issue); // until the newer one arrives
});
// Some hosts refuse model context, which must not look like a failure to save.
view.onError((error) => (hasSaved ? say("Saved, but the model could not be told.") : sayError(error)));
