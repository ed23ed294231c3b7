// Follows the call that opened the view.

import { ToolCallError } from "../../ts/errors.js";
import * as wire from "../../ts/wire.js";
import type { Members, Opener } from "../common/drawing.js";
import { app } from "../common/host.js";
import { exactText, hashOf, member } from "../common/json.js";
import { layout } from "../common/layout.js";
import * as names from "../common/names.js";
import { reportFaults } from "../common/report.js";
import { buttonsIn } from "../common/walk.js";
import { canRemember, memory, recall } from "./memory.js";
import { refresh } from "./runs.js";
import { type Screen, screens, showFirst } from "./screens.js";
import { canRepeat, type Drawn, drawingOf, drawResult, openerOf } from "./ways.js";

/** In milliseconds, when a missing result is no longer just slow, and when a result is too old to act on. */
const PATIENCE = 10_000;
const FRESH = 60_000;

/** The tool that opened the view, as far as the host or the page itself says. */
export const namedTool = (): Opener | undefined => {
  const tool = app.toolInfo?.[names.TOOL];
  if (!tool) return layout.tool ? { name: layout.tool } : undefined;
  const visibility = member(tool[names.TOOL_META]?.[names.SETTINGS], names.VISIBILITY);
  return {
    name: layout.tool ?? tool[names.NAME],
    title: tool[names.TITLE],
    readOnly: tool[names.ANNOTATIONS]?.[names.READ_ONLY],
    hidden: Array.isArray(visibility) && !visibility.includes(names.APP),
  };
};

const isEmpty = (result: wire.CallToolResult): boolean =>
  result[wire.STRUCTURED] == null && !result[wire.RESULT_BLOCKS]?.length && !drawingOf(result);

const offersWrites = ({ root }: Drawn): boolean => {
  for (const { call } of buttonsIn(root)) if (!call.readOnly) return true;
  return !!layout.actions;
};

/** `stop` hears why no result comes. */
export const followOpening = (stop: (title: string, text?: string, isError?: boolean) => void): void => {
  let args: Members | undefined;
  let latest: { result: wire.CallToolResult; id: string } | undefined;
  const late = (): void => stop("No result yet", "The tool may still be running. If not, ask for it again.");
  const patience = setTimeout(late, PATIENCE);

  const receive = async (result: wire.CallToolResult): Promise<void> => {
    const at = openerOf(result)?.at;
    const id = drawingOf(result)?.id ?? hashOf(JSON.stringify([args, at ?? result]));
    // A host may push a result again, or an empty one after it. Neither is news.
    if (latest && (isEmpty(result) || id === latest.id)) return;
    const received = { result, id };
    latest = received;
    const tool = screens[0]?.tool ?? namedTool();
    const isInexact = !!args && !exactText(args);
    const drawn = await drawResult({ tool, args, isInexact, isOwn: true }, result, true);
    if (latest !== received) return;
    if (isInexact && drawn.tool?.readOnly) {
      const text = `An integer in the arguments of ${drawn.tool.name} is too large to cross the host exactly`;
      reportFaults([{ finding: "bad-action", text: `${text}, so its view cannot read again. Make it a string.` }]);
    }

    // On a remount, a host replays the first result, from before the user's actions.
    const seen = recall(id);
    const isStale = screens.length === 0 && !!memory.done?.length;
    showFirst(drawn, id, at ?? seen, isStale);
    const isFresh = canRemember() && !!at && Date.now() - Date.parse(at) < FRESH;
    if (canRepeat(drawn) && (isStale || (!isFresh && offersWrites(drawn)))) refresh(screens[0] as Screen);
  };

  app.on("tool-input", (input) => {
    const early = args ? undefined : latest;
    args = input;
    if (!early) return;
    latest = undefined;
    receive(early.result);
  });
  app.on("tool-result", ({ raw }) => {
    clearTimeout(patience);
    return raw[wire.TOOL_FAILED] ? stop("The tool failed", new ToolCallError(raw).message, true) : receive(raw);
  });
  app.on("tool-cancelled", (_, params) => {
    clearTimeout(patience);
    stop("Cancelled", params[wire.REASON]);
  });
};
