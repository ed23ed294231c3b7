import type { App } from "./api.js";
import { type StateStorage, storageOf, type ViewState } from "./react-wire.js";

/** A view's state. It lives in memory, and is copied to a host that stores it. */
export interface StateKeeper {
  /** Replaces the keys that `changes` has. */
  change(changes: ViewState): void;
  /** Takes in what the host has saved. What the view has set in the meantime wins. */
  attach(app: App): void;
}

export const keepState = (changed: (state: ViewState) => void): StateKeeper => {
  let state: ViewState = {};
  let storage: StateStorage = {};
  let isUnsaved = false;
  let saving: Promise<void> | undefined;

  // One save runs at a time, so that a slow one cannot land on top of a later one.
  const save = (): void => {
    if (saving || !isUnsaved || !storage.save) return;
    isUnsaved = false;
    saving = storage
      .save(state)
      .catch(console.error)
      .then(() => {
        saving = undefined;
        save();
      });
  };

  return {
    change: (changes) => {
      state = { ...state, ...changes };
      isUnsaved = true;
      changed(state);
      save();
    },
    attach: (app) => {
      storage = storageOf(app);
      state = { ...storage.saved, ...state };
      changed(state);
      save();
      app.on("teardown", async () => {
        while (saving) await saving;
      });
    },
  };
};
