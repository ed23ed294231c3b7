// What keeps long text within the room: a box that scrolls, and pages, so that little is laid out at once.

import { box, type Child, element, fill, keyed } from "../common/dom.js";
import { roomHeight } from "../common/host.js";
import { pagerOf } from "./pager.js";
import { fitted, type Place } from "./place.js";

/** In pixels, what the page needs below a box. */
const BELOW = 16;

const positions = new Map<string, [left: number, top: number]>();

/** A box that is no higher than the room. Its successor with the same key starts where it was left. */
export const scrolled = (key: string, className: string, ariaLabel: string, ...children: Child[]): HTMLElement => {
  const onscroll = () => positions.set(key, [made.scrollLeft, made.scrollTop]);
  const properties = { className: `scroll ${className}`, tabIndex: 0, role: "group", ariaLabel, onscroll };
  const made: HTMLElement = keyed(element("div", properties, ...children), key);
  return fitted(made, () => {
    const isNew = !made.style.maxHeight;
    const above = Math.min(made.getBoundingClientRect().top + scrollY, roomHeight() / 2);
    made.style.maxHeight = `${roomHeight() - above - BELOW}px`;
    if (isNew) made.scrollTo(...(positions.get(key) ?? [0, 0]));
  });
};

/** Shows `size` items at a time. Each page has a key of its own. With `find`, there is a filter. */
export const paged = <Item>(
  place: Place,
  items: Item[],
  size: number,
  drawPage: (items: Item[], key: string) => HTMLElement,
  find?: (filter: string) => Item[],
): HTMLElement => {
  const body = box("");
  const redraw = (): void => {
    const found = find && choice.filter ? find(choice.filter) : items;
    fill(body, drawPage(turn(found, size), `${place.key} ${choice.first ?? 0} ${choice.filter ?? ""}`));
  };
  const { choice, filter, controls, turn } = pagerOf(place, items.length, redraw);
  redraw();
  return box("", box("bar tools", box("bar", find && filter), box("bar pager", ...controls)), body);
};
