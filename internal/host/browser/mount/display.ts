import type { Profile } from "../common/api.js";
import type { Mode } from "../common/features.js";
import { inlineHeight } from "../common/inline-height.js";
import * as wire from "../common/names.js";
import type { DisplayMode, HostContext } from "../common/types.js";

const ON_THE_WIRE: Record<Mode, DisplayMode> = { inline: wire.INLINE, fullscreen: wire.FULLSCREEN, pip: wire.PIP };

/** As a browser sizes an iframe that nobody has sized. */
const DEFAULT_HEIGHT = 150;

/** How much room a view has, and in which display mode. */
export class Display {
  readonly #frame: HTMLIFrameElement;
  readonly #profile: Profile;
  #modes: Mode[] = ["inline"];
  #preferred: Mode;
  #height: number | undefined;

  constructor(frame: HTMLIFrameElement, profile: Profile, preferred: Mode) {
    this.#frame = frame;
    this.#profile = profile;
    this.#preferred = preferred;
  }

  /** Those that the view has declared and the host has. */
  get modes(): Mode[] {
    return this.#modes;
  }

  get mode(): Mode {
    return this.#modes.includes(this.#preferred) ? this.#preferred : (this.#modes[0] ?? "inline");
  }

  get sized(): boolean {
    return this.#height !== undefined;
  }

  /** Takes the view's list of modes. A view that lists none is shown inline. */
  declareModes(declared: unknown): void {
    const modes = this.#profile.modes.filter((mode) => Array.isArray(declared) && declared.includes(ON_THE_WIRE[mode]));
    this.#modes = modes.length ? modes : ["inline"];
  }

  /** The preference holds until the view declares that mode. */
  prefer(mode: Mode): void {
    this.#preferred = mode;
  }

  hostHas(mode: unknown): boolean {
    return this.#profile.modes.some((offered) => ON_THE_WIRE[offered] === mode);
  }

  /** Takes the view's own request, which changes nothing unless it can be granted. */
  request(asked: unknown): DisplayMode {
    this.#preferred = this.#modes.find((mode) => ON_THE_WIRE[mode] === asked) ?? this.#preferred;
    return ON_THE_WIRE[this.mode];
  }

  resize(height: unknown): void {
    if (typeof height === "number" && Number.isFinite(height)) this.#height = Math.max(height, 0);
  }

  layOut(shown: boolean): void {
    const inline = this.mode === "inline";
    this.#frame.classList.toggle("concealed", !shown);
    Object.assign(this.#frame.style, {
      display: "block",
      width: "100%",
      height: inline ? `${inlineHeight(this.#profile, this.#height ?? DEFAULT_HEIGHT)}px` : "100%",
      // With display:none no animation frame would fire, and the official SDK waits for one to send its size.
      opacity: shown ? "" : "0",
      pointerEvents: shown ? "" : "none",
    });
  }

  get context(): HostContext {
    const { clientWidth, clientHeight } = this.#frame;
    const { flexibleWidth, fixedHeight, heightLimit, modes } = this.#profile;
    return {
      [wire.MODE]: ON_THE_WIRE[this.mode],
      [wire.MODES]: modes.map((mode) => ON_THE_WIRE[mode]),
      [wire.DIMENSIONS]:
        this.mode === "inline"
          ? {
              [flexibleWidth ? wire.ROOM_MAX_WIDTH : wire.ROOM_WIDTH]: clientWidth,
              ...(heightLimit > 0 && { [fixedHeight ? wire.ROOM_HEIGHT : wire.ROOM_MAX_HEIGHT]: heightLimit }),
            }
          : { [wire.ROOM_WIDTH]: clientWidth, [wire.ROOM_HEIGHT]: clientHeight },
    };
  }
}
