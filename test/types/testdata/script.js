/** @import { Tools } from "./p/ts/tools.js" */

/** @type {SynapseUI.Client<Tools>} */
const ui = window.SynapseUI.connect();
ui.onData((data) => data.high.toFixed());
ui.onError((error) => error instanceof SynapseUI.ToolCallError && error.result.isError);
ui.callTool("get_forecast").then((result) => SynapseUI.dataOf(result)?.count.toFixed());
// @ts-expect-error: not a field
ui.onData((data) => data.low);
// @ts-expect-error: not a city
ui.callTool("get-forecast", { city: 1 });

Synapse.connect({ name: "", version: "" }).then((app) => {
  app.request("ui/open-link", { url: "" });
  // @ts-expect-error: not a method
  app.request("ui/open-url", { url: "" });
});
