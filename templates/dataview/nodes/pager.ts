// The filter and the pages of a long node, which outlast a redraw.

import { type Choice, memory, remember } from "../calls/memory.js";
import { button, element, keyed } from "../common/dom.js";
import { numberText } from "../common/format.js";
import { pageAround } from "./order.js";
import type { Place } from "./place.js";
import { keepingFocus } from "./steady.js";

/** A node this short needs neither a filter nor pages. */
export const FEW = 5;

/** `redraw` is called after each choice. It calls `turn` to learn which items to show. */
export const pagerOf = (place: Place, length: number, redraw: () => void) => {
  const choice: Choice = { ...memory.tables?.[place.key] };
  let page = { first: 0, end: 0 };

  const choose = (changes: Choice): void => {
    Object.assign(choice, { first: 0 }, changes);
    remember({ tables: { ...memory.tables, [place.key]: { ...choice } } });
    keepingFocus(redraw);
  };

  const oninput = (): void => choose({ filter: filter.value });
  const filter = keyed(
    element("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter", oninput }),
    `${place.key} filter`,
  );
  filter.value = choice.filter ?? "";
  filter.hidden = length <= FEW && !choice.filter;

  const arrow = (name: string, to: () => number): HTMLElement => {
    const className = `icon repeats ${name.toLowerCase()}`;
    return keyed(
      button("", () => choose({ first: to() }), { className, ariaLabel: name }),
      `${place.key} ${name}`,
    );
  };
  const [previous, next] = [arrow("Previous", () => page.first - 1), arrow("Next", () => page.end)];
  const count = element("span", { className: "muted", role: "status" });

  /** Returns the items of the chosen page, and says which they are. `remark` follows their count. */
  const turn = <Item>(found: Item[], size: number, remark = ""): Item[] => {
    page = pageAround(choice.first ?? 0, found.length, size);
    const { first, end } = page;
    const range = end - first < found.length ? `${numberText(first + 1)}–${numberText(end)} of ` : "";
    const words = (choice.filter ? " found" : "") + remark;
    count.textContent = range || choice.filter ? range + numberText(found.length) + words : "";
    previous.hidden = next.hidden = !range;
    previous.ariaDisabled = `${first === 0}`;
    next.ariaDisabled = `${end >= found.length}`;
    return found.slice(first, end);
  };

  return { choice, choose, filter, controls: [count, previous, next], turn };
};
