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

export const muted = (text: string): HTMLElement => element("span", { className: "muted" }, text);

export const button = (text: string, onclick: () => unknown, more?: Partial<HTMLButtonElement>): HTMLButtonElement =>
  element("button", { onclick, ...more }, text);
