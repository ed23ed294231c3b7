/** What `destroy()` has to undo. */
export type Cleanups = (() => void)[];

export const undo = (cleanups: Cleanups): void => {
  for (const cleanup of cleanups.splice(0)) cleanup();
};

export const listen = <E extends Event>(
  cleanups: Cleanups,
  target: EventTarget | undefined,
  type: string,
  listener: (event: E) => void,
): void => {
  target?.addEventListener(type, listener as EventListener);
  cleanups.push(() => target?.removeEventListener(type, listener as EventListener));
};

/** Runs a function after a delay, unless the cleanups run first. */
export const later = (cleanups: Cleanups, run: () => void, milliseconds: number): void => {
  const timer = setTimeout(run, milliseconds);
  cleanups.push(() => clearTimeout(timer));
};

export type Handler = (...args: never[]) => unknown;

/** A handler that throws or rejects stops nothing else. */
export const emit = (handlers: Iterable<Handler>, ...args: unknown[]): Promise<void>[] =>
  [...handlers].map(async (handler) => {
    try {
      await handler(...(args as never[]));
    } catch (error) {
      console.error(error);
    }
  });

/** Adds a handler, and calls it at once if there is a latest value. Returns the way to remove it. */
export const subscribe = (handlers: Set<Handler>, handler: Handler, ...latest: unknown[]): (() => void) => {
  handlers.add(handler);
  if (latest[0] != null) emit([handler], ...latest);
  return () => handlers.delete(handler);
};
