// The page that package headless drives. view.go is the other end.

import type { Finding, Sender, ServerState } from "../../browser/common/api.js";
import { Connection } from "../../browser/common/connection.js";
import { frameText } from "../../browser/common/frame-text.js";
import type { Question } from "../../browser/common/inspector-api.js";
import { toFinding } from "../../browser/diagnosis/findings.js";
import { Mount } from "../../browser/mount/mount.js";
import type { Opening } from "../../browser/mount/options.js";

/** `args` and `result` are JSON text, or empty. */
interface ViewOptions {
  tool: string;
  args: string;
  result: string;
  profile: string;
  dark: boolean;
}

/** The frame and the result are JSON text. */
type Update = { findings: Finding[] } | { from: Sender; frame: string } | { result: string };

/** The browser binds this to Go. */
declare const tell: (update: string) => void;

/** For a profile that names no width. */
const DEFAULT_WIDTH = 720;
/** The least height of a picture, for a view that has none. */
const MIN_HEIGHT = 20;

const report = (update: Update): void => tell(JSON.stringify(update));

const connection = new Connection();
const started = new Promise<ServerState>((resolve) => {
  connection.listen({ state: (state) => state.phase !== "starting" && resolve(state) });
});
let mount: Mount;
/** What a remount starts from: the options of the first mount with its result, and the view's state. */
let opened: ViewOptions;
const viewState = {};

const openingOf = ({ args, result }: ViewOptions): Opening => {
  if (!args) return { kind: "none" };
  return result ? { kind: "replay", args, result: JSON.parse(result) } : { kind: "call", args };
};

const open = async (options: ViewOptions): Promise<void> => {
  opened = options;
  const [setup, { tools }] = await Promise.all([connection.ask("setup", {}), started]);
  const tool = tools.find(({ name }) => name === options.tool);
  const profile = setup.profiles.find(({ name }) => name === options.profile);
  if (!tool || !profile) throw Error("the server has no such tool");
  const theme = options.dark ? "dark" : "light";
  document.documentElement.style.colorScheme = theme;
  document.body.style.setProperty("--width", `${profile.width || DEFAULT_WIDTH}px`);
  let answered = false;
  const changed = (): void => {
    const { phase, mode, call } = mount.status;
    document.body.setAttribute("data-mode", mode);
    if (phase === "failed" && call.phase === "failed") {
      const refused = { cause: "view-refused", values: { error: call.failure.message } } as const;
      report({ findings: [toFinding(setup.causes, refused, tool.name, profile.name)] });
    }
    if (call.phase !== "done" || answered) return;
    answered = true;
    opened = { ...options, result: frameText(call.result) };
    report({ result: opened.result });
  };
  mount = new Mount({
    connection,
    setup,
    tool,
    profile,
    theme,
    opening: openingOf(options),
    container: document.body,
    mode: "inline",
    strict: true,
    strip: false,
    hold: false,
    partial: false,
    callerHasDeadline: true,
    viewState,
    listener: {
      changed,
      frame: (from, frame) => report({ from, frame: frameText(frame) }),
      findings: (findings) => report({ findings }),
      asked: () => {},
      sample: async () => "This answer stands in for the model's.",
    },
  });
};

/** The browser routes a click by the last frame that it painted. */
const painted = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

/** Brings a point of the view into the window, and gives its place there. */
const reveal = async ({ x, y }: { x: number; y: number }): Promise<object> => {
  if (y < scrollY || y >= scrollY + innerHeight) scrollTo(0, y - innerHeight / 2);
  await painted();
  return { x: x - scrollX, y: y - scrollY };
};

const measure = async (): Promise<object> => {
  scrollTo(0, 0);
  await painted();
  const { offsetWidth: width, offsetHeight: height } = document.body;
  return { width, height: Math.max(height, MIN_HEIGHT), fits: height <= innerHeight };
};

/** Answers only if the view does, and gives the origin under which it may have stored something. */
const sandboxOrigin = async (): Promise<string> => {
  await mount.ask({ kind: "snapshot" });
  return new URL(document.querySelector("iframe")?.src ?? "").origin;
};

const functions = {
  open,
  reveal,
  measure,
  sandboxOrigin,
  tearDown: () => mount.tearDown(),
  mountAgain: () => open(opened),
  settle: () => mount.settled(),
  giveUp: (seconds: number) => mount.giveUp(seconds),
  ask: (question: Question) => mount.ask(question),
};

const run = async (name: keyof typeof functions, argument: never): Promise<string> => {
  try {
    return JSON.stringify({ answer: await functions[name](argument) });
  } catch (error) {
    return JSON.stringify({ error: `${Object(error).message ?? error}` });
  }
};

Object.assign(window, { run });
