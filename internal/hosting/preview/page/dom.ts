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
