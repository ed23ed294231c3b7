import type { Finding, Prepared } from "../common/api.js";
import { type Mode, REFUSAL } from "../common/features.js";
import * as wire from "../common/names.js";
import type { DisplayMode, HostContext, InitializeResult } from "../common/types.js";
import { Diagnosis } from "../diagnosis/diagnosis.js";
import { Channel, METHOD_NOT_FOUND } from "./channel.js";
import { Display } from "./display.js";
import { OpeningCall } from "./opening-call.js";
import type { MountOptions, Status } from "./options.js";
import { baseContext, initializeResult, missingFeature, type Theme } from "./profile.js";
import { refuse } from "./requests.js";
import { Sandbox } from "./sandbox.js";
import { Services } from "./services.js";

/** How long a view has to answer the teardown request, and how long if it awaits a call of its own. */
const TEARDOWN_MS = 1000;
const BUSY_TEARDOWN_MS = 5000;

export interface RunningListener {
  status(change: Partial<Status>): void;
  findings(found: Finding[]): void;
}

/** A view in its sandbox, from the first frame to the last. */
export class RunningView {
  readonly channel: Channel;
  readonly diagnosis: Diagnosis;
  readonly call: OpeningCall;
  readonly sandbox: Sandbox;
  readonly #options: MountOptions;
  readonly #view: Prepared;
  readonly #listener: RunningListener;
  readonly #display: Display;
  readonly #services: Services;
  readonly #lifetime = new AbortController();
  #theme: Theme;
  /** The context as the view knows it. */
  #sentContext: HostContext = {};
  #onReady: (() => void) | undefined;

  constructor(options: MountOptions, view: Prepared, declared: Finding[], listener: RunningListener) {
    const { connection, setup, tool, profile, callerHasDeadline = false } = options;
    this.#options = options;
    this.#view = view;
    this.#listener = listener;
    this.#theme = options.theme;
    const sandbox = new Sandbox(view, profile, (frame) => this.channel.receive(frame));
    this.sandbox = sandbox;
    this.diagnosis = new Diagnosis({
      connection,
      setup,
      view,
      inspector: sandbox,
      tool,
      profile,
      callerHasDeadline,
      declared,
      onChange: listener.findings,
    });
    this.#display = new Display(sandbox.element, profile, options.mode);
    this.channel = new Channel({
      strict: options.strict,
      earlyPushes: profile.earlyPushes,
      cancels: profile.cancelsCalls,
      post: (frame) => sandbox.post(frame),
      onFrame: (from, frame, dropped) =>
        options.listener.frame(from, frame, this.diagnosis.frame(from, frame, dropped !== undefined), dropped),
      answer: (method, params, signal) => this.#answer(method, params, signal),
      notified: (method, params) => this.#notified(method, params),
    });
    this.#services = new Services(options, view, this.channel, this.#lifetime.signal, this.diagnosis);
    this.call = new OpeningCall(options, this.channel, (call) => {
      this.diagnosis.call(call);
      listener.status({ call });
    });
  }

