// The pieces of text that a page lays out, and the colours that they have on the screen.

import { type Color, contrastRatio, faded, over, parseColor, TRANSPARENT } from "./contrast.js";
import { elementsIn, isVisible, parentOf, textNodesOf, withAncestors } from "./tree.js";

export interface PageText {
  text: string;
  /** The element whose style it has. */
  element: Element;
  /** Of its first line. */
  box: DOMRect;
}

export interface TextColors {
  ink: Color;
  paper: Color;
  ratio: number;
}

/** Their colours cannot be read from a style. */
export const PICTURES = "img,canvas,video,iframe,object,embed,image,use,path,rect,circle,ellipse,polygon,polyline";

const TEXT_FIELDS =
  "textarea,input:not([type=checkbox],[type=radio],[type=range],[type=color],[type=file],[type=image],[type=password])";

/** Text inside these is a fallback, or is drawn by the browser. */
const NOT_LAID_OUT = "canvas,video,audio,iframe,object,select,option,progress,meter,noscript,details:not([open])";

const firstLineOf = (node: Text): DOMRect | undefined => {
  const range = new Range();
  range.selectNodeContents(node);
  const lines = [...range.getClientRects()];
  return lines.find(({ width, height }) => width && height) ?? lines[0];
};

/** Leaves out what `display`, `visibility` or a closed `details` hides. */
export function* pageTexts(): Generator<PageText> {
  for (const element of elementsIn(document.documentElement)) {
    if (element.matches(TEXT_FIELDS)) {
      const text = `${Object(element).value}`.trim();
      if (text && isVisible(element)) yield { text, element, box: element.getBoundingClientRect() };
      continue;
    }
    const nodes = textNodesOf(element);
    if (!nodes.length || element.matches(NOT_LAID_OUT) || !isVisible(element)) continue;
    for (const node of nodes) {
      const box = firstLineOf(node);
      if (box) yield { text: node.data.trim().replace(/\s+/g, " "), element: parentOf(node) ?? element, box };
    }
  }
}

const middleOf = ({ x, y, width, height }: DOMRect): [number, number] => [x + width / 2, y + height / 2];

const liesAt = (element: Element, box: DOMRect): boolean => {
  const [x, y] = middleOf(box);
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
};

/** The other elements at the text's place, topmost first. It is undefined where a pointer cannot reach the text. */
export const stackAt = ({ element, box }: PageText): { above: Element[]; below: Element[] } | undefined => {
  const root = element.getRootNode();
  const stack = (root instanceof ShadowRoot ? root : document).elementsFromPoint(...middleOf(box));
  const index = stack.indexOf(element);
  if (index < 0) return undefined;
  const ancestors = withAncestors(element);
  const others = (part: Element[]): Element[] => part.filter((it) => !ancestors.includes(it));
  return { above: others(stack.slice(0, index)), below: others(stack.slice(index)) };
};

/**
 * What lies behind a page with no background. If its colour scheme is not its host's, the browser paints
 * this colour there. If it is, the host's own background shows, which is close to it.
 */
export const canvasColor = (): Color => {
  const { colorScheme } = getComputedStyle(document.documentElement);
  const meta = document.querySelector<HTMLMetaElement>('meta[name="color-scheme" i]');
  const schemes = colorScheme === "normal" ? (meta?.content ?? "") : colorScheme;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return parseColor(schemes.includes("dark") && (prefersDark || !schemes.includes("light")) ? "#121212" : "#fff");
};

