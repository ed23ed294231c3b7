// The two hosts that views are tested against: a scripted one, and the official AppBridge.
import { bundle, CLIENTS, until, viewOf } from "./browser.js";

export const pageWith = ({ client = CLIENTS.script, before = "", start, body = "<p>view</p>", style = "" }) =>
  `<!doctype html><html><head><style>${style}</style><script>${before}</script><script>${client}</script>` +
  `<script>window.seen = []; ${start}</script></head><body>${body}</body></html>`;

/** How each client starts. It leaves itself in `client`, and what it hears in `seen`. */
export const START = {
  connectUI: `window.client = SynapseUI.connectUI({ name: "v", version: "1" });
    client.onData((data) => seen.push(data));
    client.onError((error) => seen.push({ error: error.name, message: error.message }));
    window.theme = () => client.theme();`,
  connect: `Synapse.connect({ name: "v", version: "1", on: { "tool-result": (r) => seen.push(r.content) } })
    .then((app) => (window.client = app), (error) => seen.push({ error: error.name, message: error.message }));
    window.theme = () => client.theme;`,
};

export const WELCOME = {
  protocolVersion: "2026-01-26",
  hostInfo: { name: "h", version: "1" },
  hostCapabilities: {},
  hostContext: {},
};

function scriptedHost({ url, welcome, hidden, afterInitialized, initialize }) {
  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.style = `border:0;width:400px;${hidden ? "display:none" : ""}`;
  window.got = [];
  window.send = (message) => frame.contentWindow.postMessage({ jsonrpc: "2.0", ...message }, "*");
  window.last = (name) => window.got.findLast((message) => message.method === name);
  window.heights = [];
  addEventListener("message", ({ data }) => {
    const greeted = window.last(initialize);
    window.got.push(data);
    if (data.method === initialize && welcome) window.send({ id: data.id, result: welcome });
    if (data.method === "ui/notifications/initialized") afterInitialized.forEach(window.send);
    if (data.method === "ui/notifications/size-changed" && greeted) {
      window.heights.push(data.params.height);
      Object.assign(frame.style, { display: "block", height: `${data.params.height}px` });
    }
  });
  frame.src = url;
  document.body.append(frame);
}

/** Mounts a page in a host that drops early sizes, follows later ones, and otherwise does as the test says. */
export const scripted = async (
  t,
  browser,
  html,
  { welcome = WELCOME, hidden, afterInitialized = [], initialize = "ui/initialize" } = {},
) => {
  const host = await browser.open(t, browser.hostURL("<!doctype html><body>"));
  await host.evaluate(scriptedHost, {
    url: browser.viewURL(html),
    welcome,
    hidden,
    afterInitialized,
    initialize,
  });
  const view = await viewOf(host);
  if (welcome) await until(host, () => heights.length);
  let pings = 0;
  return {
    host,
    view,
    send: (...messages) => host.evaluate((all) => all.forEach(send), messages),
    next: (name) => until(host, (method) => last(method), name),
    /** Returns what the view has heard, once it has dealt with everything sent so far. */
    async seen() {
      const id = `sync${pings++}`;
      await host.evaluate((id) => send({ id, method: "ping" }), id);
      await until(host, (id) => got.some((message) => message.id === id), id);
      return view.evaluate(() => seen);
    },
  };
};

export const toolInput = (args) => ({ method: "ui/notifications/tool-input", params: { arguments: args } });
export const toolResult = (params) => ({ method: "ui/notifications/tool-result", params });
export const contextChange = (params) => ({ method: "ui/notifications/host-context-changed", params });
export const text = (value) => ({ type: "text", text: value });

/** A web host's outer frame, written from the spec's section on the sandbox proxy. */
export const PROXY = `<!doctype html><body><script>
  const inner = document.createElement("iframe");
  inner.sandbox = "allow-scripts";
  addEventListener("message", ({ source, data }) => {
    if (source !== parent) parent.postMessage(data, "*");
    else if (data.method !== "ui/notifications/sandbox-resource-ready") inner.contentWindow.postMessage(data, "*");
    else { inner.srcdoc = data.params.html; document.body.append(inner); }
  });
  parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/sandbox-proxy-ready", params: {} }, "*");
</script>`;

