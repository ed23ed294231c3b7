// The note above the data view, when that stands in for a view that the tool lacks.

import type { ListedTool } from "../../browser/common/api.js";
import { frameText } from "../../browser/common/frame-text.js";
import type { CallToolResult } from "../../browser/common/types.js";
import { byId, save } from "./dom.js";
import { jsonExcerpt } from "./excerpt.js";

let shownResult: CallToolResult | undefined;

const copy = async (): Promise<void> => {
  const command = byId("add-command");
  // If the browser refuses the clipboard, the user can still copy the selection.
  getSelection()?.selectAllChildren(command);
  byId("copy-command").textContent = await navigator.clipboard.writeText(command.textContent).then(
    () => "Copied",
    () => "Copy",
  );
};

/** Hides the note for a tool that has a view. */
export const showStandIn = ({ addCommand }: ListedTool, result: CallToolResult | undefined): void => {
  byId("stand-in").hidden = !addCommand;
  if (!addCommand) return;
  if (byId("add-command").textContent !== addCommand) {
    byId("add-command").textContent = addCommand;
    byId("fill-in").hidden = !addCommand.endsWith(" -- COMMAND");
    Object.assign(byId("copy-command"), { textContent: "Copy", onclick: copy });
  }
  byId("raw").hidden = !result;
  if (result === shownResult) return;
  shownResult = result;
  byId("raw-result").textContent = result ? jsonExcerpt(result) : "";
  byId("save-result").onclick = () => save("result.json", [frameText(result)]);
};
