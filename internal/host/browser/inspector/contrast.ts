// Colours, and their contrast as WCAG 2 defines it.

/** In sRGB. Each part runs from 0 to 1. */
export interface Color {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

export const TRANSPARENT: Color = { red: 0, green: 0, blue: 0, alpha: 0 };

const parsed = new Map<string, Color>();
let pen: OffscreenCanvasRenderingContext2D | null | undefined;

/** Takes a computed colour. The browser paints it, so that any colour space will do. */
export const parseColor = (css: string): Color => {
  const known = parsed.get(css);
  if (known) return known;
  pen ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) return TRANSPARENT;
  pen.clearRect(0, 0, 1, 1);
  // The pen keeps its last colour if it is given something else.
  pen.fillStyle = "transparent";
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => part / 255);
  const color = { red, green, blue, alpha };
  parsed.set(css, color);
  return color;
};

export const faded = (color: Color, opacity: number): Color => ({ ...color, alpha: color.alpha * opacity });

/** What shows when `top` is painted on `bottom`. */
export const over = (top: Color, bottom: Color): Color => {
  const through = bottom.alpha * (1 - top.alpha);
  const alpha = top.alpha + through;
  if (!alpha) return TRANSPARENT;
  const mix = (part: keyof Color): number => (top[part] * top.alpha + bottom[part] * through) / alpha;
  return { red: mix("red"), green: mix("green"), blue: mix("blue"), alpha };
};

const linear = (part: number): number => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);

const luminance = ({ red, green, blue }: Color): number =>
  0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);

/** Of two opaque colours, from 1 to 21. */
export const contrastRatio = (a: Color, b: Color): number => {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
};

export const toHex = ({ red, green, blue }: Color): string =>
  `#${[red, green, blue].map((part) => (256 + Math.round(part * 255)).toString(16).slice(1)).join("")}`;
