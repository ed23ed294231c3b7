/** Remembers what a function gave for the same JSON, since the rows of a list ask the same questions. */
export const memo = <Args extends unknown[], Result>(make: (...args: Args) => Result): typeof make => {
  const known = new Map<string, Result>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!known.has(key)) known.set(key, make(...args));
    return known.get(key) as Result;
  };
};

/** Puts work off until its result is wanted, and does it once. */
export const lazy = <Result extends object>(make: () => Result): (() => Result) => {
  let made: Result | undefined;
  return () => {
    made ??= make();
    return made;
  };
};
