// The page that shows every drawing: the screen in sight under its heading, and what has become of the user's calls.

import * as wire from "../ts/wire.js";
import { canRemember } from "./calls/memory.js";
import { followOpening, namedTool } from "./calls/opening.js";
import { fail, nameOf, REFRESH, refresh, runChanges, runs } from "./calls/runs.js";
import { back, type Screen, screenChanges, screens } from "./calls/screens.js";
import { canRepeat } from "./calls/ways.js";
import { box, button, element, fill, findKeyed, isolated, keyed, span } from "./common/dom.js";
import { followRegion, textOf, timeText } from "./common/format.js";
import { app, connectToHost, isFullscreen, messageOf, offersFullscreen, toggleFullscreen } from "./common/host.js";
import { layout } from "./common/layout.js";
import { type Offer, report } from "./common/report.js";
import { buttonsIn } from "./common/walk.js";
import { layer, unfloat } from "./nodes/float.js";
import { draw } from "./nodes/node.js";
import { drawOutcomes } from "./nodes/outcomes.js";
import { placeAt } from "./nodes/place.js";
import { markRunning, runningButton } from "./nodes/running.js";
import { holdingMoved, keepingFocus } from "./nodes/steady.js";
import { labelOf } from "./shape/fields.js";
import { STYLE } from "./style.js";

const heading = element("h1", {}, "Result");
const age = span("muted age");
const content = keyed(element("div", { className: "content stack", tabIndex: -1 }), "content");
const foot = element("div", { className: "foot", role: "status" });

const goBack = (): void => {
  back();
  const screen = screens.at(-1) as Screen;
  if (screen.isStale && canRepeat(screen)) refresh(screen);
};

const backButton = button("Back", goBack, { className: "back", hidden: true });
const refreshButton = runningButton("", [REFRESH.id], () => refresh(screens.at(-1) as Screen), {
  className: "icon refresh",
  ariaLabel: "Refresh",
  title: "Refresh",
  hidden: true,
});
const modeButton = button("", () => toggleFullscreen().then(adapt), { className: "icon fullscreen", hidden: true });

const drawState = (title: string, text?: string, isError?: boolean): HTMLElement => {
  const lines = [
    box(isError ? "title error" : "title", title),
    text && element("p", { className: "muted" }, isolated(text)),
  ];
  return element("div", { className: "state", role: isError ? "alert" : "status" }, ...lines);
};

/** Says why no result comes, but leaves an earlier one in place. */
const stop = (title: string, text = "", isError?: boolean): void => {
  if (screens.length > 0) fail({ id: "opening", label: "The latest call", subject: "" }, text || title);
  else fill(content, drawState(title, text, isError));
};

const ageOf = ({ at }: Screen): string => {
  if (!at) return canRemember() ? "" : "As of the tool's call";
  const isToday = timeText(at) === timeText(new Date().toISOString());
  return `As of ${timeText(at, "short", isToday)}`;
};

const drawHeader = (): void => {
  const screen = screens.at(-1);
  const tool = screen?.tool ?? namedTool();
  fill(heading, isolated(tool?.title || labelOf(tool?.name ?? "result")));
  age.textContent = screen ? ageOf(screen) : "";
  backButton.hidden = screens.length < 2;
  refreshButton.hidden = !screen || !canRepeat(screen);
  modeButton.hidden = !(isFullscreen() || (offersFullscreen() && content.querySelector(".fitted")));
  modeButton.ariaLabel = modeButton.title = isFullscreen() ? "Exit fullscreen" : "Fullscreen";
};

const drawFoot = (): void => {
  const screen = screens.at(-1);
  const isCatchingUp =
    [...runs.values()].some(({ state }) => state === "reading") || runs.get(REFRESH.id)?.state === "running";
  fill(
    foot,
    ...drawOutcomes(),
    screen?.isStale && !isCatchingUp && box("notice warning", "What is shown may be out of date."),
    screen?.isFallback && box("notice", "This result's own view could not be drawn, so it is shown as it came."),
  );
};

/** Follows the host's context and the frame's size. Tables fit themselves within any redraw. */
const adapt = (): void => keepingFocus(followRegion() ? drawScreen : drawHeader);

const drawScreen = (): void => {
  const screen = screens.at(-1);
  if (screen)
    fill(content, draw(screen.root, placeAt(screen.key)) ?? drawState("Nothing to show", "The result is empty."));
  drawHeader();
  drawFoot();
};

const offersOn = ({ root }: Screen): Offer[] => [
  ...(layout.actions ?? []).map(({ label, tool }) => ({ name: label, tool })),
  ...[...buttonsIn(root)]
    .filter(({ call }) => !call.refusal)
    .map(({ label, title, call: { tool, args, inputs = [] } }) => ({
      name: nameOf({ label, subject: textOf(title) }),
      tool,
      args,
      asked: inputs.map(({ path }) => path),
    })),
];

let shown: Screen | undefined;

const showScreen = (): void => {
  const [left, screen] = [shown, screens.at(-1) as Screen];
  shown = screen;
  const redraw = (): void => keepingFocus(drawScreen);
  if (screen.openedBy ? screen === left : left && !left.openedBy) holdingMoved(redraw);
  else {
    const hadFocus = document.hasFocus();
    unfloat();
    redraw();
    const opener = left && !screens.includes(left) && findKeyed(left.openedBy);
    if (left && hadFocus) (opener || (backButton.hidden ? content : backButton)).focus();
  }
  report(() => ({ faults: [], offers: offersOn(screen) }));
};

const start = (): void => {
  screenChanges.addEventListener("change", showScreen);
  runChanges.addEventListener("change", () => {
    markRunning();
    keepingFocus(drawFoot);
  });
  addEventListener("resize", adapt);
  // WebKit may show a hidden frame without that event. Drawing in the observer itself would be reported as a loop.
  new ResizeObserver(() => setTimeout(adapt)).observe(document.body);
  app.on(wire.CONTEXT_CHANGED, adapt);
  adapt();
  followOpening(stop);
};

document.head.append(element("style", {}, STYLE));
const header = box("header", backButton, box("bar", heading, age), refreshButton, modeButton);
document.body.append(element("main", {}, header, content, layer, foot));
fill(content, drawState("Waiting for the result…"));
connectToHost().then(start, (error) => stop("There is no host", messageOf(error), true));
