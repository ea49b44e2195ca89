import { expect, test } from "vitest";
import { locateWasm } from "../../testing/python-source.js";
import { tokensOf } from "./tokens.js";

test.each([
  ["total = len(items)  # count", ["· = len ( items )"]],
  ["def f(a, *b):\n    'Doc.'\n    return (a)", ["def · ( · * · ) return ·"]],
  ["import math\nfrom os import sep\nmath.pow(sep)", ["math . pow ( · )"]],
  ["a.size = 1\na.size + a.real", ["a . · = 1", "a . · + a . real"]],
])("%j has the tokens %j", async (source, expected) => {
  const pieces = await tokensOf(source, locateWasm);
  expect(pieces.map((piece) => piece.map(({ text }) => text).join(" "))).toEqual(expected);
});
