import { byId } from "./dom.js";

const message = byId("message", HTMLElement);

/** Writes the status line, which screen readers announce. */
export function say(text: string, isError = false): void {
  message.textContent = text;
  message.classList.toggle("error", isError);
}

export function sayError(error: Error): void {
  say(error.message || "The request was cancelled.", true);
}

let latest: Promise<unknown> | undefined;

/** Renders the data of a tool call, or says why it failed. A slow call never overwrites a later one. */
export async function show<Data>(call: Promise<Data | null>, render: (data: Data) => void): Promise<void> {
  latest = call;
  try {
    const data = await call;
    if (data === null) throw new Error("The tool returned nothing.");
    if (call === latest) render(data);
  } catch (error) {
    if (call === latest) sayError(error as Error);
  }
}
