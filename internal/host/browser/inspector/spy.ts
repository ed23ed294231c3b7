/** Calls `before` ahead of a built-in method, which still looks native to the page. */
export const spy = <T extends object>(owner: T, method: keyof T, before: (self: T, args: unknown[]) => void): void => {
  owner[method] = new Proxy(owner[method] as T[keyof T] & (() => unknown), {
    apply: (target, self, args) => {
      before(self, args);
      return Reflect.apply(target, self, args);
    },
  });
};
