import type { HostNotifications, ViewRequests } from "../../../out/ts/directions.js";
import type { CallToolResult, HostContext, RequestID, SizeChangedParams } from "../../../out/ts/types.js";
import { applyControls, CAPABILITIES, chooseMode, currentContext } from "./context.js";
import { byId, element, isChecked, messageOf, showAsked, showProblem } from "./dom.js";
import { Log } from "./log.js";
import * as wire from "./names.js";
import type { Trouble } from "./sandbox.js";
import { ask, type ListedTool, type Mounted } from "./server.js";

/** How long a view gets before the page says why it is blank. */
const PATIENCE_MS = 2500;
const TEARDOWN_WAIT_MS = 1000;

type Answers = {
  [M in keyof ViewRequests]?: (
    params: ViewRequests[M]["params"],
    signal: AbortSignal,
  ) => ViewRequests[M]["result"] | Promise<ViewRequests[M]["result"]>;
};

const asDelivered = (result: CallToolResult): CallToolResult => {
  const { [wire.STRUCTURED]: _structured, _meta, ...rest } = result;
  return isChecked("strip") ? rest : result;
};

const noted = (what: string, detail: unknown): Record<string, never> => {
  showAsked(what, detail);
  return {};
};

/** The host's side of one mounted view. */
export class Host {
  readonly #frame = element("iframe", "concealed");
  readonly #strict = isChecked("strict");
  readonly #lifetime = new AbortController();
  readonly #call = new AbortController();
  readonly #running = new Map<unknown, AbortController>();
  readonly #held: object[] = [];
  readonly #tool: ListedTool;
  readonly #view: Mounted;
  readonly #origin: string;
  readonly #log: Log;
  #context: HostContext = {};
  #greeted = false;
  #ready = false;
  #height: number | undefined;
  #timer: number | undefined;
  #retract: (() => void) | undefined;
  #tornDown: (() => void) | undefined;

