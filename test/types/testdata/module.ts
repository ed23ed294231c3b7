import * as apps from "./p/ts/index.js";
import type { Tools } from "./p/ts/tools.js";

const is = <T>(_: T): void => {};

const app = await apps.connect({
  name: "",
  version: "",
  on: { "tool-input": (args, raw) => is<object | undefined>(raw.arguments ?? args) },
});
is<apps.DisplayMode>((await app.request(apps.REQUEST_DISPLAY_MODE_METHOD, { mode: "pip" })).mode);
await app.request(apps.PING_METHOD);
await app.request(apps.RESOURCES_LIST_METHOD, {}, { signal: AbortSignal.abort() });
app.notify(apps.REQUEST_TEARDOWN_METHOD);
app.handle(apps.TOOLS_LIST_METHOD, () => ({
  tools: [{ name: "", inputSchema: { type: "object", additionalProperties: false } }],
}));
app.on("host-context-changed", (context) => is<apps.Theme | undefined>(context.theme));
app.on(apps.NOTIFICATIONS_TOOLS_LIST_CHANGED_METHOD, () => {});
app.on("tool-result", ({ raw }) => is<unknown>(raw._meta?.["own/key"]));
is<unknown>((await app.callTool("anything", { a: 1 })).data);
is<apps.RequestID>(0);
// @ts-expect-error: the host sends this
app.request(apps.RESOURCE_TEARDOWN_METHOD, {});
// @ts-expect-error: and this
app.notify(apps.TOOL_RESULT_METHOD, {});
// @ts-expect-error: the view sends this
app.handle(apps.OPEN_LINK_METHOD, () => ({}));
// @ts-expect-error: a request is no notification
app.notify(apps.OPEN_LINK_METHOD, { url: "" });
// @ts-expect-error: only the sandbox proxy sends this
app.notify(apps.SANDBOX_PROXY_READY_METHOD, {});
// @ts-expect-error: wrong params
app.request(apps.OPEN_LINK_METHOD, { href: "" });
// @ts-expect-error: missing params
app.request(apps.OPEN_LINK_METHOD);
// @ts-expect-error: wrong result
app.handle(apps.TOOLS_LIST_METHOD, () => ({}));
// @ts-expect-error: no such event
app.on("tool-reslut", () => {});
// @ts-expect-error: a forbidden key
is<apps.ToolMeta>({ csp: {} });

const ui = apps.connectUI<Tools>();
ui.onData((data) => is<number>(data.high));
is<object[] | undefined>(ui.data()?.region.parts?.[0]?.parts);
is<number | undefined>((await ui.callTool("get_forecast")).structuredContent?.count);
is<apps.ContentBlock[] | undefined>((await ui.callTool("get-forecast", { city: "" })).content);
await ui.callTool('3 odd "names"', { any: "thing" });
// @ts-expect-error: arguments are required
ui.callTool("get-forecast");
// @ts-expect-error: not a unit
ui.callTool("get-forecast", { city: "", unit: "K" });
// @ts-expect-error: a view may not call it
ui.callTool("secret");
// @ts-expect-error: no such tool
ui.callTool("nope");
// @ts-expect-error: only a view's own calls return this
ui.onData((data) => data.count);

const typed = await apps.connect<Tools>({ name: "", version: "" });
typed.on("tool-result", ({ content }) => is<number | undefined>(content?.high));
is<number | undefined>((await typed.callTool("get_forecast")).data?.count);
// @ts-expect-error: a view may not call it
typed.callTool("secret");

ui.onInput((input) => is<string>(input.city));
ui.onData((_, result) => is<unknown>(result?._meta?.["own/rows"]));
is<number | undefined>(apps.dataOf(await ui.callTool("get_forecast"))?.count);
is<unknown>(apps.connectUI().input()?.["any key"]);
ui.updateModelContext({ saved: true }, "Saved.");
await apps.connect({ name: "", version: "", applyTheme: true });
// @ts-expect-error: not an argument
ui.input()?.town;
// @ts-expect-error: not a field of that tool's output
apps.dataOf(await ui.callTool("get_forecast"))?.high;
