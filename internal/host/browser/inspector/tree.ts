// The page's elements, across shadow roots.

const shadowRoots = new WeakMap<Element, ShadowRoot>();

/** Keeps each shadow root as it is made, since a closed one cannot be reached later. */
export const watchShadowRoots = (): void => {
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply: (target, self, args) => {
      const root: ShadowRoot = Reflect.apply(target, self, args);
      shadowRoots.set(self, root);
      return root;
    },
  });
};

export const shadowOf = (element: Element): ShadowRoot | null => shadowRoots.get(element) ?? element.shadowRoot;

export function* elementsIn(root: ParentNode): Generator<Element> {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    const shadow = shadowOf(element);
    if (shadow) yield* elementsIn(shadow);
  }
}

export const parentOf = (node: Element | Text): Element | undefined =>
  node.assignedSlot ?? node.parentElement ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : undefined);

/** The element and its ancestors. */
export const withAncestors = (element: Element | undefined): Element[] =>
  element ? [element, ...withAncestors(parentOf(element))] : [];

/** An element with display: contents has no box, though its text does. */
export const isVisible = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) ||
  (getComputedStyle(element).display === "contents" && isVisible(parentOf(element) ?? document.documentElement));

/** The element's own text nodes that are more than space. */
export const textNodesOf = (element: Element): Text[] =>
  [...element.childNodes, ...(shadowOf(element)?.childNodes ?? [])].filter(
    (child): child is Text => child instanceof Text && !!child.data.trim(),
  );

export const nameOf = ({ localName, id, classList }: Element): string =>
  localName + (id ? `#${id}` : classList.length ? `.${classList[0]}` : "");
