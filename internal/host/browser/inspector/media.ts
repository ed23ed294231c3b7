// What a page draws and plays without changing its DOM.

import { spy } from "./spy.js";

const DRAW_CALLS = ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];

const contextKinds = new WeakMap<object, unknown>();
const drawCounts = new WeakMap<object, number>();
let sounds = 0;
let unknowns = 0;

export const watchMedia = (): void => {
  spy(HTMLCanvasElement.prototype, "getContext", (canvas, [kind]) => {
    if (!contextKinds.has(canvas)) contextKinds.set(canvas, kind);
  });
  spy(HTMLCanvasElement.prototype, "transferControlToOffscreen", (canvas) => contextKinds.set(canvas, "offscreen"));
  // WebGL's pixels are gone once they are on the screen, so its drawing is counted instead.
  for (const context of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
    const methods: Record<string, object> = Object(context?.prototype);
    for (const name of DRAW_CALLS.filter((name) => name in methods)) {
      spy(methods, name, ({ canvas = {} }) => drawCounts.set(canvas, (drawCounts.get(canvas) ?? 0) + 1));
    }
  }
  spy(HTMLMediaElement.prototype, "play", () => sounds++);
  if (window.AudioNode) spy(AudioNode.prototype, "connect", () => sounds++);
  if (window.SpeechSynthesis) spy(SpeechSynthesis.prototype, "speak", () => sounds++);
};

/** What cannot be read may have changed, so no two of these are equal. */
const unknown = (): string => `unknown ${unknowns++}`;

const pixelsOf = (canvas: HTMLCanvasElement): string => {
  const kind = contextKinds.get(canvas);
  if (kind === undefined) return "";
  if (`${kind}`.includes("webgl")) return `${drawCounts.get(canvas)}`;
  try {
    return kind === "2d" ? canvas.toDataURL() : unknown();
  } catch {
    return unknown(); // It holds a picture from another origin.
  }
};

const stateOf = (element: Element): string[] => {
  if (element instanceof HTMLCanvasElement) return [pixelsOf(element)];
  if (element.matches("iframe, object, embed")) return [unknown()];
  return element.matches("img, audio, video, source") ? [Object(element).src + Object(element).srcset] : [];
};

/** Changes when these elements show another picture, or the page makes a sound. */
export const mediaState = (elements: Element[]): string => JSON.stringify([sounds, elements.flatMap(stateOf)]);
