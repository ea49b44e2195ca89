import { expect, test } from "vitest";
import type { Grade } from "../model/results/grade.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { commonMistakes } from "./mistakes.js";

const COURSE = {
  "specs/a/assignment.yaml":
    "version: 1\ntitle: A\nfiles: [a]\nparts: [{ id: main, points: 12 }]\n",
  "fixtures/a/main.yaml": `cases:
  - { call: contains_char, args: [abc, a], returns: true }
  - { call: contains_char, args: [abc, b], returns: true }
  - { call: contains_char, args: [abc, c], returns: true }
  - { call: contains_char, args: [abc, x], returns: false }
  - { call: greet, args: [Ada], transcript: "Hello, Ada" }
  - { call: greet, args: [Bo], transcript: "Hello, Bo" }
`,
};
const loop = (name: string, i: string, start: number, test: string) =>
  `function ${name}(s: string, c: string) {\n  let ${i} = ${start};\n  while (${test}) {\n    if (s[${i}] === c) return true;\n    ${i}++;\n  }\n  return false;\n}\n`;
const greet = (word = "Hello") =>
  `function greet(n: string) {\n  console.log("${word}, " + n);\n}\n`;

test("one mistake is one entry, whatever the names, values, helpers and language", async () => {
  const course = folderWith({
    ...COURSE,
    "class/ann/a.ts": loop("containsChar", "i", 0, "i < s.length - 1") + greet(),
    "class/bo/a.ts": loop("containsChar", "pos", 0, "pos + 1 < s.length") + greet("Helo"),
    "class/cy/a.ts": `${loop("look", "k", 0, "k < s.length - 1")}function containsChar(a: string, b: string) {\n  return look(a, b);\n}\n${greet("Hallo")}`,
    "class/di/a.py":
      'def contains_char(w, x):\n    n = 0\n    while n < len(w) - 1:\n        if w[n] == x:\n            return True\n        n += 1\n    return False\ndef greet(n):\n    print("Hello, " + n)\n',
    "class/ed/a.ts": loop("containsChar", "i", 1, "i < s.length") + greet(),
    "class/flo/a.py":
      'def contains_char(w, x):\n    for at in range(len(w) - 1):\n        if w[at] == x:\n            return True\n    return False\ndef greet(n):\n    print("Hello, " + n)\n',
  });
  const { stdout } = await gradeCommand(["class"], course);
  expect(stdout.split("students:\n")[1]).toMatchInlineSnapshot(`
    "     5  \`containsChar\`: the loop stops too soon
            10 points lost · fails \`containsChar("abc", "c")\`
            ann  while (i < s.length - 1) {
            bo   while (pos + 1 < s.length) {
            cy   while (k < s.length - 1) {
         2  \`greet\`: a word differs, in \`Hello, Ada\`
            8 points lost · fails \`greet("Ada")\` and 1 more
            bo  console.log("Helo, " + n);
            cy  console.log("Hallo, " + n);
         1  \`containsChar\`: a variable is set to the wrong value
            2 points lost · fails \`containsChar("abc", "a")\`
            ed  let i = 1;"
  `);
});

test("a crash is known by its error, without the student's names", async () => {
  const crashing = (line: string) => `def contains_char(w, x):\n    ${line}\n`;
  const course = folderWith({
    ...COURSE,
    "class/ann/a.py": crashing("return w.has(x)"),
    "class/bo/a.py": crashing("return w.includes(x)"),
    "class/cy/a.py": crashing("return len(w)[0]"),
  });
  const { stdout } = await gradeCommand(["class", "--quick", "-f", "json"], course);
  const crashes = commonMistakes(JSON.parse(stdout).results).filter(({ title }) =>
    /crash/.test(title),
  );
  expect(crashes.map(({ title, students }) => [title, students.length])).toEqual([
    ["`contains_char`: it crashes with AttributeError: 'str' object has no attribute …", 2],
    ["`contains_char`: it crashes with TypeError: 'int' object is not subscriptable", 1],
  ]);
});

test("the findings of release 0.1 are grouped by their messages", () => {
  const told = { ann: "`f` is wrong.", bo: "`g` is wrong.", cy: "`g` is wrong." };
  const grades = Object.entries(told).map(([student, message]) => ({
    student,
    score: 0,
    parts: [],
    findings: [{ code: "wrong-return", message, checks: [] }],
  }));
  expect(commonMistakes(grades as unknown as Grade[])).toMatchObject([
    { title: told.bo, students: [{ student: "bo" }, { student: "cy" }] },
    { title: told.ann, students: [{ student: "ann" }] },
  ]);
});

test("unlike mistakes that fail the same cases are told apart by their results, and fixed values are not", async () => {
  const total = (range: string) =>
    `def total(xs):\n    t = 0\n    for i in range(${range}):\n        t += xs[i]\n    return t\n`;
  const fee = (points: number) =>
    `def fee(n):\n    if n < 12:\n        return ${points}\n    return 9\n`;
  const course = folderWith({
    ...COURSE,
    "fixtures/a/main.yaml": `cases:
  - { call: total, args: [[1, 2, 4]], returns: 7 }
  - { call: total, args: [[10, 30]], returns: 40 }
  - { call: fee, args: [3], returns: 5 }
  - { call: fee, args: [30], returns: 9 }
`,
    "class/ann/a.py": total("1, len(xs)") + fee(6),
    "class/bo/a.py": total("len(xs) - 1") + fee(7),
  });
  const { stdout } = await gradeCommand(["class", "-f", "json"], course);
  const mistakes = commonMistakes(JSON.parse(stdout).results);
  expect(mistakes.map(({ title, students }) => [title, students.length])).toEqual([
    ["`fee`: a fixed value is the wrong one", 2],
    ["`total`: the loop has the wrong bounds", 1],
    ["`total`: the loop has the wrong bounds", 1],
  ]);
});
