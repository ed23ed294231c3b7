// What can be told of a page from inside it. `watchPage` runs before the page's own scripts.

/** Defines `observePage()`, which resolves to an object of facts, each a list of lines under a name that says where it is. */
export const watchPage = () => {
  const describe = (value, depth = 2) => {
    if (typeof value === "function") return `function ${value.name}/${value.length}`;
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || !value) return String(value);
    const kind = value.constructor?.name;
    if (!depth || value instanceof EventTarget) return kind;
    return `${kind} {${Object.entries(value).map(([key, each]) => `${key}: ${describe(each, depth - 1)}`)}}`;
  };

  const logged = [];
  for (const level of ["debug", "log", "info", "warn", "error"]) {
    console[level] = (...values) => logged.push(`${level} ${values.map((value) => describe(value, 4)).join(" ")}`);
  }
  addEventListener("error", ({ error }) => logged.push(`uncaught ${error?.name}`));
  addEventListener("unhandledrejection", ({ reason }) => logged.push(`uncaught ${reason?.name}`));

  // A file is known by its bytes, whether its URL is a path or holds the data.
  const contents = new Map();
  const content = (ref) => {
    const url = URL.parse(ref, document.baseURI);
    if (!ref || ref.startsWith("#") || !url || (url.protocol !== "data:" && url.origin !== origin)) return ref;
    const read = async (response) => (response.ok ? `<${await response.text()}>${url.hash}` : `missing ${ref}`);
    if (!contents.has(url.href)) contents.set(url.href, fetch(url).then(read));
    return contents.get(url.href);
  };
  const withContents = async (css) => {
    const parts = css.split(/url\((?:"([^"]*)"|'([^']*)'|([^)]*))\)/).filter((part) => part !== undefined);
    return (await Promise.all(parts.map((part, i) => (i % 2 ? content(part) : part)))).join("");
  };
  const attribute = (element, { localName, value }) => {
    if (localName === "style") return withContents(value);
    if (localName === "srcset") return content(element.currentSrc ?? "");
    return ["src", "href", "poster", "data", "background"].includes(localName) ? content(value) : withContents(value);
  };
  const styleOf = async (element, pseudo) => {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && style.content === "none") return [];
    const lines = [];
    for (const name of new Set([...style, ...element.computedStyleMap().keys()])) {
      const value = style.getPropertyValue(name);
      lines.push(`${name}: ${value.includes("url(") ? await withContents(value) : value}`);
    }
    return lines.sort();
  };

  const builtIn = new Set([...Object.getOwnPropertyNames(window), "observePage"]);
  window.observePage = async () => {
    await window.finished;
    await document.fonts.ready;
    await new Promise((resolve) => setTimeout(resolve));
    // biome-ignore lint/performance/useDomNodeTextContent: the text as it is shown is what must agree
    const facts = { console: logged, mode: [document.compatMode], text: [document.documentElement.innerText] };
    facts.globals = Object.getOwnPropertyNames(window)
      .filter((name) => !builtIn.has(name) && !/^__(synapse|playwright|pw)/.test(name))
      .map((name) => `${name} = ${describe(window[name])}`)
      .sort();
    const elements = [...document.querySelectorAll(":not(script, style, link)")];
    for (const [i, element] of elements.entries()) {
      const where = `element ${i} <${element.localName}> in ${elements.indexOf(element.parentElement)}`;
      facts[where] = await Promise.all(
        [...element.attributes].map(async (each) => `${each.name}=${await attribute(element, each)}`),
      );
      for (const pseudo of ["", "::before", "::after"]) {
        facts[`${where}, style${pseudo}`] = await styleOf(element, pseudo);
      }
    }
    return JSON.stringify(facts);
  };
};