  constructor(tool: ListedTool, view: Mounted, args: Record<string, unknown>) {
    this.#tool = tool;
    this.#view = view;
    this.#origin = new URL(view.url).origin;
    this.#log = new Log(view.id);
    addEventListener("message", (event) => this.#hear(event), { signal: this.#lifetime.signal });
    Object.assign(this.#frame, { title: `The view of ${tool.name}`, allow: view.allow, src: view.url });
    this.#frame.setAttribute("sandbox", "allow-scripts allow-same-origin allow-forms");
    this.#frame.classList.toggle("bordered", view.meta?.[wire.META_BORDER] !== false);
    byId("stage").append(this.#frame);
    this.#reveal();
    this.#push(wire.TOOL_INPUT, { [wire.INPUT]: args });
    this.#callTool(args);
  }

  /** Tells the view what the page's controls have changed. */
  updateContext(): void {
    const next = currentContext(this.#frame);
    const changed = Object.entries(next).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(this.#context[key as keyof HostContext]),
    );
    this.#context = next;
    if (this.#greeted && changed.length) this.#push(wire.CONTEXT_CHANGED, Object.fromEntries(changed));
  }

  cancel(reason = "Cancelled in the preview"): void {
    this.#call.abort();
    byId<HTMLButtonElement>("cancel").disabled = true;
    this.#push(wire.TOOL_CANCELLED, { [wire.REASON]: reason });
  }

  async tearDown(): Promise<void> {
    if (this.#lifetime.signal.aborted || this.#tornDown) return;
    for (const controller of [this.#call, ...this.#running.values()]) controller.abort();
    if (this.#ready) {
      await new Promise<void>((resolve) => {
        this.#tornDown = resolve;
        setTimeout(resolve, TEARDOWN_WAIT_MS);
        this.#send({ id: "teardown", method: wire.TEARDOWN, params: {} });
      });
    }
    this.#lifetime.abort();
    clearTimeout(this.#timer);
    this.#frame.remove();
    byId("status").textContent = "The view was torn down.";
    for (const id of ["cancel", "teardown"]) byId<HTMLButtonElement>(id).disabled = true;
  }

  async #callTool(args: object): Promise<void> {
    const { signal } = this.#call;
    for (const id of ["cancel", "teardown"]) byId<HTMLButtonElement>(id).disabled = false;
    try {
      const result = await ask("call", { tool: this.#tool.name, arguments: args, from: "page" }, signal);
      if (isChecked("hold"))
        await new Promise((release) => byId("hold").addEventListener("change", release, { signal }));
      byId<HTMLButtonElement>("cancel").disabled = true;
      this.#push(wire.TOOL_RESULT, asDelivered(result));
    } catch (error) {
      if (signal.aborted) return;
      showProblem("The tool call failed", messageOf(error));
      this.cancel(messageOf(error));
    }
  }

  #send(message: object): void {
    if (this.#lifetime.signal.aborted) return;
    const frame = { jsonrpc: "2.0", ...message };
    this.#log.add("host", frame);
    this.#frame.contentWindow?.postMessage(frame, this.#origin);
  }

  /** A host must push nothing before the view is ready. */
  #push<M extends keyof HostNotifications>(method: M, params: HostNotifications[M]["params"]): void {
    if (this.#ready) this.#send({ method, params });
    else this.#held.push({ method, params });
  }

  #hear({ source, origin, data }: MessageEvent): void {
    if (source !== this.#frame.contentWindow || origin !== this.#origin) return;
    const trouble = (data as Partial<Trouble> | null)?.previewTrouble;
    if (trouble) {
      showProblem(`${trouble[0]}`, `${trouble[1]}`);
      return;
    }
    const { jsonrpc, id, method, params = {} } = Object(data);
    const early = !this.#greeted && method !== wire.INITIALIZE && method !== wire.PROXY_READY;
    const dropped = early && this.#strict;
    this.#log.add("view", data ?? null, dropped ? `Dropped: it came before ${wire.INITIALIZE}.` : undefined);
    if (dropped || jsonrpc !== "2.0") return;
    if (method === undefined) {
      if (id === "teardown") this.#tornDown?.();
    } else if (id === undefined) this.#notified(method, Object(params));
    else this.#answer(id, method, Object(params));
  }

  #notified(method: string, params: object): void {
    switch (method) {
      case wire.PROXY_READY: {
        const { [wire.META_CSP]: csp, [wire.META_PERMISSIONS]: permissions } = this.#view.meta ?? {};
        const resource = {
          [wire.SANDBOX_HTML]: this.#view.html,
          ...(csp && { [wire.SANDBOX_CSP]: csp }),
          ...(permissions && { [wire.SANDBOX_PERMISSIONS]: permissions }),
        };
        this.#send({ method: wire.RESOURCE_READY, params: resource });
        this.#timer = setTimeout(() => this.#diagnose(), PATIENCE_MS);
        break;
      }
      case wire.INITIALIZED:
        this.#ready = true;
        for (const message of this.#held.splice(0)) this.#send(message);
        break;
      case wire.SIZE_CHANGED:
        this.#height = (params as SizeChangedParams)[wire.HEIGHT] ?? this.#height;
        if (this.#height !== undefined) this.#frame.style.setProperty("--height", `${Number(this.#height)}px`);
        break;
      case wire.CANCELLED:
        this.#running.get(Object(params)[wire.CANCELLED_ID])?.abort();
        break;
      case wire.LOG:
        showAsked("Log", params);
        break;
      case wire.REQUEST_TEARDOWN:
        showAsked("Tear down", "The view asks to be closed.");
        break;
    }
    this.#reveal();
  }

  readonly #answers: Answers = {
    [wire.INITIALIZE]: ({ [wire.APP_INFO]: appInfo }) => {
      if (!appInfo && this.#strict) throw { code: -32602, message: `params.${wire.APP_INFO} is required` };
      this.#greeted = true;
      this.#context = currentContext(this.#frame);
      return {
        [wire.HOST_PROTOCOL]: wire.OUR_PROTOCOL,
        [wire.HOST_INFO]: { [wire.PEER_NAME]: "synapsegen preview", [wire.PEER_VERSION]: "0" },
        [wire.HOST_CAPABILITIES]: CAPABILITIES,
        [wire.HOST_CONTEXT]: { ...this.#context, [wire.TOOL_INFO]: { [wire.TOOL]: this.#tool.definition } },
      };
    },
    [wire.PING]: () => ({}),
    [wire.CALL_TOOL]: async (params, signal) =>
      asDelivered(
        await ask(
          "call",
          { tool: params[wire.TOOL_NAME], arguments: params[wire.TOOL_ARGUMENTS] ?? {}, from: "view" },
          signal,
        ),
      ),
    [wire.OPEN_LINK]: ({ [wire.LINK_URL]: url }) => noted("Open link", url ?? ""),
    [wire.MESSAGE]: ({ [wire.MESSAGE_BLOCKS]: content }) =>
      noted(
        "Prompt",
        content
          .map((block) =>
            block[wire.BLOCK_TYPE] === wire.TEXT_BLOCK ? block[wire.TEXT] : `[${block[wire.BLOCK_TYPE]}]`,
          )
          .join("\n"),
      ),
    [wire.UPDATE_MODEL]: (params) => noted("Model context", params),
    [wire.DOWNLOAD]: (params) => noted("Download", params),
    [wire.REQUEST_MODE]: ({ [wire.ASKED_MODE]: mode }) => {
      chooseMode(mode);
      applyControls();
      this.updateContext();
      return { [wire.GRANTED_MODE]: this.#context[wire.MODE] ?? wire.INLINE };
    },
  };

  async #answer(id: RequestID, method: string, params: object): Promise<void> {
    const controller = new AbortController();
    const own = Object.hasOwn(this.#answers, method) ? this.#answers[method as keyof Answers] : undefined;
    this.#running.set(id, controller);
    try {
      const result = own?.(params as never, controller.signal) ?? ask("forward", { method, params }, controller.signal);
      this.#send({ id, result: await result });
    } catch (error) {
      const { code = -32603 } = Object(error);
      if (!controller.signal.aborted) this.#send({ id, error: { code, message: messageOf(error) } });
    }
    this.#running.delete(id);
  }

  get #blank(): [title: string, detail: string] | undefined {
    if (!this.#greeted) {
      return [
        "No handshake",
        `The view has sent no valid ${wire.INITIALIZE}. Check that the page has the client, and calls connectUI() or connect().`,
      ];
    }
    if (!this.#ready) return ["No handshake", `The view got its answer, but never sent ${wire.INITIALIZED}.`];
    if (this.#height === undefined) {
      return ["No size", `The view has sent no ${wire.SIZE_CHANGED} with a height since ${wire.INITIALIZE}.`];
    }
    return this.#height > 1
      ? undefined
      : [
          "No size",
          `The view reports a height of ${this.#height} px. Its content is empty, or out of the page's flow.`,
        ];
  }

  #reveal(): void {
    const shown = !this.#strict || (this.#ready && this.#height !== undefined);
    this.#frame.classList.toggle("concealed", !shown);
    byId("status").textContent = shown ? "" : "Hidden until the view has shaken hands and sent a size.";
    if (this.#retract) this.#diagnose();
  }

  #diagnose(): void {
    this.#retract?.();
    const reason = this.#blank;
    this.#retract = reason ? showProblem(...reason) : () => {};
  }
}
