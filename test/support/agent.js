// The two scripts that let a test reach into a browser that Playwright cannot drive, and the form of
// the values that they carry. Each function is sent to the browser as text, so it must stand alone.

/** Turns a value into JSON that keeps undefined, NaN and the infinities. */
export function pack(value) {
  if (value instanceof Error)
    return {
      object: [
        ["name", pack(value.name)],
        ["message", pack(value.message)],
      ],
    };
  if (Array.isArray(value)) return { array: value.map(pack) };
  if (typeof value === "number") return { number: `${value}` };
  if (value && typeof value === "object") {
    return { object: Object.entries(value.toJSON?.() ?? value).map(([key, item]) => [key, pack(item)]) };
  }
  return typeof value === "function" ? {} : { value };
}

export function unpack({ array, object, number, value }) {
  if (array) return array.map(unpack);
  if (object) return Object.fromEntries(object.map(([key, item]) => [key, unpack(item)]));
  return number ? Number(number) : value;
}

/** Runs first in every page and frame. It talks over a port of its own, so the page hears nothing. */
export function agent(pack, unpack) {
  const { port1: port, port2 } = new MessageChannel();
  const path = [];
  for (let frame = window; frame !== top; frame = frame.parent) {
    path.unshift(Array.from({ length: frame.parent.length }, (_, i) => frame.parent[i]).indexOf(frame));
  }
  top.opener.postMessage(path.join("/"), "*", [port2]);
  addEventListener("load", () => port.postMessage({ loaded: true }));

  for (const level of ["warn", "error"]) {
    console[level] = (...parts) => port.postMessage({ noise: parts.join(" ") });
  }
  const uncaught = (error) => port.postMessage({ noise: `uncaught: ${error?.message ?? error}` });
  addEventListener("error", (event) => uncaught(event.error ?? event));
  addEventListener("unhandledrejection", (event) => uncaught(event.reason));

  // The CSP forbids eval and allows inline scripts. A shadow root hides them from mutation observers.
  const holder = document.createElement("test-agent");
  const scripts = holder.attachShadow({ mode: "closed" });
  document.currentScript.replaceWith(holder);
  const compile = (source) => {
    const script = document.createElement("script");
    script.text = `window[Symbol.for("compiled")] = (${source});`;
    scripts.replaceChildren(script);
    const compiled = window[Symbol.for("compiled")];
    delete window[Symbol.for("compiled")];
    return compiled;
  };
  port.onmessage = async ({ data: { id, source, argument } }) => {
    try {
      port.postMessage({ id, result: pack(await compile(source)(unpack(argument))) });
    } catch (error) {
      port.postMessage({ id, error: `${error}` });
    }
  };
}

/** The browser's first page. It opens a window for each page, and carries messages to and from the agents. */
export function relay() {
  const windows = new Map();
  const ports = new Map();
  let sent = Promise.resolve();
  const report = (message) => {
    sent = sent.then(() => fetch("/relay/reports", { method: "POST", body: JSON.stringify(message) }));
  };
  addEventListener("message", ({ source, data: path, ports: [port] }) => {
    const [page] = [...windows].find(([, opened]) => opened === source.top);
    ports.set(`${page} ${path}`, port);
    port.onmessage = ({ data }) => report({ page, path, ...data });
  });
  new EventSource("/relay/commands").onmessage = ({ data }) => {
    const { page, path, url, viewport, close, ...call } = JSON.parse(data);
    // A window, since a tab in the background is not laid out.
    if (url) windows.set(page, open(url, "", `width=${viewport.width},height=${viewport.height}`));
    else if (close) windows.get(page).close();
    else ports.get(`${page} ${path}`).postMessage(call);
  };
}
