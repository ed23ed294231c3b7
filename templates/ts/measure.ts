/**
 * Lists the elements that lay the page out, parents first: those nearest the root, and below them
 * the children of tall ones. The list stays short however large the page is.
 */
const outline = (root: Element): Element[] => {
  const maxNearRoot = 100;
  const maxBelowTall = 400;
  const maxChildren = 50;
  const elements = [root];
  for (const element of elements) {
    if (elements.length < (element.clientHeight > innerHeight / 2 ? maxBelowTall : maxNearRoot)) {
      elements.push(...[].slice.call(element.children, 0, maxChildren));
    }
  }
  return elements;
};

/** Returns the way to measure the height that the page needs. `resizes` gets the elements to watch. */
export const measurer = (root: Element, resizes: ResizeObserver): (() => number) => {
  // The frame's height when an element was first seen, or 0 once the two have differed.
  const firstHeights = new WeakMap<Element, number>();

  const followsFrame = (element: Element): boolean => {
    const minUsableHeight = 100;
    const defaultHeight = 400;
    const first = firstHeights.get(element) ?? (innerHeight < minUsableHeight ? defaultHeight : innerHeight);
    if (!first) return false;
    resizes.observe(element);
    const style = getComputedStyle(element);
    const follows = [style.height, style.minHeight].some((size) => (parseFloat(size) - innerHeight) ** 2 < 1);
    firstHeights.set(element, follows ? first : 0);
    return follows;
  };

  return () => {
    // A hidden frame has no layout, or in Firefox one that is zero pixels wide.
    if (!innerHeight) return 0;
    const restore: (() => void)[] = [];
    // An animation changes a style without a DOM mutation.
    const override = (element: Element, style: Keyframe): void => {
      const animation = element.animate({ ...style, offset: 0 }, 1);
      restore.unshift(() => animation.cancel());
    };

    const elements = outline(root).reverse();
    for (const element of elements) {
      const top = element.scrollTop;
      if (top) {
        restore.push(() => {
          // Setting it needlessly would stop a smooth scroll.
          if (element.scrollTop !== top) element.scrollTop = top;
        });
      }
    }

    // An element at 100% or 100vh is as tall as we last said, so the page could never shrink.
    const followers = elements.filter(followsFrame);
    for (const element of followers) override(element, { height: "auto", minHeight: 0 });

    // scrollHeight counts what hangs out of the flow, but is never less than the frame's height.
    // Moving the page down by that much lets it tell a smaller one.
    const shift = root.scrollHeight > Math.ceil(root.getBoundingClientRect().height) ? innerHeight : 0;
    if (shift) override(root, { position: "relative", top: `${shift}px`, scrollbarWidth: "none" });

    // A map, a canvas or a video has no content to take a height from.
    for (const element of followers) {
      if (!element.clientHeight || "height" in element) override(element, { height: `${firstHeights.get(element)}px` });
    }

    const height = Math.max(Math.ceil(root.getBoundingClientRect().height), root.scrollHeight - shift);
    for (const step of restore) step();
    return height;
  };
};
