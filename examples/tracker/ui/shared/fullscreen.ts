import { type App, REQUEST_DISPLAY_MODE_METHOD } from "../../mcpapps/ts/index.js";
import { sayError } from "./feedback.js";

/** Makes a button switch to fullscreen and back. It is shown only while the host has that mode. */
export function offerFullscreen<Tools>(view: App<Tools>, button: HTMLButtonElement): void {
  let mode = view.hostContext.displayMode;
  const update = (next = mode): void => {
    mode = next;
    button.hidden = !view.hostContext.availableDisplayModes?.includes("fullscreen");
    button.textContent = mode === "fullscreen" ? "Exit fullscreen" : "Fullscreen";
  };
  // A host may grant a mode in its answer alone, and may change it by itself.
  button.onclick = () =>
    view
      .request(REQUEST_DISPLAY_MODE_METHOD, { mode: mode === "fullscreen" ? "inline" : "fullscreen" })
      .then((answer) => update(answer.mode), sayError);
  view.on("host-context-changed", (changes) => update(changes.displayMode));
  update();
}
