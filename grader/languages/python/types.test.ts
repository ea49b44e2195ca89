import { expect, test } from "vitest";
import { isType } from "./types.js";

test.each([
  ["float", "number", true],
  ["typing.List['str']", "string[]", true],
  ["Optional[int]", "None | int", true],
  ["Union[int, str]", "str | int", true],
  ["list", "string[]", false],
  ["int", "float", false],
])("whether %s is %s: %s", (stated, wanted, expected) => {
  expect(isType(stated, wanted)).toBe(expected);
});
