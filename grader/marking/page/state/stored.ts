/** What the browser remembers of the page. Its storage can be full or switched off. */

import { attempt } from "../../../support/attempt.js";

export function recall<Value>(key: string): Value | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null")) ?? undefined;
}

export function remember(key: string, value: unknown): void {
  attempt(() =>
    value === undefined
      ? localStorage.removeItem(key)
      : localStorage.setItem(key, JSON.stringify(value)),
  );
}
