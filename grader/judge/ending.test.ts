import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../testing/work.js";

async function gradeRefusal(throws: string, language: string, statement: string) {
  const assignment = tinyAssignment(
    `call: f\ncases: [{ args: [1], returns: 1 }, { args: [-1], throws: ${throws} }]`,
  );
  const source =
    language === "py"
      ? `import math\ndef f(n):\n    if n > 0: return n\n    ${statement}\n`
      : `function f(n) {\n  if (n > 0) return n;\n\n  ${statement};\n}\n`;
  return gradeFiles(assignment, { [`program.${language}`]: source });
}

test.each([
  ["any", "py", "raise ValueEror('no')", "`ValueEror` is spelt correctly"],
  ["Exception", "py", "raise ValueError(mesage)", "`mesage` is spelt correctly"],
  ["assertion", "py", "asert(n > 0)", "`asert` is spelt correctly"],
  ["any", "py", "tries += 1", "Give the variable a value"],
  ["any", "py", "raise 'negative'", "not its text alone"],
  ["TypeError", "py", "raise 'negative'", "not its text alone"],
  ["any", "py", "math.sqroot(n)", "spelt correctly"],
  ["any", "py", "f()", "parameters of the function"],
  ["any", "js", "throw new Eror('no')", "`Eror` is spelt correctly"],
  ["Error", "js", "throw new Error(text); const text = ''", "Declare the name"],
  ["any", "js", "const k = 1; k = 2", "with `let`"],
  ["any", "js", "Math.root(n)", "spelt correctly"],
])("throws: %s is not met by the %s mistake %s", async (throws, language, statement, advice) => {
  const { score, findings } = await gradeRefusal(throws, language, statement);
  expect(score).toBe(5);
  expect(findings).toMatchObject([{ line: 4, advice: expect.stringContaining(advice) }]);
});

test.each([
  ["any", "py", "return f(n - 1)", 5],
  ["RangeError", "js", "return f(n - 1)", 5],
  ["RecursionError", "py", "return f(n - 1)", 10],
  ["NameError", "py", "return unknown", 10],
  ["ReferenceError", "js", "return unknown", 10],
  ["any", "py", "raise NameError('no such name')", 10],
  ["any", "py", "math.sqrt(n)", 10],
  ["any", "py", "n.lower()", 10],
  ["any", "js", "throw new ReferenceError('n is not defined')", 10],
  ["any", "js", "n.trim()", 10],
])("under throws: %s, the %s statement %s earns %d", async (throws, language, statement, score) => {
  expect((await gradeRefusal(throws, language, statement)).score).toBe(score);
});
