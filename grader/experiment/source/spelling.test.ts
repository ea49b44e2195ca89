import { expect, test } from "vitest";
import { originalLines } from "../../model/source/edit.js";
import { spell } from "./spelling.js";

test.each([
  ["$1 - $2", ["a + b", "c"], "a + b - c"],
  ["$1 - $2", ["a", "b + c"], "a - (b + c)"],
  ["$1 * $2", ["a + b", "f(c - 1)"], "(a + b) * f(c - 1)"],
  ["$1.length", ["a + b"], "(a + b).length"],
  ["len($1) == 0", ["a or b"], "len(a or b) == 0"],
  ["$1 and $2", ["a or b", "c < 1"], "(a or b) and c < 1"],
  ["!$1", ["a === 1"], "!(a === 1)"],
  ["not $1", ["a == 1"], "not a == 1"],
  ["Math.floor($1 / $2)", ["a + 1", "2"], "Math.floor((a + 1) / 2)"],
  ["$1 + $2", ['"a or b"', "c"], '"a or b" + c'],
])("%s of %j is %s", (spelling, operands, text) => {
  expect(spell(spelling, operands)).toBe(text);
});

test.each([
  ["a line is put in", { start: 1, end: 1, replacement: "\nx" }, [1, 0, 2, 3]],
  ["a line is put before", { start: 2, end: 2, replacement: "x\n" }, [1, 0, 2, 3]],
  ["two lines become one", { start: 0, end: 3, replacement: "x" }, [1, 3]],
  ["one line becomes two", { start: 2, end: 3, replacement: "x\ny" }, [1, 2, 0, 3]],
])("when %s, each keeps its old number", (_what, change, lines) => {
  expect(originalLines("a\nb\nc", [change]).slice(1)).toEqual(lines);
});
