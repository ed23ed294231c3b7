/** What `destroy()` has to undo. */
export type Cleanups = Set<() => void>;

export const undo = (cleanups: Cleanups): void => {
  for (const cleanup of cleanups) {
    cleanups.delete(cleanup);
    cleanup();
  }
};

/** Returns the way to run a cleanup early. It then leaves the set, with all that it refers to. */
const addCleanup = (cleanups: Cleanups, cleanup: () => void): (() => void) => {
  cleanups.add(cleanup);
  return () => {
    cleanups.delete(cleanup);
    cleanup();
  };
};

/** Returns the way to stop listening. */
export const listen = <E extends Event>(
  cleanups: Cleanups,
  target: EventTarget | undefined,
  type: string,
  listener: (event: E) => void,
): (() => void) => {
  target?.addEventListener(type, listener as EventListener);
  return addCleanup(cleanups, () => target?.removeEventListener(type, listener as EventListener));
};

/** Runs a function after a delay, unless the cleanups run first. */
export const later = (cleanups: Cleanups, run: () => void, milliseconds: number): void => {
  const cancel = addCleanup(cleanups, () => clearTimeout(timer));
  const timer = setTimeout(() => {
    cancel();
    run();
  }, milliseconds);
};

export type Handler = (...args: never[]) => unknown;

/** A handler that throws or rejects stops nothing else, and is reported as any uncaught error is. */
export const emit = (handlers: Iterable<Handler>, ...args: unknown[]): Promise<void>[] =>
  [...handlers].map(async (handler) => {
    try {
      await handler(...(args as never[]));
    } catch (error) {
      reportError(error);
    }
  });

/** Adds a handler, and calls it at once if there is a latest value. Returns the way to remove it. */
export const subscribe = (handlers: Set<Handler>, handler: Handler, ...latest: unknown[]): (() => void) => {
  handlers.add(handler);
  if (latest[0] != null) emit([handler], ...latest);
  return () => handlers.delete(handler);
};
