import { applyControls } from "./context.js";
import { byId, element, messageOf, showProblem } from "./dom.js";
import { Host } from "./host.js";
import * as wire from "./names.js";
import { prefill } from "./prefill.js";
import { ask, type ListedTool } from "./server.js";

const editor = byId<HTMLTextAreaElement>("arguments");
let selected: ListedTool | undefined;
let host: Host | undefined;
let called = false;
let watching: AbortController | undefined;
// Mounting and restarting take turns, so two views never share the stage.
let turn: Promise<void> = Promise.resolve();

const showOutage = (error: unknown): void => {
  byId("outage").hidden = false;
  // fetch fails with a TypeError; anything else is the command's word on the server.
  byId("outage").textContent =
    error instanceof TypeError ? "synapsegen preview is no longer running." : messageOf(error);
};

const inTurn = (task: () => Promise<void>): void => {
  turn = turn.then(task).catch(showOutage);
};

const select = (tool: ListedTool | undefined): void => {
  if (tool?.name !== selected?.name) editor.value = tool ? JSON.stringify(prefill(tool.inputSchema), null, 2) : "";
  selected = tool;
  byId<HTMLButtonElement>("run").disabled = !tool;
};

const choiceFor = (tool: ListedTool): HTMLElement => {
  const radio = element("input", "");
  Object.assign(radio, {
    type: "radio",
    name: "tool",
    value: tool.name,
    disabled: !tool.forModel,
    checked: tool === selected,
  });
  radio.onchange = () => select(tool);
  return element(
    "label",
    "",
    radio,
    ` ${tool.name}`,
    element("small", "", tool.forModel ? tool.description : "Only the view may call it."),
  );
};

const loadTools = async (): Promise<void> => {
  const { server, tools } = await ask("tools", {});
  byId("outage").hidden = true;
  byId("server").textContent = server ? `${server.name} ${server.version}` : "";
  const withView = tools.filter((tool) => tool.resourceUri);
  const callable = withView.filter((tool) => tool.forModel);
  select(callable.find((tool) => tool.name === selected?.name) ?? callable[0]);
  byId("tools").replaceChildren(...withView.map(choiceFor));
  if (!withView.length) byId("tools").append(`None: no tool has _meta.${wire.META}.${wire.META_RESOURCE}.`);

  watching = new AbortController();
  const { signal } = watching;
  ask("watch", {}, signal).catch((error) => signal.aborted || showOutage(error));
};

const readArguments = (): Record<string, unknown> | undefined => {
  byId("invalid").textContent = "";
  try {
    const args = JSON.parse(editor.value || "{}");
    if (args?.constructor === Object) return args;
    throw Error("they must be an object");
  } catch (error) {
    byId("invalid").textContent = `The arguments are not usable: ${messageOf(error)}`;
    return undefined;
  }
};

const run = async (): Promise<void> => {
  const args = readArguments();
  if (!selected || !args) return;
  const tool = selected;
  called = true;
  await host?.tearDown();
  for (const id of ["problems", "asked", "log", "tally"]) byId(id).replaceChildren();
  byId("status").textContent = "The view was not mounted.";
  try {
    const view = await ask("mount", { tool: tool.name });
    for (const { text, warning } of view.faults) showProblem(warning ? "Ignored CSP entry" : "Bad CSP entry", text);
    if (view.mimeType === wire.MIME_TYPE) host = new Host(tool, view, args);
    else
      showProblem(
        "Wrong MIME type",
        `${tool.resourceUri} is ${JSON.stringify(view.mimeType)}. Hosts show only "${wire.MIME_TYPE}".`,
      );
  } catch (error) {
    showProblem("No resource", messageOf(error));
  }
};

const restart = async (): Promise<void> => {
  watching?.abort();
  await host?.tearDown();
  byId("status").textContent = "Restarting the server…";
  await ask("restart", {}).finally(() => {
    byId("status").textContent = "Call a tool to see its view.";
  });
  await loadTools();
  if (called) await run();
};

const adjust = (): void => {
  applyControls();
  host?.updateContext();
};

byId("call").onsubmit = (event) => {
  event.preventDefault();
  inTurn(run);
};
byId("restart").onclick = () => inTurn(restart);
byId("cancel").onclick = () => host?.cancel();
byId("teardown").onclick = () => inTurn(async () => host?.tearDown());
for (const id of ["theme", "width", "mode"]) byId(id).onchange = adjust;
addEventListener("resize", adjust);

if (matchMedia("(prefers-color-scheme: dark)").matches) byId<HTMLSelectElement>("theme").value = "dark";
applyControls();
inTurn(loadTools);
