const SVG = "http://www.w3.org/2000/svg";
const CLOUD = "M7 16a4 4 0 0 1 .4-8 5.2 5.2 0 0 1 9.9 1A3.5 3.5 0 0 1 17 16z";
const RAYS = "M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6 7 7M17 17l1.4 1.4M5.6 18.4 7 17M17 7l1.4-1.4";

const PATHS: Record<string, string> = {
  sunny: `M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8${RAYS}`,
  cloudy: CLOUD,
  rain: `${CLOUD}M9 19l-1 2M13 19l-1 2M17 19l-1 2`,
  snow: `${CLOUD}M8 20h.01M12 20h.01M16 20h.01`,
};

/** Draws a kind of sky. view.css colors it by its class. */
export function icon(sky: string): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", sky);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", sky);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[sky] ?? CLOUD);
  return svg;
}
