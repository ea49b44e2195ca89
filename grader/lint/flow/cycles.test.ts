import { expect, test } from "vitest";
import { edgesOnCycles } from "./cycles.js";

test.each([
  ["aa ab", "aa"],
  ["ab bc ac", ""],
  ["ab bc ca cd", "ab bc ca"],
  ["ab ba bc cd dc", "ab ba cd dc"],
])("of the edges %s, those on a cycle are %j", (all, expected) => {
  const edges = all.split(" ").map(([from, to]) => ({ from, to }));
  expect(
    edgesOnCycles(edges)
      .map(({ from, to }) => from + to)
      .join(" "),
  ).toBe(expected);
});
