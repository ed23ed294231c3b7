import { roomHeight } from "../common/host.js";
import { followFont } from "./columns.js";
import { fitted } from "./place.js";

/** Draws a chart once it is in sight, and whenever its room has changed. One far down the page still gets most of it. */
export const inRoom = (chart: HTMLElement, draw: (width: number, height: number) => void): HTMLElement => {
  let drawnFor = "";
  return fitted(chart, () => {
    const [width, height] = [chart.clientWidth, roomHeight()];
    if (!width || drawnFor === `${width} ${height}`) return;
    drawnFor = `${width} ${height}`;
    followFont();
    draw(width, height - Math.min(chart.getBoundingClientRect().top + scrollY, height / 3));
  });
};