export const hasBackground = ({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean =>
  backgroundImage !== "none" || parseColor(backgroundColor).alpha > 0;

/** Each colour that a background has somewhere. */
const backgroundsOf = ({ backgroundColor, backgroundImage, backgroundSize }: CSSStyleDeclaration): Color[] => {
  const base = parseColor(backgroundColor);
  const stops = backgroundImage.match(/\b(rgba?|(ok)?l(ab|ch)|color)\([^()]*\)/g) ?? [];
  const gradient = stops.map((stop) => over(parseColor(stop), base));
  return gradient.length && backgroundSize === "auto" ? gradient : [base, ...gradient];
};

const hasEffect = (style: CSSStyleDeclaration): boolean =>
  style.filter !== "none" || style.mixBlendMode !== "normal" || style.backgroundClip.includes("text");

const hasUnknownBackground = (element: Element): boolean => {
  const { backgroundImage, boxShadow } = getComputedStyle(element);
  if (element.matches(PICTURES) || backgroundImage.includes("url(") || boxShadow.includes("inset")) return true;
  return ["::before", "::after"]
    .map((pseudo) => getComputedStyle(element, pseudo))
    .some((style) => style.content !== "none" && /absolute|fixed/.test(style.position) && hasBackground(style));
};

/** Whether anything but the text's ancestors paints at its place, even what a pointer passes through. */
const sharesItsPlace = ({ element, box }: PageText, known: Element[]): boolean =>
  [...elementsIn(document)].some(
    (other) =>
      liesAt(other, box) &&
      !known.includes(other) &&
      !element.contains(other) &&
      isVisible(other) &&
      (hasUnknownBackground(other) || hasBackground(getComputedStyle(other))),
  );

/** Gradients on gradients would otherwise multiply without end. */
const MAX_SHADES = 64;

/**
 * The text's colour and the one behind it, as they are after all opacity. On a gradient it gives the best
 * pair. It is undefined where styles do not tell, as on a picture. A ratio below `doubtBelow` is given
 * only after a slower search of the page for anything else that lies there.
 */
export const colorsOf = (text: PageText, doubtBelow: number): TextColors | undefined => {
  const { element, box } = text;
  const own = getComputedStyle(element);
  const inSVG = element instanceof SVGElement;
  const outlined = inSVG ? own.stroke !== "none" : Number.parseFloat(own.webkitTextStrokeWidth) > 0;
  if (outlined || own.textShadow !== "none" || (inSVG && own.fill.includes("url("))) return undefined;

  const ink = inSVG ? faded(parseColor(own.fill), Number(own.fillOpacity)) : parseColor(own.webkitTextFillColor);
  let shades = [{ ink, paper: TRANSPARENT }];
  const paintBehind = (layer: Element, opacity: number): boolean => {
    if (shades.every(({ paper }) => paper.alpha === 1)) return true;
    const colors = backgroundsOf(getComputedStyle(layer)).map((color) => faded(color, opacity));
    shades = shades.flatMap(({ ink, paper }) => colors.map((it) => ({ ink: over(ink, it), paper: over(paper, it) })));
    return shades.length <= MAX_SHADES && !hasUnknownBackground(layer);
  };

  const ancestors = withAncestors(element);
  const below = stackAt(text)?.below ?? [];
  const commonAncestors = below.map((other) => withAncestors(other).find((it) => ancestors.includes(it)));
  for (const ancestor of ancestors) {
    const style = getComputedStyle(ancestor);
    if (hasEffect(style)) return undefined;
    for (const other of below.filter((_, index) => commonAncestors[index] === ancestor)) {
      if (!paintBehind(other, Number(getComputedStyle(other).opacity))) return undefined;
    }
    // Text that is scrolled out of its box will be inside it when it is read.
    const isBehind = ancestor.matches("html, body") || style.overflow !== "visible" || liesAt(ancestor, box);
    if (isBehind && !paintBehind(ancestor, 1)) return undefined;
    const opacity = Number(style.opacity);
    shades = shades.map(({ ink, paper }) => ({ ink: faded(ink, opacity), paper: faded(paper, opacity) }));
  }

  const canvas = canvasColor();
  const best = shades
    .map(({ ink, paper }) => ({ ink: over(ink, canvas), paper: over(paper, canvas) }))
    .map(({ ink, paper }) => ({ ink, paper, ratio: contrastRatio(ink, paper) }))
    .reduce((a, b) => (b.ratio > a.ratio ? b : a));
  return best.ratio < doubtBelow && sharesItsPlace(text, [...ancestors, ...below]) ? undefined : best;
};
