import type { GetHoursOutput } from "../mcpapps/ts/tools.js";
import { element } from "./dom.js";

/** Draws a bar for each reading, which is taller the warmer it is. */
export function hourBars(hours: GetHoursOutput | null): HTMLElement[] {
  const readings = hours?.readings ?? [];
  const coldest = Math.min(...readings.map((reading) => reading.temperature));
  return readings.map(({ time, temperature }) => {
    const bar = element("i");
    bar.style.height = `${Math.min(60, 8 + 4 * (temperature - coldest))}px`;
    return element("li", `${temperature}°`, bar, element("small", time));
  });
}
