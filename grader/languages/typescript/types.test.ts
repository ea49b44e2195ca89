import { expect, test } from "vitest";
import { isType } from "./types.js";

test.each([
  ["ReadonlyArray<string>", "string[]", true],
  ["Promise<undefined>", "void", true],
  ["null | 'a'", '"a" | null', true],
  ["{ b: number; a: string; }", "{ a: string, b: number }", true],
  ["{ [key: string]: number }", "Record<string, number>", true],
  ["(x: number) => [first: string]", "(n: number) => [string]", true],
  ["(string | number)[]", "string | number[]", false],
  ["[string, number]", "[number, string]", false],
  ["String", "string", false],
])("%s is %s: %s", (stated, wanted, isSame) => {
  expect(isType(stated, wanted)).toBe(isSame);
});
