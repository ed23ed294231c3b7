import { type Cleanups, listen } from "./events.js";
import { measurer } from "./measure.js";

/** Reports a height, by default the page's own. */
export type Resize = (height?: number) => void;

/**
 * Reports the page's height now, and again when it changes. Without `follow` it stops at the first
 * height that it could measure: a hidden frame has none. Returns the client's `resize`.
 */
export const watchSize = (cleanups: Cleanups, report: (height: number) => void, follow: boolean): Resize => {
  const root = document.documentElement;
  let height: number | undefined;
  let overflow: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const check = (): void => {
    clearTimeout(timer);
    timer = undefined;
    if (height && !follow) return;
    const measured = measure();
    // Content that moved exactly as the frame did follows the frame, as calc(100vh + 1em) does.
    if (measured !== height && measured - innerHeight !== overflow) report(measured);
    height = measured;
    overflow = measured - innerHeight;
  };

  // Measuring before the browser paints saves a second paint. The timer is for a frame that is
  // hidden or off the screen, where animation frames never fire.
  const schedule = (): void => {
    timer ??= setTimeout(check, 100);
    requestAnimationFrame(() => timer && check());
  };

  const resizes = new ResizeObserver(schedule);
  const measure = measurer(root, resizes);
  const mutations = new MutationObserver(() => {
    // The page itself changed, so the next height is no echo of the frame's.
    overflow = undefined;
    schedule();
  });
  mutations.observe(root, { attributes: true, characterData: true, childList: true, subtree: true });
  listen(cleanups, window, "resize", schedule);
  // WebKit sends no resize event when a hidden frame is shown before its first layout.
  resizes.observe(root);
  cleanups.add(() => {
    resizes.disconnect();
    mutations.disconnect();
    clearTimeout(timer);
    timer = undefined;
  });

  // No observer runs in a frame that is display:none, and a host may wait for a size to show it.
  check();

  return (chosen) => {
    // An earlier change that still waits to be measured would otherwise overwrite this height.
    if (timer) check();
    report(chosen ?? measure());
  };
};
