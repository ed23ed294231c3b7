/** Returns the element with an id, and throws if the page has none of that kind. */
export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${kind.name} with the id "${id}".`);
}

/** Builds an element. Strings become text and never markup, so data from a tool is safe here. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Gives a select an option for each label, and types its value as one of their keys. */
export function choices<Value extends string>(id: string, labels: Record<Value, string>) {
  const select = byId(id, HTMLSelectElement);
  select.append(...Object.entries<string>(labels).map(([value, label]) => new Option(label, value)));
  return select as HTMLSelectElement & { value: Value };
}
