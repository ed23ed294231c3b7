// What survives a reload. It is kept for one tab, and goes with it, since arguments may hold secrets.

const known = new Map<string, string>(Object.entries(sessionStorage));

export const loadSaved = (key: string): string | undefined => known.get(key);

export const saveForReload = (key: string, value: string): void => {
  known.set(key, value);
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // It is over the browser's quota, so it lasts until the reload. An older value must not come back then.
    sessionStorage.removeItem(key);
  }
};