async function bridgeHost({ url, html, input, push }) {
  const frame = document.createElement("iframe");
  frame.sandbox = html ? "allow-scripts allow-same-origin" : "allow-scripts";
  frame.style = "border:0;width:600px;height:400px";
  document.body.append(frame);
  const capabilities = {
    openLinks: {},
    downloadFile: {},
    logging: {},
    serverTools: {},
    serverResources: {},
    sampling: {},
    viewState: { maxBytes: 999 },
  };
  const bridge = new official.AppBridge(null, { name: "official", version: "1" }, capabilities, {
    hostContext: { theme: "light", viewState: null },
  });
  const asked = {};
  const heights = [];
  const transcript = [];
  const answers = {
    oncalltool: window.callServer ?? (({ arguments: args }) => ({ content: [], structuredContent: args })),
    onopenlink: () => ({}),
    onmessage: () => ({}),
    ondownloadfile: () => ({}),
    onupdatemodelcontext: () => ({}),
    onsetviewstate: () => ({}),
    onrequestdisplaymode: ({ mode }) => ({ mode }),
    onreadresource: ({ uri }) => ({ contents: [{ uri, text: "read" }] }),
    onlistresources: () => ({ resources: [{ uri: "a://b", name: "b" }] }),
    onlistresourcetemplates: () => ({ resourceTemplates: [] }),
    onlistprompts: () => ({ prompts: [] }),
    oncreatesamplingmessage: () => ({ role: "assistant", model: "m", content: { type: "text", text: "sampled" } }),
    onloggingmessage: () => {},
    onrequestteardown: () => {},
    onsizechange: ({ height }) => void heights.push(height),
    oninitialized: () => {
      if (input) bridge.sendToolInput({ arguments: input });
      if (push) bridge.sendToolResult(push);
    },
    onsandboxready: () => bridge.sendSandboxResourceReady({ html }),
  };
  for (const [name, answer] of Object.entries(answers)) {
    bridge[name] = async (params) => {
      asked[name] = params ?? {};
      return params?.name === "slow" ? new Promise(() => {}) : answer(params);
    };
  }
  bridge.onerror = (error) => console.error(error.message);
  addEventListener("message", ({ data }) => transcript.push({ from: "view", frame: data }));
  const target = {
    postMessage(message) {
      transcript.push({ from: "host", frame: message });
      frame.contentWindow.postMessage(message, "*");
    },
  };
  Object.assign(window, { bridge, asked, heights, transcript });
  await bridge.connect(new official.PostMessageTransport(target, frame.contentWindow));
  window.mountedAt = performance.timeOrigin + performance.now();
  frame.src = url;
}

const bridges = {};

/** Mounts a page under the official AppBridge of a release. */
export const bridged = async (t, browser, html, { release = "2.2.0", proxy, input, push, callServer } = {}) => {
  const from = release === "2.2.0" ? "@modelcontextprotocol/ext-apps" : `ext-apps-${release}`;
  bridges[release] ??= bundle(`export { AppBridge, PostMessageTransport } from "${from}/app-bridge"`, {
    globalName: "official",
  });
  const host = await browser.open(t, browser.hostURL(`<!doctype html><body><script>${bridges[release]}</script>`));
  if (callServer) await host.exposeFunction("callServer", callServer);
  await host.evaluate(bridgeHost, {
    url: browser.viewURL(proxy ? PROXY : html),
    html: proxy && browser.prepare(html),
    input,
    push,
  });
  await until(host, () => asked.oninitialized);
  return { host, view: await viewOf(host, proxy ? 2 : 1) };
};

/** A client waits two seconds for an echo, which a busy machine must not use up. `pass()` lets them go by. */
export const STOPPED_CLOCK = `const waits = [], realTimeout = setTimeout;
  window.setTimeout = (run, ms) => (ms === 2000 ? -waits.push(run) : realTimeout(run, ms));
  window.pass = () => waits.splice(0).forEach((run) => run());`;

/** WebKit sends no resize event if a hidden frame is shown before its first layout. This makes that race certain. */
export const NO_RESIZE_EVENTS = 'addEventListener("resize", (event) => event.stopImmediatePropagation())';
