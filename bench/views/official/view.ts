import { App, applyDocumentTheme, applyHostStyleVariables } from "@modelcontextprotocol/ext-apps";
import { onRoll, show } from "../dice.js";

const app = new App({ name: "dice", version: "1" });

function applyTheme(): void {
  const { theme, styles } = app.getHostContext() ?? {};
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

app.ontoolresult = (result) => show(result.structuredContent);
app.onhostcontextchanged = applyTheme;
onRoll(async () => show((await app.callServerTool({ name: "roll", arguments: {} })).structuredContent));
app.connect().then(applyTheme);
