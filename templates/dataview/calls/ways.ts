// How a result's drawing reaches the page: in its _meta, from the draw tool, by calling again, or else by its shape.

import { parseJSON, textsOf } from "../../ts/data.js";
import * as wire from "../../ts/wire.js";
import {
  DRAWING_KEY,
  type Drawing,
  type DrawRequest,
  type Members,
  type Node,
  OPENER_KEY,
  type Opener,
} from "../common/drawing.js";
import { callTool } from "../common/host.js";
import { exactText } from "../common/json.js";
import { layout } from "../common/layout.js";
import * as names from "../common/names.js";
import { reportFaults } from "../common/report.js";
import { contentsOf, resultNode } from "../shape/result.js";

/** A call of a tool, as far as the page knows it. */
export interface Origin {
  tool: Opener | undefined;
  args: Members | undefined;
  /** The arguments came from the host, and hold an integer that it may have rounded. */
  isInexact?: boolean;
  /** It opened the view, so that the layout's tags and actions are for its result. */
  isOwn?: boolean;
}

export interface Drawn extends Origin {
  root: Node;
  /** It is laid out by its shape, though the tool has a function. */
  isFallback?: boolean;
}

export const openerOf = (result: wire.CallToolResult): Opener | undefined =>
  result[names.META]?.[OPENER_KEY] as Opener | undefined;

export const drawingOf = (result: wire.CallToolResult): Drawing | undefined =>
  result[names.META]?.[DRAWING_KEY] as Drawing | undefined;

export const canRepeat = ({ tool, args, isInexact }: Origin): boolean =>
  !!(tool?.readOnly && !tool.hidden && args && !isInexact);

const askDrawTool = async (request: DrawRequest): Promise<Drawing | undefined> => {
  const answer = await callTool(layout.drawTool as string, { ...request }).catch(() => {});
  return answer ? (parseJSON(textsOf(answer)[0]) as Drawing | undefined) : undefined;
};

/** Structured content that a host may have rounded stays here. A text block has every digit. */
const dataToSend = (result: wire.CallToolResult): Partial<DrawRequest> => {
  const structured = exactText(result[wire.STRUCTURED] ?? undefined);
  return structured ? { structured } : { texts: textsOf(result) };
};

/** Returns what to show for a result. `isPushed` allows for a host that has stripped it, which none does to an answer. */
export const drawResult = async (origin: Origin, result: wire.CallToolResult, isPushed?: boolean): Promise<Drawn> => {
  const opener = openerOf(result);
  const name = opener?.name ?? origin.tool?.name ?? "";
  const hasFunction = !!layout.drawn?.includes(name);
  let drawing = drawingOf(result);
  const isSettled = (): boolean => drawing?.root !== undefined || !!drawing?.failed;
  reportFaults(drawing?.faults);

  const needsDrawing = hasFunction ? !isSettled() : isPushed && !opener && name === layout.tool;
  if (needsDrawing && origin.args && !origin.isInexact) {
    const data = hasFunction && dataToSend(result);
    drawing = await askDrawTool({ tool: name, arguments: JSON.stringify(origin.args), ...data });
    reportFaults(drawing?.faults);
  }
  const known = { ...origin, tool: opener ?? drawing?.tool ?? origin.tool };
  if (drawing?.root !== undefined) return { ...known, root: drawing.root };

  const contents = contentsOf(result);
  const lacksData = hasFunction ? !isSettled() : contents.data === undefined && (opener?.hasData ?? true);
  if (isPushed && layout.drawTool && lacksData && canRepeat(known)) {
    const answer = await callTool(name, known.args as Members).catch(() => {});
    if (answer) return drawResult(known, answer);
  }
  if (hasFunction && !isSettled()) {
    const text = `The host kept from the page both the drawing of ${name} and the data to draw it again.`;
    reportFaults([{ finding: "bad-drawing", text: `${text} For such a host, return the data as JSON text too.` }]);
  }
  return { ...known, root: resultNode(contents, origin.isOwn), isFallback: hasFunction };
};
