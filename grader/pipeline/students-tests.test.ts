import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { courseFiles } from "../author/bundle/course-files.js";
import { loadAssignments } from "../course/load.js";
import type { Grade } from "../model/results/grade.js";
import { seededRandom } from "../support/random.js";
import { packageRoot } from "../support/system/installation.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith, under } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { type Files, filesIn } from "../testing/work.js";

const example = Object.fromEntries(
  Object.entries(filesIn("docs/examples")).filter(([path]) => path.includes("/testing/")),
);
const reference = (name: string) => example[`reference/testing/week8/${name}`] as string;
const [PYTEST, NODE] = [reference("utils_test.py"), reference("utils_test.ts")];
const VITEST = NODE.replace('"node:test"', '"vitest"');

async function gradeTests(
  files: Files,
  course = example,
  flags = [
    "--python",
    Object.keys(files).some((path) => path.endsWith(".py")) ? needs("pytest") : "python3",
  ],
) {
  const folder = folderWith({ ...under("course", course), ...under("sam", files) });
  if (Object.values(files).join().includes("vitest") && flags.length > 0)
    symlinkSync(join(packageRoot, "node_modules"), join(folder, "course/node_modules"));
  const args = ["sam", "--course", "course", "-f", "json", "--only", "tests", ...flags];
  const [result] = JSON.parse((await gradeCommand(args, folder)).stdout).results as Grade[];
  return { score: result.score, finding: result.findings[0] };
}

const python = (tests: string) => ({
  "week8/utils.py": "def median(numbers): pass",
  "week8/test_utils.py": tests,
});
const typescript = (tests: string) => ({
  "week8/utils.js": "export const median = () => 0;",
  "week8/utils.test.ts": tests,
});

