/**
 * Gives a page a clock that a test can move, for `page.evaluate`. It also runs by itself. Unlike Playwright's, it
 * leaves the page's frames alone, so a view keeps real time while its host does not.
 */
export const installClock = () => {
  const [realNow, realSet, realClear] = [performance.now.bind(performance), setTimeout, clearTimeout];
  const timers = new Map();
  let ahead = 0;

  performance.now = () => realNow() + ahead;
  window.clearTimeout = (id) => {
    timers.delete(id);
    realClear(id);
  };
  window.setTimeout = (callback, ms = 0, ...args) => {
    const fire = () => {
      clearTimeout(id);
      callback(...args);
    };
    const id = realSet(fire, ms <= clock.dropsUpTo ? 0 : ms);
    timers.set(id, { fire, due: performance.now() + ms });
    return id;
  };

  window.clock = {
    /** Pauses of at most this many milliseconds are left out. */
    dropsUpTo: 0,
    /** Jumps ahead, and fires the timers on the way in order. */
    async skip(ms) {
      const end = performance.now() + ms;
      const moveTo = (time) => (ahead += Math.max(0, time - performance.now()));
      const next = () => [...timers.values()].sort((a, b) => a.due - b.due)[0];
      for (let timer = next(); timer?.due <= end; timer = next()) {
        moveTo(timer.due);
        timer.fire();
        // What awaited this timer may set the next.
        await new Promise((resolve) => realSet(resolve));
      }
      moveTo(end);
    },
  };
};
