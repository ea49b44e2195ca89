import { expect, test } from "vitest";
import { tokensOf } from "./tokens.js";

const textsOf = (text: string): string[] =>
  tokensOf({ path: "a.ts", text })
    .flat()
    .map((token) => token.text);

test.each([
  ["const a: number = (1); // One.", "let b = 1", true],
  [
    'import "x"; export function f(a) { return a === "b"; }',
    "function g(c) { return c == 'b' }",
    true,
  ],
  ["a.trim();", "a.slice();", false],
  ['f("a");', 'f("b");', false],
])("%j and %j have the same tokens: %s", (one, other, isSame) => {
  expect(textsOf(one).join() === textsOf(other).join()).toBe(isSame);
});
