// The parts that charts and meters are drawn with.

export const svg = (tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
};

/** A bar between two fractions of its room. It stands beside its value, so a screen reader skips it. */
export const drawBar = (className: string, from: number, to: number): SVGElement =>
  svg(
    "svg",
    { class: className, "aria-hidden": "true" },
    svg("rect", { x: `${Math.min(from, to) * 100}%`, width: `${Math.abs(to - from) * 100}%`, height: "100%", rx: 2 }),
  );