test.for([
  ["pytest", python(PYTEST.replace("from utils", "from week8.utils")), 6],
  [
    "pytest",
    python(PYTEST.replace("[2, 1]\n", "[1, 2]\n").replace("== [2, 1]", "== [1, 2]")),
    4,
    "weak-tests",
    "a version that changes the list",
  ],
  ["pytest", python(PYTEST.replace("1.5", "2")), 0, "wrong-test", "test_takes_the_mean"],
  ["pytest", python("from utils import median"), 0, "no-tests", "no test"],
  [
    "pytest",
    python(PYTEST.replace("import median", "import median, own")),
    0,
    "no-tests",
    "cannot be run",
  ],
  ["node:test", typescript(NODE), 6],
  ["node:test", typescript(NODE.replace(/test\("it takes[\s\S]*/, "")), 2, "weak-tests", "2 of 3"],
  ["node:test", typescript(`${NODE}test("no", () => assert(false));`), 0, "wrong-test", "`no`"],
  ["vitest", typescript(VITEST), 6],
  ["vitest", typescript(VITEST.replace("1.5", "2")), 0, "wrong-test", "it takes the mean"],
] as [string, Files, number, string?, string?][])(
  "under %s, row %# earns its share",
  async ([_framework, files, score, code, words]) => {
    const result = await gradeTests(files);
    expect([result.score, result.finding?.code]).toEqual([score, code]);
    if (words) expect(`${result.finding.message} ${result.finding.advice}`).toContain(words);
  },
);

const NODE_HEAD = `import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { median } from "./utils";
`;
const VITEST_HEAD = NODE_HEAD.replace("after,", "afterAll as after,").replace(
  "node:test",
  "vitest",
);
const PYTEST_HEAD = "import pytest\nfrom utils import median\n";

/** Each checks that the median of 1 and 2 is `MEAN`, which one of three wrong versions misses. */
const CHECK = "assert.equal(median([1, 2]), MEAN)";
test.each([
  [
    "a parent test",
    typescript(`${NODE_HEAD}test("a", async (t) => { await t.test("b", () => {}); ${CHECK}; });`),
  ],
  [
    "a suite's hook",
    typescript(`${NODE_HEAD}describe("a", () => { test("b", () => {}); after(() => ${CHECK}); });`),
  ],
  [
    "node:test's timer",
    typescript(`${NODE_HEAD}test("a", () => { setTimeout(() => ${CHECK}, 5); });`),
  ],
  [
    "vitest's timer",
    typescript(`${VITEST_HEAD}test("a", () => { setTimeout(() => ${CHECK}, 200); });`),
  ],
  [
    "a fixture's teardown",
    python(
      `${PYTEST_HEAD}@pytest.fixture\ndef f():\n    yield\n    assert median([1, 2]) == MEAN\ndef test_a(f): pass\n`,
    ),
  ],
])("a failure in %s counts, on wrong versions and on the right one", async (_, files) => {
  const expecting = (mean: string) =>
    gradeTests(
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [path, text.replace("MEAN", mean)]),
      ),
    );
  expect((await expecting("1.5")).score).toBe(2);
  expect(await expecting("7")).toMatchObject({ score: 0, finding: { code: "wrong-test" } });
});

const SLOW = "async () => { await new Promise((resume) => setTimeout(resume, 30)); }";
const SEEDED = `assert.deepEqual([Math.random(), randomInt(1e9)], ${JSON.stringify(firstDraws())})`;
test.each([
  ["node:test", NODE],
  ["vitest", VITEST],
])("under %s, chance is seeded and the clock fails no test", async (_, tests) => {
  const more = `import { randomInt } from "node:crypto";
    test("seeded", () => ${SEEDED});
    test("slow", { timeout: 1 }, ${SLOW});`;
  expect(await gradeTests(typescript(tests + more))).toEqual({ score: 6, finding: undefined });
});

function firstDraws(): number[] {
  const random = seededRandom(1);
  return [random(), Math.floor(random() * 1e9)];
}

test("under pytest, every source of chance repeats", async () => {
  const tests = `${PYTEST}
import os, random
def test_seeded():
    assert random.random() == random.Random(1).random()
    stream = random.Random(0).randbytes(400)
    assert os.urandom(8) in stream
    seeds = [int.from_bytes(stream[at : at + 8], "little") for at in range(0, 400, 4)]
    assert random.Random().random() in [random.Random(seed).random() for seed in seeds]
`;
  expect(await gradeTests(python(tests))).toEqual({ score: 6, finding: undefined });
});

test.each([
  [python(`${PYTEST_HEAD}def test():\n    assert median([1]) == 2\n`), "`test` fails", 3],
  [
    python(`${PYTEST_HEAD}def test_utils():\n    assert median([1]) == 2\n`),
    "`test_utils` fails",
    3,
  ],
  [typescript(`${NODE_HEAD}test("test", () => assert(false));`), "`test` fails", 4],
  [typescript(`${VITEST_HEAD}test("utils", () => assert(false));`), "`utils` fails", 4],
  [typescript(VITEST_HEAD), "There is no test", undefined],
  [
    python(`${PYTEST_HEAD}import unittest\ndef test_a(): pass\nunittest.main()\n`),
    "ends the program",
    5,
  ],
])("the true cause is given in row %#", async (files, words, line) => {
  const { score, finding } = await gradeTests(files);
  expect([score, finding.message, finding.line]).toEqual([0, expect.stringContaining(words), line]);
});

test("with no wrong versions written, the audit's stand in, and the feedback quotes no source", async () => {
  const course = Object.fromEntries(
    Object.entries(example).filter(([path]) => !path.includes("/wrong/")),
  );
  const { score, finding } = await gradeTests(
    typescript(NODE.replace(/test\("it takes[\s\S]*/, "")),
    course,
  );
  expect(score).toBeGreaterThan(0);
  expect(score).toBeLessThan(6);
  expect(finding.advice).toBe('No test covers: what `median` does in "median([10,1,4,9])".');
});

test("a missing framework is our error", async () => {
  const { score, finding } = await gradeTests(typescript(VITEST), example, []);
  expect([score, finding.message]).toEqual([null, expect.stringContaining("npm install vitest")]);
});

test("a students' bundle withholds the check, and Gradescope's brings the reference", () => {
  const [assignment] = loadAssignments(folderWith(example));
  const pathsFor = (withhold: boolean) => courseFiles([assignment], withhold);
  expect(pathsFor(false).map(({ path }) => path)).toContain(
    "reference/testing/wrong/does-not-sort/utils.py",
  );
  const bundled = Object.fromEntries(pathsFor(true).map(({ path, read }) => [path, read()]));
  expect(Object.keys(bundled).join()).not.toContain("reference");
  expect(loadAssignments(folderWith(bundled))[0]).toMatchObject({
    sourceChecks: [],
    withheld: [{ part: "tests" }],
  });
});

test("a wrong version is not caught for being many times slower than the right one", async () => {
  const slow = `while (process.cpuUsage().user + process.cpuUsage().system < 6e6);\n${reference("utils.ts")}`;
  const course = { ...example, "reference/testing/wrong/does-not-sort/utils.ts": slow };
  const { score, finding } = await gradeTests(typescript(NODE), course);
  expect([score, finding.advice]).toEqual([4, expect.stringContaining("does not sort")]);
});
