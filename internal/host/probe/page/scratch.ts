// The program of the scratch frame. It posts each fact as it has it, and then null.

const add = <K extends keyof HTMLElementTagNameMap>(tag: K, properties: object = {}): HTMLElementTagNameMap[K] =>
  document.head.appendChild(Object.assign(document.createElement(tag), properties));

const mayEvaluate = (): boolean => {
  try {
    return Function("return true")();
  } catch {
    return false;
  }
};

/** A sandbox that forbids forms fires no submit event. */
const maySubmit = (): boolean => {
  let submitted = false;
  const form = add("form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted = true;
  });
  form.requestSubmit();
  return submitted;
};

const maySetBase = (declared: string): boolean => {
  add("base", { href: declared });
  return document.baseURI.startsWith(declared);
};

const mayStartWorker = (): Promise<boolean> =>
  new Promise<boolean>((resolve) => {
    const worker = new Worker(URL.createObjectURL(new Blob(["postMessage(0)"], { type: "text/javascript" })));
    worker.onmessage = () => resolve(true);
    worker.onerror = () => resolve(false);
  }).catch(() => false);

/** A policy of our own keeps the request off the network. Each policy that objects says so, and ours is the last. */
const mayFrame = (declared: string): Promise<boolean> =>
  new Promise((resolve) => {
    const ours = "frame-src https://nothing.invalid";
    addEventListener("securitypolicyviolation", ({ effectiveDirective, originalPolicy, disposition }) => {
      if (effectiveDirective === "frame-src" && disposition === "enforce") resolve(originalPolicy === ours);
    });
    add("meta", { httpEquiv: "Content-Security-Policy", content: ours });
    add("iframe", { src: declared });
  });

addEventListener("message", async ({ data: declared, ports: [port] }) => {
  if (!port) return;
  port.postMessage({ eval: mayEvaluate(), forms: maySubmit(), baseUri: maySetBase(declared) });
  port.postMessage({ blobWorkers: await mayStartWorker() });
  port.postMessage({ frames: await mayFrame(declared) });
  port.postMessage(null);
});
