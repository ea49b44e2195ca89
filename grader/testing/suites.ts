/** One small suite for each framework, with a solution and the mistakes to make in it. */

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Grade } from "../model/results/grade.js";
import { packageRoot } from "../support/system/installation.js";
import { gradeCommand } from "./cli.js";
import { folderWith, under } from "./folders.js";
import { needs } from "./needs.js";
import type { Files } from "./work.js";

export const PYTHON = {
  "sums.py": "def add(a, b):\n    return a + b\n\ndef half(n):\n    return n / 2\n",
};
export const SCRIPT = {
  "sums.ts":
    "export function add(a: number, b: number) {\n  return a + b;\n}\nexport function half(n: number) {\n  return n / 2;\n}\n",
};

const script = (head: string, equal: (a: string, b: string) => string, skip: string) => `${head}
const TABLE = [[7001, 7002]];
describe("sums", () => {
  test("adds", () => {
    ${equal("add(1, 2)", "3")};
  });
  test("halves", () => { ${equal("half(4)", "2")}; });
  // CANARY
  test("secret", () => { ${equal("add(TABLE[0][0], 1)", "TABLE[0][1]")}; });
  ${skip}("later", () => { ${equal("add(2, 2)", "4")}; });
});
`;
const expecting = (a: string, b: string) => `expect(${a}).toBe(${b})`;

/** Each has the tests `adds`, `halves`, `secret` and the skipped `later`. */
export const SUITES = {
  pytest: {
    path: "sums_test.py",
    right: PYTHON,
    source: `import pytest
from sums import add, half
TABLE = [(7001, 7002)]
def test_adds():
    assert add(1, 2) == 3
def test_halves():
    assert half(4) == 2
# CANARY
@pytest.mark.parametrize("a, total", TABLE)
def test_secret(a, total):
    assert add(a, 1) == total
@pytest.mark.skip
def test_later():
    assert add(2, 2) == 4
`,
  },
  unittest: {
    path: "tests.py",
    right: PYTHON,
    source: `import unittest
import sums
class Sums(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(3, sums.add(1, 2))
    def test_halves(self):
        self.assertEqual(sums.half(4), 2)
    def test_secret(self):
        """CANARY"""
        self.assertEqual(sums.add(7001, 1), 7002)
    @unittest.skip("not yet")
    def test_later(self):
        self.assertEqual(sums.add(2, 2), 4)
unittest.main()
`,
  },
  jest: {
    path: "sums.spec.js",
    right: SCRIPT,
    source: script('const { add, half } = require("../src/sums");', expecting, "xtest"),
  },
  vitest: {
    path: "sums.test.ts",
    right: SCRIPT,
    source: script(
      'import { describe, expect, test } from "vitest";\nimport { add, half } from "./sums.js";',
      expecting,
      "test.skip",
    ),
  },
  "node:test": {
    path: "sums.test.mjs",
    right: SCRIPT,
    source: script(
      'import assert from "node:assert/strict";\nimport { describe, test } from "node:test";\nimport { add, half } from "./sums.js";',
      (a, b) => `assert.equal(${a}, ${b})`,
      "test.skip",
    ),
  },
};

export type SampleSuite = { path: string; source: string; right: Files };

/** A course of one assignment, `sums`, with this repository's frameworks. */
export function courseWith(
  { path, source, right }: SampleSuite,
  keys = "",
  files: Files = {},
): string {
  const folder = folderWith({
    "specs/sums/assignment.yaml":
      "version: 1\ntitle: Sums\nfiles: [sums]\nparts: [{ id: main, points: 12 }]\nlimits: { cpuSeconds: 0.5 }",
    "fixtures/sums/main.yaml": `suite: ${path}\n${keys}`,
    [`fixtures/sums/${path}`]: source,
    ...under("reference/sums", right),
    ...files,
  });
  symlinkSync(join(packageRoot, "node_modules"), join(folder, "node_modules"));
  return folder;
}

export function pythonFlags(files: Files): string[] {
  return Object.keys(files).some((path) => path.endsWith(".py"))
    ? ["--python", needs("pytest")]
    : [];
}

/** Grades a class, and gives each student's result in the order given. */
export async function gradeAll(
  course: string,
  students: Files[],
  flags: string[] = [],
): Promise<Grade[]> {
  const work = folderWith(
    Object.assign({}, ...students.map((files, index) => under(`s${index}`, files))),
  );
  const paths = students.map((_, index) => join(work, `s${index}`));
  const args = [...paths, "-a", "sums", "-f", "json", ...pythonFlags(students[0]), ...flags];
  const { stdout, stderr } = await gradeCommand(args, course);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout).results;
}
