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

export const isChecked = (id: string): boolean => byId<HTMLInputElement>(id).checked;

export const messageOf = (error: unknown): string => `${Object(error).message ?? error}`;

/** Says why a view is blank or broken. Returns the way to take that back. */
export const showProblem = (title: string, detail: string): (() => void) => {
  const list = byId("problems");
  const item = element("li", "", element("b", "", title), detail);
  const repeated = [...list.children].some((other) => other.textContent === item.textContent);
  if (!repeated && list.children.length < 20) list.append(item);
  return () => item.remove();
};

/** Shows what a real host would have acted on. */
export const showAsked = (what: string, detail: unknown): void => {
  const text = typeof detail === "string" ? detail : JSON.stringify(detail);
  byId("asked").prepend(element("li", "", element("b", "", what), element("pre", "", text)));
};
