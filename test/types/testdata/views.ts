import { connect, connectUI, dataOf } from "./p/ts/index.js";
import type { Tools, View } from "./p/ts/tools.js";

const is = <T>(_: T): void => {};

// A tool that only views call still names its view, and is not pushed to it.
export const one = connectUI<View<"close">>();
one.onData((data) => is<string>(data.getOut));
is<string | undefined>(one.input()?.getIn);
is<string | undefined>(dataOf(await one.callTool("list", { listIn: "" }))?.listOut);
// @ts-expect-error: another view's data
one.onData((data) => data.listOut);
// @ts-expect-error: another view's input
one.onInput((input) => input.listIn);
// @ts-expect-error: it has no view
connectUI<View<"plain">>();

const list = await connect<View<"search">>({ name: "", version: "" });
list.on("tool-input", (input) => is<string>("listIn" in input ? input.listIn : input.searchIn));
list.on("tool-result", ({ content }) => is<{ listOut: string } | { searchOut: string } | null>(content));
// @ts-expect-error: only one of the two tools takes it
list.on("tool-input", (input) => input.listIn);

// Plain Tools, and a type of its shape, leave the input of connect() untyped.
type ByHand = { roll: { input: { sides: number }; output: number; callable: true; pushed: true } };
(await connect<Tools>({ name: "", version: "" })).on("tool-input", (input) => input["any key"]);
(await connect<ByHand>({ name: "", version: "" })).on("tool-input", (input) => input["any key"]);
connectUI<ByHand>().onData((pips) => is<number>(pips));
