import type { ServerState } from "../../browser/common/api.js";
import { Connection } from "../../browser/common/connection.js";
import { byId } from "./dom.js";
import { setAllowed, showFindings, showServer, showStopped } from "./problems.js";
import { showSignIn } from "./sign-in.js";
import { Stage, showNotice } from "./stage.js";
import { canOpen, ToolPicker } from "./tool-picker.js";

/** How long a restart waits for the view to finish with the old server. */
const GRACE_MS = 1000;

const connection = new Connection();
let stage: Stage | undefined;
let state: ServerState | undefined;
/** The latest start of the server that became ready. */
let readyRun: number | undefined;
/** The start that was current when Restart was pressed on this page, and not in another tab. */
let restartedFrom: number | undefined;

const picker = new ToolPicker((tool, args) => {
  restartedFrom = undefined;
  stage?.call(tool, args);
  // In a narrow window the view lies below the arguments.
  byId("showing").scrollIntoView();
});

/** Brings the view back after a restart. A call is repeated only if that was asked for, or can do no harm. */
const resume = (stage: Stage, { tools }: ServerState, asked: boolean): void => {
  const { last } = stage;
  // What was said under the old server may no longer hold. A view that comes back is judged anew.
  showNotice("");
  showFindings("view", []);
  if (last?.result) last.stale = true;
  if (!last || !(asked || stage.inUse)) return;
  const tool = tools.find((tool) => tool.name === last.tool.name && canOpen(tool));
  if (!tool) {
    stage.tearDown();
    showNotice(`The server restarted, and no longer offers ${last.tool.name}.`);
  } else if (asked || tool.readOnly) {
    stage.call(tool, last.args, `The server restarted, and ${tool.name} was called again.`);
  } else {
    last.tool = tool;
    stage.remount(`The server restarted, and ${tool.name} is not marked read-only`);
  }
};

const onServerState = (next: ServerState): void => {
  state = next;
  showServer(next, readyRun === next.run);
  showSignIn(next, connection);
  if (!stage || next.phase === "starting") return;
  const answersRestart = restartedFrom !== undefined && next.run > restartedFrom;
  if (answersRestart) restartedFrom = undefined;
  if (next.phase === "down") return;
  picker.show(next.tools);
  showFindings("server", next.findings);
  // A new session is with the same server, so the view goes on as it is.
  if (readyRun !== next.run && next.startedBy !== "session")
    resume(stage, next, answersRestart && next.startedBy === "user");
  readyRun = next.run;
};

const restart = async (): Promise<void> => {
  await Promise.race([stage?.tearDown(), new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
  restartedFrom = state?.run;
  await connection.ask("restart", {});
};

byId("restart").onclick = () => restart().catch(showStopped);
connection.listen({
  state: onServerState,
  rebundled: () => stage?.inUse && stage.remount("The page was bundled again"),
  closed: showStopped,
});
connection.ask("setup", {}).then((setup) => {
  setAllowed(setup.allow);
  stage = new Stage(connection, setup);
  if (state) onServerState(state);
}, showStopped);
