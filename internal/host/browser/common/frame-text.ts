/** JSON of any frame. postMessage carries a BigInt or a cycle, which JSON.stringify alone throws on. */
export const frameText = (frame: unknown): string => {
  const ancestors: unknown[] = [];
  function replace(this: unknown, _key: string, value: unknown): unknown {
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value !== "object" || value === null) return value;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(value)) return "[circular]";
    ancestors.push(value);
    return value;
  }
  return JSON.stringify(frame, replace) ?? "null";
};
