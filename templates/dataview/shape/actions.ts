// The buttons that the layout's actions put on a value.

import type { Button, Members } from "../common/drawing.js";
import { exactText, isContainer, member, TOO_LARGE, withMember } from "../common/json.js";
import { type Action, layout } from "../common/layout.js";
import { reportFaults } from "../common/report.js";
import { labelOf } from "./fields.js";

/** The keys of a value that its Go type lacks, and the reverse. Both together mean that it is of another type. */
const mismatchOf = (source: unknown, record: number | undefined): { extra: string[]; lacking: string[] } => {
  const typed = layout.records?.[record ?? -1];
  if (!typed || !isContainer(source)) return { extra: [], lacking: [] };
  return {
    extra: Object.keys(source).filter((key) => !typed.some((other) => other.key === key)),
    lacking: typed.flatMap(({ key, required }) => (required && !Object.hasOwn(source, key) ? key : [])),
  };
};

/** Returns the arguments that a value gives, or why it cannot, with a remedy if that is the author's mistake. */
const argumentsOf = (
  { passes = [], record }: Action,
  source: unknown,
): { args: Members } | { refusal: string; remedy?: string } => {
  const { extra, lacking } = mismatchOf(source, record ?? layout.root?.record);
  if (extra.length > 0 && lacking.length > 0) {
    const refusal = `This has the key ${extra[0]} and lacks ${lacking[0]}, so it is not what the button was made for.`;
    return { refusal, remedy: "Give DataView the type that its tool returns." };
  }
  let args: Members = {};
  for (const { from, to, whenAbsent } of passes) {
    const value = from.reduce(member, source);
    const isMeant = whenAbsent && extra.length === 0 && isContainer(from.slice(0, -1).reduce(member, source));
    if (value === undefined && !isMeant) {
      const refusal = `This has no ${from.join(".")} to send.`;
      const remedy = `It has the key ${extra[0]}, so its JSON is not as its type's tags say. Write the view with Views.`;
      return extra.length > 0 ? { refusal, remedy } : { refusal };
    }
    args = withMember(args, to, value === undefined ? whenAbsent?.value : value);
  }
  const text = exactText(args);
  return text ? { args: JSON.parse(text) } : { refusal: TOO_LARGE, remedy: "Make it a string." };
};

/** Returns the buttons for a value of a record, or for the whole view. */
export const buttonsOf = (source: unknown, record: number | undefined): Button[] =>
  (layout.actions ?? [])
    .filter((action) => action.record === record && (record === undefined || isContainer(source)))
    .map((action) => {
      const made = argumentsOf(action, source);
      if ("remedy" in made) {
        const text = `The button ${action.label} cannot call ${action.tool}. ${made.refusal} ${made.remedy}`;
        reportFaults([{ finding: "bad-action", text }]);
      }
      const inputs = action.inputs?.map((input) => ({
        ...input,
        label: input.label || labelOf(input.path.at(-1) ?? ""),
      }));
      return { label: action.label, call: { ...action, args: {}, ...made, inputs } };
    });
