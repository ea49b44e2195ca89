import { expect, test } from "vitest";
import { outlineOf } from "../../../testing/python-source.js";

test.each([
  ["for a in b:\n  break", ["for-loop 1:1", "break 2:3"]],
  ["[a for a in b[1:]]", ["for-loop 1:4", "comprehension 1:1", "slice 1:15"]],
  ["a not in b", ["in 1:3"]],
  ["a.lower()", ["string-method 1:3"]],
  ["getattr(a, 'lower')", ["string-method 1:12"]],
  ["a.index(b)", ["string-method 1:3", "search-method 1:3"]],
  ["a.index(0)", ["search-method 1:3"]],
  ["a: Any = 1  # type: ignore", ["any 1:4", "suppression 1:13"]],
  ["Any = 1\nprint(Any, 'for')", []],
])("%j holds %j", async (source, expected) => {
  const { constructs } = await outlineOf(source);
  const found = constructs.map(({ construct, at }) => `${construct} ${at.line}:${at.column}`);
  expect(found).toEqual(expected);
});
