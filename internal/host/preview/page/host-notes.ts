// Says why a view shrinks or loses a feature under the chosen profile.

import type { Explanation, Profile } from "../../browser/common/api.js";
import { byId, element } from "./dom.js";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const summaryOf = ({ bases, assumed, refused }: Explanation): string => {
  const all = bases.flatMap(({ differences }) => differences).length;
  const measured = bases.find((basis) => basis.measured)?.differences.length ?? 0;
  const unknown = assumed.length + refused.length;
  const share = measured === 0 ? "none" : measured === all ? "all" : measured;
  const known = all
    ? `${counted(all, "difference")} from the spec, ${share} measured`
    : "no known difference from the spec";
  return unknown ? `${known}. ${counted(unknown, "fact")} unknown.` : `${known}.`;
};

const section = (kind: string, detail: string, sentences: string[]): HTMLElement[] => [
  element("dt", "", element("b", kind.toLowerCase(), kind), " ", element("small", "", detail)),
  element("dd", kind.toLowerCase(), element("ul", "", ...sentences.map((sentence) => element("li", "", sentence)))),
];

const basisRow = ({ measured, source, date, differences }: Explanation["bases"][number]): HTMLElement[] =>
  measured ? section("Measured", date, differences) : section("Reported", `${date}. ${source}`, differences);

const unknownRow = ({ assumed, refused }: Explanation): HTMLElement[] => {
  const sentences = [
    ...(refused.length ? [`Refused here, since the host does not advertise it: ${refused.join(", ")}`] : []),
    ...(assumed.length ? [`Played here as the spec has it: ${assumed.join(", ")}`] : []),
  ];
  return sentences.length ? section("Unknown", "The real host may differ", sentences) : [];
};

export const explainHost = ({ name, explanation }: Profile): void => {
  const rows = [...explanation.bases.flatMap(basisRow), ...unknownRow(explanation)];
  byId("host-notes").hidden = rows.length === 0;
  byId("host-summary").replaceChildren(element("b", "", explanation.product || name), `: ${summaryOf(explanation)}`);
  byId("host-facts").replaceChildren(...rows);
};
