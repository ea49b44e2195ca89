/** Where the language lets engines differ, and a beginner's program can tell. */

import { isDeliberate } from "../errors.js";
import { isJudged, leaveIfJudged } from "./partial.js";

type Compare = (a: unknown, b: unknown) => unknown;

const IS_FIREFOX = "InternalError" in globalThis;

/** Every engine sorts alike, but only by a comparison that never contradicts itself. */
export function watchSorting(): void {
  for (const name of ["sort", "toSorted"] as const) {
    const apply = (real: Compare, self: unknown[], [compare]: unknown[]): unknown => {
      const sorted: unknown[] = Reflect.apply(real, self, [compare]);
      if (typeof compare === "function" && isJudged() && !isConsistent(sorted, compare as Compare))
        leaveIfJudged(
          "a `sort` whose comparison is not negative one way round and positive the other",
        );
      return sorted;
    };
    Reflect.set(Array.prototype, name, new Proxy(Array.prototype[name] as Compare, { apply }));
  }
}

function isConsistent(sorted: unknown[], compare: Compare): boolean {
  const signOf = (a: unknown, b: unknown): number => Math.sign(Number(compare(a, b))) || 0;
  const { random } = Math;
  let draws = 0;
  Math.random = () => ++draws / (draws + 1);
  try {
    return sorted.slice(1).every((item, index) => {
      const before = sorted[index];
      // No order of two equal values can be told from another, and `undefined` is never compared.
      if (item === before || item === undefined) return true;
      const sign = signOf(before, item);
      return sign <= 0 && signOf(item, before) === -sign && draws === 0;
    });
  } finally {
    Math.random = random;
  }
}

/** A program that goes on to read the engine's own words for an error may find others than Node's. */
export function watchCaught(error: unknown): void {
  if (!(error instanceof Error) || isDeliberate(error) || "code" in error) return;
  if (error.name === "InternalError") Object.setPrototypeOf(error, RangeError.prototype);
  // V8 has reworded only the errors of JSON.
  if (IS_FIREFOX ? error.name === "Error" : !(error instanceof SyntaxError)) return;
  const { message, name } = error;
  const get = (): string => {
    leaveIfJudged(`the wording of this \`${name}\``);
    return message;
  };
  Object.defineProperty(error, "message", {
    get,
    set: (value) => Object.defineProperty(error, "message", { value }),
    configurable: true,
  });
}
