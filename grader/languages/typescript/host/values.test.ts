import { inspect } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { type Platform, usePlatform } from "./platform.js";
import { argumentFor, toValue } from "./values.js";

beforeAll(() => usePlatform({ inspect } as Platform));

const circle: unknown[] = [];
circle.push(circle);

test.each([
  [undefined],
  [Number.NaN],
  [2n ** 70n + 1n],
  ["é"],
  [[null, true, [1.5]]],
  [new Set(["a"])],
  [new Date(0)],
  [new Map([[1, { a: 2 }]])],
])("%o crosses the protocol and comes back", (value) => {
  expect(argumentFor(toValue(value))).toEqual(value);
});

test.each([[() => 1], [/a/], [circle], [Array(300_000).fill(0)]])(
  "what no fixture could state is opaque (%#)",
  (value) => expect(toValue(value).kind).toBe("opaque"),
);
