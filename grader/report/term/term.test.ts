import { expect, test } from "vitest";
import { percentOf, type Standing } from "./term.js";

test.each([
  [59.6, 59.6],
  [59.97, 59.9],
  [59.4, 59],
  [60, 60],
  [84.6, 85],
])("%d of 100 shows as %d%%", (earned, shown) => {
  expect(percentOf({ earned, outOf: 100 } as Standing)).toBe(shown);
});
