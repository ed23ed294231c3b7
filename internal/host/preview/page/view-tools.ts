import * as wire from "../../browser/common/names.js";
import type { Mount } from "../../browser/mount/mount.js";
import { byId, enable, messageOf } from "./dom.js";
import { jsonExcerpt } from "./excerpt.js";

/** Hands the panel of the view's own tools to a new mount. Nothing is asked of the view until the panel is opened. */
export const showViewTools = (mount: Mount): void => {
  const panel = byId<HTMLDetailsElement>("view-tools");
  const choice = byId<HTMLSelectElement>("view-tool");
  const output = Object.assign(document.createElement("pre"), { id: "view-answer" });
  const report = async (task: () => Promise<unknown>): Promise<void> => {
    output.textContent = "Waiting for the view…";
    output.textContent = await task().then(jsonExcerpt, (error) => `Failed: ${messageOf(error)}`);
  };
  const list = (): Promise<void> =>
    report(async () => {
      const tools = await mount.listViewTools();
      const chosen = choice.value;
      const names = tools.map((tool) => tool[wire.TOOL_NAME]);
      choice.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
      enable("call-view-tool", tools.length > 0);
      return tools;
    });

  byId("view-answer").replaceWith(output);
  choice.replaceChildren();
  enable("call-view-tool", false);
  panel.open = false;
  panel.ontoggle = () => panel.open && list();
  byId("list-view-tools").onclick = list;
  byId("call-view-tool").onclick = () =>
    report(async () => mount.callViewTool(choice.value, byId<HTMLTextAreaElement>("view-arguments").value || "{}"));
};
