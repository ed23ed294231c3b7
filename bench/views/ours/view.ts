import { connectUI } from "../../../out/ts/index.js";
import { onRoll, show } from "../dice.js";

const ui = connectUI({ name: "dice", version: "1" });
ui.onData(show);
onRoll(async () => show((await ui.callTool("roll", {})).structuredContent));
