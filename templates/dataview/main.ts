// The data view: it follows the call that opened it, and draws the result or says why there is none.

import { ToolCallError } from "../ts/errors.js";
import { updateModelContext } from "../ts/requests.js";
import * as wire from "../ts/wire.js";
import { actionsFor } from "./actions.js";
import { draw } from "./card.js";
import { box, button, element, fill } from "./dom.js";
import { isContainer, labelOf } from "./fields.js";
import { callTool, connect, host, request, setViewState, viewState } from "./host.js";
import { layout, OPENER_KEY, type Opener } from "./layout.js";
import * as names from "./names.js";
import { onResize, page, say, status } from "./page.js";
import { contentsOf } from "./result.js";
import { STYLE } from "./style.js";

/** When a missing result is no longer just slow, in milliseconds. */
const PATIENCE = 10_000;
/** In pixels: a row, all that is around the rows, and the most that an inline view should take. */
const ROW = 37;
const SURROUNDINGS = 215;
const INLINE_HEIGHT = 500;
const FULLSCREEN_ROWS = 50;
const REMEMBERED_ACTIONS = 20;

const heading = element("h1", {});
const viewButtons = box("");
const viewPanel = box("");
const content = box("card");

let named: Opener | undefined;
let input: object | undefined;
let result: wire.CallToolResult | undefined;
let region = "";
let reads = 0;

const opener = (): Opener | undefined => {
  const tool = host.context[wire.TOOL_INFO]?.[names.TOOL];
  const readOnly = tool?.[names.ANNOTATIONS]?.[names.READ_ONLY];
  return named ?? (tool && { name: tool[names.NAME], title: tool[names.TITLE], readOnly });
};

const canRead = (): boolean => !!(input && opener()?.readOnly);
const isFullscreen = (): boolean => host.context[names.MODE] === names.FULLSCREEN;

const showState = (title: string, text?: string, isError?: boolean): void => {
  const lines = [box(isError ? "title error" : "title", title), text && box("text muted", text)];
  fill(content, element("div", { className: "state", role: isError ? "alert" : "status" }, ...lines));
};

/** Says why no result comes, but leaves an earlier one in place. */
const stop = (title: string, text = "", isError?: boolean): void => {
  clearTimeout(patience);
  if (result) say(`${title}. ${text}`, isError);
  else showState(title, text, isError);
};

const patience = setTimeout(
  () => stop("No result yet", "The tool may still be running. If not, ask for it again."),
  PATIENCE,
);

const isEmpty = (value: unknown): boolean => value == null || (isContainer(value) && Object.keys(value).length === 0);

const show = (next: wire.CallToolResult): void => {
  clearTimeout(patience);
  result = next;
  const { data, blocks } = contentsOf(result);
  const parts = blocks.map((block, i) => (block instanceof Node ? block : draw(block, {}, [`${i}`])));
  if (!(isContainer(data) ? Object.values(data) : [data]).every(isEmpty)) parts.push(draw(data, layout.root ?? {}, []));
  if (parts.length > 0) fill(content, ...parts);
  else showState("Nothing to show", "The result is empty.");
  const actions = actionsFor(data, undefined);
  fill(viewButtons, actions?.buttons);
  fill(viewPanel, actions?.panel);
  adapt();
};

/** Calls the view's own tool again, and says whether that worked. */
const read = async (): Promise<boolean> => {
  const turn = ++reads;
  try {
    const answer = await callTool(opener()?.name as string, input as object);
    if (turn === reads) show(answer);
    return true;
  } catch (error) {
    say((error as Error).message, true);
    return false;
  }
};

const refresh = button("Refresh", async () => (await read()) && say("Up to date."));

const fullscreen = button("", async () => {
  const asked = isFullscreen() ? names.INLINE : names.FULLSCREEN;
  // A host may grant a mode in its answer alone.
  const answer = await request(names.REQUEST_MODE, { [names.ASKED_MODE]: asked }).catch(() => {});
  if (answer) host.update({ [names.MODE]: answer[names.GRANTED_MODE] });
  adapt();
});

/** Follows the host's context, and what is known of the call. */
const adapt = (): void => {
  const { context } = host;
  const room = context[wire.DIMENSIONS];
  const height = Math.min(room?.[names.MAX_HEIGHT] ?? room?.[names.HEIGHT] ?? INLINE_HEIGHT, INLINE_HEIGHT);
  page.rows = isFullscreen() ? FULLSCREEN_ROWS : Math.max(5, Math.floor((height - SURROUNDINGS) / ROW));
  const before = region;
  region = `${context[names.LOCALE]} ${context[names.TIME_ZONE]}`;
  if (result && region !== before) show(result);
  for (const update of onResize) if (!update()) onResize.delete(update);
  const tool = opener();
  heading.textContent = tool?.title || labelOf({ key: tool?.name ?? "result" });
  refresh.hidden = !canRead();
  const isOffered = context[names.OFFERED_MODES]?.includes(names.FULLSCREEN);
  fullscreen.hidden = !(isFullscreen() || (isOffered && content.querySelector(".list")));
  fullscreen.textContent = isFullscreen() ? "Exit fullscreen" : "Fullscreen";
};

page.draw = draw;
page.acted = async (subject, tool, args) => {
  // Each update replaces the last, so the model is told of the earlier actions again.
  const { done: earlier = [] } = viewState<{ done: string[] }>();
  const done = [...earlier, `${subject} (${tool} ${JSON.stringify(args).slice(0, 300)})`].slice(-REMEMBERED_ACTIONS);
  setViewState({ done });
  // Some hosts refuse model context, which must not look like a failure of the action.
  updateModelContext(request, { done }, `In the view, the user did: ${done.join("; ")}`).catch(() => {});
  const isCurrent = canRead() && (await read());
  say(`${subject}: done.${isCurrent ? "" : " What is shown may be out of date."}`);
  if (isCurrent) status.focus(); // the button that had it is gone
};

const receive = (pushed: wire.CallToolResult): void => {
  named = (pushed[names.META]?.[OPENER_KEY] as Opener | undefined) ?? named;
  if (pushed[wire.TOOL_FAILED]) stop("The tool failed", new ToolCallError(pushed).message, true);
  else {
    show(pushed);
    // On a remount, a host replays the first result, from before the user's actions.
    if (layout.actions && reads === 0 && canRead()) read();
  }
};

document.head.append(element("style", {}, STYLE));
document.body.append(
  element("main", {}, box("bar", heading, box("bar", viewButtons, refresh, fullscreen)), viewPanel, status, content),
);
showState("Waiting for the result…");
adapt();
addEventListener("resize", adapt);
// WebKit may show a hidden frame without that event. Drawing in the observer itself would be reported as a loop.
new ResizeObserver(() => setTimeout(adapt)).observe(document.body);
connect(
  (method, params) => {
    if (method === wire.TOOL_INPUT) input = (params as wire.ToolInputParams)[wire.INPUT] ?? {};
    if (method === wire.TOOL_CANCELLED) stop("Cancelled", (params as wire.ToolCancelledParams)[wire.REASON]);
    if (method === wire.TOOL_RESULT) receive(params);
    adapt();
  },
  (error) => stop("There is no host", error.message, true),
);
