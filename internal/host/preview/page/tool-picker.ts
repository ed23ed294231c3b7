import type { ListedTool } from "../../browser/common/api.js";
import { byId, element, enable, keepingPlace } from "./dom.js";
import { excerpt } from "./excerpt.js";
import { ArgumentsForm } from "./form.js";
import { loadSaved, saveForReload } from "./storage.js";

export const canOpen = (tool: ListedTool): boolean => tool.forModel || tool.forUser;

const badgeOf = (tool: ListedTool): string => {
  if (!canOpen(tool)) return "view only";
  if (!tool.view) return "no view";
  if (tool.forUser) return "entrypoint";
  return tool.readOnly ? "read-only" : "";
};

/** The list of tools, and the arguments of the chosen one. */
export class ToolPicker {
  readonly #form = new ArgumentsForm();
  #chosen: ListedTool | undefined;

  constructor(onCall: (tool: ListedTool, args: string) => void) {
    const form = byId<HTMLFormElement>("call");
    byId("chosen").append(this.#form.element);
    // A browser submits a form on plain Enter, which must call nothing.
    form.onsubmit = (event) => event.preventDefault();
    byId("run").onclick = () => {
      if (!this.#chosen) return;
      const args = this.#form.read();
      if (args === undefined) byId("invalid").scrollIntoView({ block: "nearest" });
      else onCall(this.#chosen, args);
    };
    form.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      byId("run").click();
    };
  }

  /** Keeps the choice and what was typed, as far as the new list allows. */
  show(tools: ListedTool[]): void {
    const listed = [
      ...tools.filter((tool) => tool.view && canOpen(tool)),
      ...tools.filter((tool) => tool.view && !canOpen(tool)),
      ...tools.filter((tool) => !tool.view && canOpen(tool)),
    ];
    const openable = listed.filter(canOpen);
    const wanted = loadSaved("tool") ?? this.#chosen?.name;
    const before = this.#chosen?.name;
    this.#choose(openable.find(({ name }) => name === wanted) ?? openable[0]);
    byId("tool-count").textContent = `${listed.length}`;
    keepingPlace(byId("tools"), () => byId("tools").replaceChildren(...listed.map((tool) => this.#row(tool))));
    if (this.#chosen?.name === before) return;
    const row = byId("tools").querySelector<HTMLElement>("label:has(:checked)");
    if (row) byId("tools").scrollTop = row.offsetTop - byId("tools").clientHeight / 2;
  }

  #row(tool: ListedTool): HTMLElement {
    const radio = Object.assign(element("input", ""), {
      type: "radio",
      name: "tool",
      value: tool.name,
      ariaLabel: `${tool.name} ${badgeOf(tool)}`.trim(),
      disabled: !canOpen(tool),
      checked: tool === this.#chosen,
      onchange: () => {
        saveForReload("tool", tool.name);
        this.#choose(tool);
        row.scrollIntoView({ block: "nearest" });
      },
    });
    const row: HTMLElement = element(
      "label",
      "",
      radio,
      element("code", "", tool.name),
      element("small", "", badgeOf(tool)),
    );
    row.title = canOpen(tool) ? tool.name : "Only the view may call it.";
    return row;
  }

  #choose(tool: ListedTool | undefined): void {
    const before = this.#chosen;
    this.#chosen = tool;
    byId("chosen").hidden = !tool;
    enable("run", !!tool);
    byId("run").textContent = tool ? `${tool.forModel ? "Call" : "Open"} ${tool.name}` : "Call tool";
    if (!tool) return;
    byId("chosen-name").textContent = tool.name;
    byId("description").textContent = excerpt(tool.description);
    this.#form.show(tool.name, tool.schemaText);
    if (tool.name !== before?.name) byId("chosen").scrollTop = byId("description").scrollTop = 0;
  }
}
