import { type Cleanups, undo } from "./events.js";

/**
 * Reports the page's height now, and again when it changes. Without `follow` it stops at the first
 * height that it could measure: a hidden frame has none. Returns the way to measure.
 */
export const watchSize = (cleanups: Cleanups, report: (height: number) => void, follow: boolean): (() => number) => {
  const root = document.documentElement;
  // Elements once seen at another height than the frame's, so not sized by it.
  const independent = new WeakSet<Element>();
  let height: number | undefined;
  let overflow: number | undefined;

  /**
   * An element at 100% or 100vh is as tall as we last said, so the page could never shrink. Those
   * take their content's height while we measure. An animation does that without a DOM mutation.
   */
  const measure = (): number => {
    const restore: Cleanups = [];
    // Children come first, since relaxing a parent changes their height and their scroll position.
    for (const element of [...document.querySelectorAll("*")].reverse()) {
      const top = element.scrollTop;
      if (!independent.has(element)) {
        const style = getComputedStyle(element);
        resizes.observe(element);
        if (![style.height, style.minHeight].some((size) => (parseFloat(size) - innerHeight) ** 2 < 1)) {
          if (innerHeight) independent.add(element);
        } else if (element.firstChild) {
          const relaxed = element.animate({ height: "auto", minHeight: 0, offset: 0 }, 1);
          restore.unshift(() => relaxed.cancel());
        }
      }
      if (top) {
        restore.push(() => {
          // Setting it needlessly would stop a smooth scroll.
          if (element.scrollTop !== top) element.scrollTop = top;
        });
      }
    }
    const measured = Math.ceil(root.getBoundingClientRect().height);
    undo(restore);
    return measured;
  };

  const check = (echo?: number): void => {
    if (height && !follow) return;
    const measured = measure();
    // Content that moved exactly as the frame did follows the frame, as calc(100vh + 1em) does.
    if (measured !== height && measured - innerHeight !== echo) report(measured);
    height = measured;
    overflow = measured - innerHeight;
  };

  const resizes = new ResizeObserver(() => check(overflow));
  const mutations = new MutationObserver(() => check());
  mutations.observe(root, { attributes: true, characterData: true, childList: true, subtree: true });
  cleanups.push(
    () => resizes.disconnect(),
    () => mutations.disconnect(),
  );

  // No observer runs in a frame that is display:none, and a host may wait for a size to show it.
  check();
  return measure;
};
