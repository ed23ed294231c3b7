import { createHooks } from "./p/ts/react.js";
import type { View } from "./p/ts/tools.js";

export const {
  useApp,
  useToolResult,
  useToolInput,
  useCallTool,
  useTheme,
  useHostContext,
  useDisplayMode,
  useViewState,
} = createHooks<View<"get">>({ name: "tracker", version: "1" });

export const usePushed = () => {
  const { status, data, error, result } = useToolResult();
  data?.getOut satisfies string | undefined;
  if (status === "done") result.structuredContent?.getOut satisfies string | undefined;
  if (status === "error" || status === "cancelled") error.message satisfies string;
  useToolInput()?.getIn satisfies string | undefined;
  // @ts-expect-error: it is the data of another view
  data?.listOut;
  // @ts-expect-error: there may be no data yet
  data.getOut;
  // @ts-expect-error: no such status
  status === "loading";
  // @ts-expect-error: it is the input of another view
  useToolInput()?.listIn;
};

export const useCalls = () => {
  const { call, data } = useCallTool("close");
  data?.closeOut satisfies string | undefined;
  call({ closeIn: "1" }, { signal: AbortSignal.abort() }).then((outcome) => outcome.data?.closeOut.length);
  useApp().app?.callTool("close", { closeIn: "1" });
  // @ts-expect-error: the arguments are required
  call();
  // @ts-expect-error: it takes a string
  call({ closeIn: 1 });
  // @ts-expect-error: it is the output of another tool
  data?.getOut;
  // @ts-expect-error: no such tool
  useCallTool("open");
  // @ts-expect-error: only the model may call it
  useCallTool("list");
  // @ts-expect-error: the client is typed too
  useApp().app?.callTool("open");
};

export const useHost = () => {
  const [mode, requestMode, available] = useDisplayMode();
  if (mode === "inline" && available.includes("fullscreen")) requestMode("fullscreen");
  useTheme().mode satisfies "light" | "dark";
  useHostContext().locale satisfies string | undefined;
  // @ts-expect-error: no such mode
  requestMode("huge");
  // @ts-expect-error: no such key
  useHostContext().language;
};

interface Saved {
  tab: number;
  query: string;
}

export const useSaved = () => {
  const [state, setState] = useViewState<Saved>({ tab: 0, query: "" });
  setState({ tab: state.tab + 1 });
  setState(({ query }) => ({ query: query.trim() }));
  // @ts-expect-error: it is a number
  setState({ tab: "one" });
  // @ts-expect-error: no such key
  setState({ page: 1 });
  // @ts-expect-error: state is an object
  useViewState(0);
};

// @ts-expect-error: no such mode
createHooks({ name: "v", version: "1", capabilities: { availableDisplayModes: ["huge"] } });