  start(): void {
    const { connection, container, tool } = this.#options;
    const { element } = this.sandbox;
    element.title = `The view of ${tool.name}`;
    element.classList.toggle("bordered", this.#view.meta?.[wire.META_BORDER] !== false);
    container.append(element);

    const observer = new ResizeObserver(() => this.#sendContextChanges());
    observer.observe(element);
    const stopListening = connection.listen({ notification: (notification) => this.#services.relay(notification) });
    this.#lifetime.signal.addEventListener("abort", () => {
      observer.disconnect();
      stopListening();
    });

    this.#declareModes(undefined);
    this.call.run(
      new Promise((resolve) => {
        this.#onReady = resolve;
      }),
    );
  }

  setTheme(theme: Theme): void {
    this.#theme = theme;
    this.#sendContextChanges();
  }

  setMode(mode: Mode): void {
    this.#display.prefer(mode);
    this.#update();
  }

  async close(): Promise<void> {
    this.call.cancel("The view is being torn down.");
    if (this.channel.ready && this.#options.profile.teardown) await this.#requestTeardown();
    this.#lifetime.abort();
    this.channel.close();
    this.diagnosis.close();
    this.sandbox.close();
  }

  #requestTeardown(): Promise<unknown> {
    return new Promise((resolve) => {
      this.channel.request(wire.TEARDOWN, {}).then(resolve, resolve);
      setTimeout(() => this.channel.running.length || resolve(null), TEARDOWN_MS);
      setTimeout(resolve, BUSY_TEARDOWN_MS);
    });
  }

  /** Reports a method that this host would not know. */
  #reportIfUnsupported(method: string): boolean {
    const feature = missingFeature(this.#options.profile, method);
    if (feature) this.diagnosis.used(feature);
    return feature !== undefined;
  }

  #answer(method: string, params: unknown, signal: AbortSignal): unknown {
    if (this.#reportIfUnsupported(method)) throw { code: METHOD_NOT_FOUND, message: REFUSAL };
    if (method === wire.INITIALIZE) return this.#initialize(params);
    if (method !== wire.REQUEST_MODE) return this.#services.answer(method, params, signal);
    return { [wire.GRANTED_MODE]: this.#requestMode(Object(params)[wire.ASKED_MODE]) };
  }

  #requestMode(asked: unknown): DisplayMode {
    const granted = this.#display.request(asked);
    if (!this.#display.hostHas(asked)) this.diagnosis.used("display-mode");
    else if (granted !== asked) {
      const [key, place] = this.#resourceModes
        ? [`${wire.META_MODES}`, `the resource's _meta.${wire.META}`]
        : [wire.APP_MODES, `the ${wire.APP_CAPABILITIES} that the view connects with`];
      this.diagnosis.askedUndeclaredMode({ asked: `${asked}`, granted, key, place });
    }
    this.#update();
    return granted;
  }

  #notified(method: string, params: unknown): void {
    if (this.#reportIfUnsupported(method)) return;
    switch (method) {
      case wire.PROXY_READY:
        this.#sendResource();
        break;
      case wire.INITIALIZED:
        this.#update();
        this.#onReady?.();
        break;
      case wire.SIZE_CHANGED:
        this.#display.resize(Object(params)[wire.HEIGHT]);
        this.#update();
        break;
      default:
        this.#services.notified(method, params);
    }
  }

  #sendResource(): void {
    const { [wire.META_CSP]: csp, [wire.META_PERMISSIONS]: permissions } = this.#view.meta ?? {};
    const params = {
      [wire.SANDBOX_HTML]: this.#view.html,
      ...(csp && { [wire.SANDBOX_CSP]: csp }),
      ...(permissions && { [wire.SANDBOX_PERMISSIONS]: permissions }),
    };
    this.channel.send({ method: wire.RESOURCE_READY, params });
  }

  #initialize(params: unknown): InitializeResult {
    const { profile, strict, tool, viewState } = this.#options;
    const { [wire.APP_INFO]: appInfo, [wire.APP_CAPABILITIES]: capabilities } = Object(params);
    if (strict && !appInfo) refuse(`params.${wire.APP_INFO} is required`);
    this.#listener.status({ hasTools: Boolean(capabilities?.[wire.APP_TOOLS]) });
    this.#declareModes(capabilities?.[wire.APP_MODES]);
    // What a sparse answer leaves out follows as a change.
    this.#sentContext = profile.sparse ? {} : this.#context;
    return initializeResult(profile, this.#sentContext, tool.definition, viewState.value);
  }

  /** The resource's list of modes outranks that of the handshake. */
  #declareModes(modes: unknown): void {
    this.#display.declareModes(this.#resourceModes || modes);
    this.#update();
  }

  get #resourceModes(): unknown {
    return wire.META_MODES && this.#view.meta?.[wire.META_MODES];
  }

  get #context(): HostContext {
    return { ...baseContext(this.#options.profile, this.#theme), ...this.#display.context };
  }

  /** The caller hears of a new mode first, since it lays out the container that is then measured. */
  #update(): void {
    const { mode, modes, sized } = this.#display;
    const shown = !this.#options.strict || (this.channel.ready && sized);
    this.#display.layOut(shown);
    this.#listener.status({ phase: shown ? "shown" : "hidden", mode, modes });
    this.#sendContextChanges();
  }

  #sendContextChanges(): void {
    if (!this.channel.ready || !this.#options.profile.contextChanges) return;
    const context = this.#context;
    const changed = Object.entries(context).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(this.#sentContext[key as keyof HostContext]),
    );
    this.#sentContext = context;
    if (changed.length) this.channel.notify(wire.CONTEXT_CHANGED, Object.fromEntries(changed));
  }
}
