import type { UIClient } from "./api.js";
import { emit, type Handler, subscribe } from "./events.js";
import type * as wire from "./wire.js";

/** A view's state. It lives in memory, and is copied to a host that stores it. */
export interface StateKeeper {
  members: Pick<UIClient, "viewState" | "onViewState" | "setViewState">;
  /** Takes in what the host has saved. What the view has set in the meantime wins. */
  attach(storage: wire.StateStorage): void;
  /** Settles once the host has every change. Undefined if it has them already. */
  saving(): Promise<void> | undefined;
}

export const keepState = (failed: (error: unknown) => void): StateKeeper => {
  const handlers = new Set<Handler>();
  const empty: wire.Arguments = {};
  let state = empty;
  let storage: wire.StateStorage = {};
  let isUnsaved = false;
  let saving: Promise<void> | undefined;

  // One save runs at a time, so that a slow one cannot land on top of a later one.
  const save = (): Promise<void> | undefined => {
    if (!saving && isUnsaved && storage.save) {
      isUnsaved = false;
      saving = storage
        .save(state)
        .catch(failed)
        .then(() => {
          saving = undefined;
          return save();
        });
    }
    return saving;
  };

  const change = (next: wire.Arguments): void => {
    state = next;
    save();
    // Each handler gets the state as it is by then, since an earlier one may have changed it again.
    for (const handler of [...handlers]) emit([handler], state);
  };

  return {
    members: {
      viewState: () => state as never,
      onViewState: (handler) => subscribe(handlers, handler, state === empty ? undefined : state),
      setViewState: (keys) => {
        isUnsaved = true;
        change({ ...state, ...keys });
      },
    },
    attach: (hostStorage) => {
      storage = hostStorage;
      change({ ...storage.saved, ...state });
    },
    saving: () => saving,
  };
};
