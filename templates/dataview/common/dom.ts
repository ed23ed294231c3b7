export type Child = Node | string | false | null | undefined;

export const fill = (parent: Element, ...children: Child[]): void =>
  parent.replaceChildren(...(children.filter(Boolean) as (Node | string)[]));

/** Builds an element. Strings become text and never markup, so anything in a result is safe here. */
export const element = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => {
  const node = Object.assign(document.createElement(tag), properties);
  fill(node, ...children);
  return node;
};

export const box = (className: string, ...children: Child[]): HTMLDivElement =>
  element("div", { className }, ...children);

export const span = (className: string, ...children: Child[]): HTMLElement =>
  element("span", { className }, ...children);

/** Text that keeps its own direction, whatever stands around it. */
export const isolated = (text: string): HTMLElement => element("bdi", {}, text);

/** It stays focusable while it is `aria-disabled`. The second click of a double click may have been meant for another button. */
export const button = (content: Child, press: () => unknown, more?: Partial<HTMLButtonElement>): HTMLButtonElement => {
  const onclick = ({ detail }: MouseEvent): void => {
    if (made.ariaDisabled !== "true" && (detail < 2 || made.classList.contains("repeats"))) press();
  };
  const made = element("button", { onclick, ...more }, content);
  return made;
};

/** Names an element, so that its successor is known after a redraw. One that stands for several has each name. */
export const keyed = <E extends HTMLElement>(node: E, ...keys: string[]): E => {
  node.setAttribute("data-key", keys.join("\n"));
  return node;
};

export const keysOf = (node: Element | null): string[] => node?.getAttribute("data-key")?.split("\n") ?? [];

export const findKeyed = (key: string | undefined): HTMLElement | undefined =>
  [...document.querySelectorAll<HTMLElement>("[data-key]")].find((node) => key && keysOf(node).includes(key));
