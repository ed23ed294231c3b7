// What survives a reload. It is kept for one tab, and goes with it, since arguments may hold secrets.

/** Gives undefined if the browser refuses, as when it blocks all storage or the quota is spent. */
const attempt = <T>(use: () => T): T | undefined => {
  try {
    return use();
  } catch {
    return undefined;
  }
};

const known = new Map<string, string>(attempt(() => Object.entries(sessionStorage)));

export const loadSaved = (key: string): string | undefined => known.get(key);

export const saveForReload = (key: string, value: string): void => {
  known.set(key, value);
  attempt(() => {
    // A value that is refused lasts until the reload. An older one must not come back then.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, value);
  });
};
