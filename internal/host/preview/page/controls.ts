import type { Profile, Setup } from "../../browser/common/api.js";
import type { Mode } from "../../browser/common/features.js";
import type { MountOptions } from "../../browser/mount/options.js";
import { byId } from "./dom.js";
import { explainHost } from "./host-notes.js";
import { loadSaved, saveForReload } from "./storage.js";

const CONTROLS = ["host", "theme", "width", "mode", "strict", "strip", "hold", "partial"] as const;
export type Control = (typeof CONTROLS)[number];

export type Settings = Pick<MountOptions, "profile" | "theme" | "mode" | "strict" | "strip" | "hold" | "partial">;

/** For a host that names no width. */
const USUAL_WIDTH = 640;

const select = (id: Control): HTMLSelectElement => byId(id);
const isTicked = (id: Control): boolean => byId<HTMLInputElement>(id).checked;

/** The controls that say how the host behaves. They survive a reload. */
export class Controls {
  readonly #setup: Setup;

  constructor(setup: Setup, onChange: (control: Control) => void) {
    this.#setup = setup;
    select("host").append(...setup.profiles.map(({ name }) => new Option(name, name)));
    select("host").value = setup.profile;
    if (matchMedia("(prefers-color-scheme: dark)").matches) select("theme").value = "dark";
    for (const id of CONTROLS) {
      // A different --host outranks what was picked under the last one.
      const key = id === "host" ? `host:${setup.profile}` : id;
      const control = byId<HTMLInputElement | HTMLSelectElement>(id);
      const saved = loadSaved(key);
      if (control instanceof HTMLInputElement) control.checked = saved ? saved === "true" : control.checked;
      else if (Array.from(control.options).some(({ value }) => value === saved)) control.value = `${saved}`;
      control.onchange = () => {
        saveForReload(key, control instanceof HTMLInputElement ? `${control.checked}` : control.value);
        this.#apply();
        onChange(id);
      };
    }
    this.#apply();
  }

  get settings(): Settings {
    return {
      profile: this.#setup.profiles[select("host").selectedIndex] as Profile,
      theme: select("theme").value as Settings["theme"],
      mode: (loadSaved("mode") ?? "inline") as Mode,
      strict: isTicked("strict"),
      strip: isTicked("strip"),
      hold: isTicked("hold"),
      partial: isTicked("partial"),
    };
  }

  /** Shows the mode that the view is in, which need not be the one wished for, and those that it can have. */
  showMode(mode: Mode, possible: Mode[]): void {
    select("mode").value = mode;
    for (const option of Array.from(select("mode").options)) {
      option.disabled = option.value !== mode && !possible.includes(option.value as Mode);
    }
    select("mode").title = "A mode needs both the view to declare it and the host to have it.";
  }

  #apply(): void {
    const { profile, theme } = this.settings;
    document.documentElement.style.colorScheme = theme;
    explainHost(profile);

    const pixels = profile.width || USUAL_WIDTH;
    const fixed = profile.width > 0 && !profile.flexibleWidth;
    byId("host-width").textContent = fixed ? `Host: ${pixels} px` : `Host: ≤ ${pixels} px`;
    const ofHost = fixed ? `${pixels}px` : `min(100%, ${pixels}px)`;
    const { value } = select("width");
    byId("stage").style.setProperty("--width", value === "host" ? ofHost : value);
  }
}
