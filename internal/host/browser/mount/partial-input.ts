const MAX_STEPS = 12;

/** What a model would have written of a value when it had spent a budget, of one for each character or value. */
const truncate = (value: unknown, budget: { left: number }): unknown => {
  budget.left--;
  if (typeof value === "string") {
    const characters = [...value].slice(0, budget.left);
    budget.left -= characters.length;
    return characters.join("");
  }
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, member]) =>
    budget.left > 0 ? [[key, truncate(member, budget)] as const] : [],
  );
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
};

/** Ever longer beginnings of a tool's arguments, from the empty one on. */
export const partialInputs = (args: unknown): unknown[] => {
  const whole = { left: Number.MAX_SAFE_INTEGER };
  truncate(args, whole);
  const cost = Number.MAX_SAFE_INTEGER - whole.left;
  const steps = Math.min(Math.max(cost - 1, 1), MAX_STEPS);
  return Array.from({ length: steps }, (_, step) =>
    truncate(args, { left: 1 + Math.floor(((cost - 1) * step) / steps) }),
  );
};
