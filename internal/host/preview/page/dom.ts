export const byId = <E extends HTMLElement = HTMLElement>(id: string): E => document.getElementById(id) as E;

/** Strings become text nodes, so nothing from a server or a view is ever parsed as markup. */
export const element = <K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] => {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
};

export const button = (label: string, onClick: () => void): HTMLButtonElement =>
  Object.assign(element("button", "", label), { type: "button", onclick: onClick });

export const enable = (id: string, enabled: boolean): void => {
  byId<HTMLButtonElement>(id).disabled = !enabled;
};

export const messageOf = (error: unknown): string => `${Object(error).message ?? error}`;

/** Saves a file. It loses its type, so that the browser can never show it as a page of this origin. */
export const save = (name: string, parts: BlobPart[]): void => {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  URL.revokeObjectURL(href);
};

/** Redraws what is in `root`, and puts the focus, the caret and the scroll positions back. A control is known by its label. */
export const keepingPlace = (root: HTMLElement, redraw: () => void): void => {
  const scrolled: [Element, number][] = [];
  for (let node: Element | null = root; node; node = node.parentElement) scrolled.push([node, node.scrollTop]);
  const old = root.contains(document.activeElement) ? document.activeElement : null;
  const { selectionStart, selectionEnd, selectionDirection, scrollTop } = Object(old);

  redraw();

  const controls = old?.ariaLabel ? root.querySelectorAll<HTMLElement>("button, input, select, textarea") : [];
  const fresh = Array.from(controls).find(({ ariaLabel }) => ariaLabel === old?.ariaLabel);
  fresh?.focus({ preventScroll: true });
  if (fresh instanceof HTMLTextAreaElement) {
    fresh.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    fresh.scrollTop = scrollTop;
  }
  for (const [node, top] of scrolled) node.scrollTop = top;
};
