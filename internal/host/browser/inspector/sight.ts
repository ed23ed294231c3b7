// What the user sees of a view, and whether the opening call has changed it.

import type { Sight, Unseen } from "../common/inspector-api.js";
import * as wire from "../common/names.js";
import { isExempt, isInvisible, unseen } from "./legibility.js";
import { mediaState } from "./media.js";
import { isDecorated, SELF_PAINTING } from "./snapshot.js";
import { pageTexts } from "./texts.js";
import { elementsIn, isVisible, textNodesOf } from "./tree.js";

/** Text past this many pieces is taken to be readable, since judging each takes a hit test. */
const MAX_JUDGED = 200;
const MAX_TEXTS = 2000;

/** A card has a frame and perhaps a header. More boxes than this may be a chart. */
const MAX_DECORATIONS = 2;

const PICTURES = "img, svg, canvas, video, audio, iframe, object, embed";

/** With the elements that have an effect though they have no box. */
const shownElements = (): Element[] =>
  [...elementsIn(document)].filter((it) => isVisible(it) || it.matches("style, option, audio, source"));

const describe = (element: Element): unknown[] => {
  const { value, checked } = element.matches("input, select, textarea") ? Object(element) : Object();
  const attributes = [...element.attributes].map(({ name, value }) => name + value);
  return [element.localName, attributes, textNodesOf(element).map(({ data }) => data), value, checked];
};

const pageState = (elements: Element[]): string => JSON.stringify(elements.map(describe));

const allTexts = (): string[] => [...pageTexts()].slice(0, MAX_TEXTS).map(({ text }) => text);

/** The view at one moment. A difference from it counts from then on, even if it goes away. */
class Baseline {
  readonly #page: string;
  readonly #media: string;
  pageChanged = false;
  mediaChanged = false;

  constructor() {
    const elements = shownElements();
    this.#page = pageState(elements);
    this.#media = mediaState(elements);
  }

  compare(elements: Element[]): boolean {
    this.pageChanged ||= pageState(elements) !== this.#page;
    this.mediaChanged ||= mediaState(elements) !== this.#media;
    return this.pageChanged || this.mediaChanged;
  }
}

const hasArea = (element: Element): boolean => {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
};

const hasGeneratedContent = (element: Element): boolean =>
  getComputedStyle(element).backgroundImage.includes("url(") ||
  ["::before", "::after"].some((it) => !/^(none|normal|"\s*")$/.test(getComputedStyle(element, it).content));

/** Bars and swatches get their size or colour from a script. */
const looksDrawn = (boxes: Element[]): boolean => {
  const decorated = boxes.filter((it) => !it.matches("html, body") && isDecorated(getComputedStyle(it)));
  return decorated.length > MAX_DECORATIONS || decorated.some((it) => it.hasAttribute("style"));
};

const sortTexts = (): Pick<Sight, "readable" | "unseen" | "exempt"> => {
  const sorted = { readable: [] as string[], unseen: [] as Unseen[], exempt: [] as string[] };
  for (const [index, text] of [...pageTexts()].slice(0, MAX_TEXTS).entries()) {
    const fault = index < MAX_JUDGED && unseen(text);
    if (!fault) sorted.readable.push(text.text);
    else if (isExempt(text)) sorted.exempt.push(text.text);
    else sorted.unseen.push(fault);
  }
  return sorted;
};

/**
 * Notes the view just before the page's own listeners get the input and the result, so that the host need
 * not hold either back. Returns a function that describes the view as it is then.
 */
export const startSight = (host: Window): (() => Sight) => {
  let beforeInput: Baseline | undefined;
  let beforeResult: Baseline | undefined;
  let textsBefore: string[] = [];

  const onMessage = ({ source, data }: MessageEvent): void => {
    if (source !== host || beforeResult) return;
    const { method } = Object(data);
    if (method === wire.TOOL_INPUT || method === wire.TOOL_INPUT_PARTIAL) beforeInput ??= new Baseline();
    if (method !== wire.TOOL_RESULT) return;
    beforeResult = new Baseline();
    textsBefore = allTexts();
  };
  addEventListener("message", onMessage, true);

  return () => {
    const elements = shownElements();
    const boxes = elements.filter(hasArea);
    const texts = sortTexts();
    const hasText =
      texts.readable.length || texts.unseen.length || (texts.exempt.length && document.getAnimations().length);
    const sinceResult = beforeResult?.compare(elements);
    const sinceInput = sinceResult || beforeInput?.compare(elements);
    return {
      ...texts,
      textsBefore,
      changed: { sinceInput: !!sinceInput, sinceResult: !!sinceResult, media: !!beforeResult?.mediaChanged },
      hasPictures: boxes.some((it) => it.matches(PICTURES) && !isInvisible(it)),
      onlyDecoration:
        !hasText &&
        !boxes.some((it) => (it.matches(SELF_PAINTING) || hasGeneratedContent(it)) && !isInvisible(it)) &&
        !(sinceInput && looksDrawn(boxes.filter((it) => !isInvisible(it)))),
    };
  };
};
