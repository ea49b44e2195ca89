import { expect, test } from "vitest";
import { codesOf, gradeFiles, tinyAssignment } from "../testing/work.js";

const LINES = 5000;
const transcriptOf = (lines: string[], keys = ""): string =>
  `cases: [{ ${keys} transcript: ${JSON.stringify(lines.join("\n"))} }]`;
const NUMBERED = transcriptOf(Array.from({ length: LINES }, (_, index) => `Item ${index}`));
const ALIKE = Array<string>(LINES / 2).fill("Item");

test.each([
  ["one line is wrong", NUMBERED, 'f"Item {7 if i == 4990 else i}"', "wrong-output", "Item 4989"],
  ["every line is wrong", NUMBERED, 'f"Item {i} "', "trailing-space", undefined],
  ["the order is wrong", NUMBERED, `f"Item {i * 263 % ${LINES}}"`, "wrong-output", "Item 0"],
])("a long transcript in which %s has one finding", async (_how, fixture, line, code, before) => {
  const files = { "program.py": `for i in range(${LINES}):\n    print(${line})\n` };
  const grade = await gradeFiles(tinyAssignment(fixture), files);
  expect(codesOf(grade)).toEqual([code]);
  expect(grade.findings[0]?.evidence?.context.at(-1)?.text).toBe(before);
});

test.each([
  ["End", 10],
  ["Other", 0],
])("between wildcards, lines that are all alike and then %s earn %i", async (last, score) => {
  const fixture = transcriptOf(["...", ...ALIKE, "End", "..."], "wildcards: true,");
  const files = { "program.py": `print("Item\\n" * ${LINES} + "${last}")\n` };
  expect((await gradeFiles(tinyAssignment(fixture), files)).score).toBe(score);
});

test("a long unordered list of equal items, with one wrong, is a wrong result", async () => {
  const fixture = `cases: [{ call: f, returns: !unordered [${Array(4 * LINES).fill(1)}] }]`;
  const files = { "program.py": `def f():\n    return [1] * ${4 * LINES - 1} + [2]\n` };
  expect(codesOf(await gradeFiles(tinyAssignment(fixture), files))).toEqual(["wrong-return"]);
});
