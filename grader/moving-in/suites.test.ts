import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { decodeText } from "../support/decode.js";
import { filesUnder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { sandbox } from "../testing/needs.js";
import { courseWith, gradeAll, PYTHON, pythonFlags, SCRIPT, SUITES } from "../testing/suites.js";
import { edited, failing } from "../testing/work.js";

const ALL = Object.entries(SUITES);
const SECRETS = /CANARY|700[12]/;
const isPython = (path: string) => path.endsWith(".py");
const hiding = (path: string) =>
  `unskip: true\ntests:\n  ${isPython(path) ? "test_secret" : "secret"}: { hidden: true, weight: 3, hint: Go large. }`;

test.each(ALL)(
  "under %s, each test is a check, and one that hangs fails alone",
  async (_, suite) => {
    const { path, right } = suite;
    const hangs = isPython(path)
      ? "while a == 1: pass\n    return a"
      : "while (a === 1) {}\n  return a";
    const students = [
      right,
      edited(right, ["a + b", "a * b"], ["n / 2", "n.no.such"]),
      edited(right, ["return a", hangs]),
    ];
    const [good, wrong, hanging] = await gradeAll(
      courseWith(suite),
      students,
      sandbox ? ["--sandbox", "on"] : [],
    );

    expect([good.score, good.parts[0].checks.length]).toEqual([12, 3]);
    expect(wrong.score).toBe(0);
    expect(wrong.findings.find(({ checks }) => checks[0].endsWith("adds"))).toMatchObject({
      code: "failed-test",
      line: 1,
      evidence: { values: { expected: "3", actual: "2" } },
    });
    expect(wrong.findings.find(({ code }) => code === "crash")).toMatchObject({ line: 5, cost: 4 });
    expect([hanging.score, hanging.findings[0].code]).toEqual([8, "endless-loop"]);
    expect(hanging.parts[0].checks.map(({ id }) => id)).toEqual(
      good.parts[0].checks.map(({ id }) => id),
    );
  },
);

test.each(ALL)("under %s, a hidden test is in no report or students' package", async (_, suite) => {
  const { path, right } = suite;
  const course = courseWith(suite, hiding(path));
  // It fails each test with the source of the suite that it runs under.
  const source = isPython(path)
    ? `return open("${path}").read()`
    : `return process.getBuiltinModule("fs").readFileSync("${path}", "utf8")`;
  const snoop = edited(right, ["return a + b", source]);
  const [good, snooping] = await gradeAll(course, [right, snoop]);
  expect([good.score, good.parts[0].checks.length, snooping.score]).toEqual([12, 4, 2]);
  expect(snooping.findings[0].evidence?.values?.actual).toMatch(/later/);
  expect(JSON.stringify(snooping)).not.toMatch(SECRETS);

  await gradeCommand(["bundle", "students", "-o", "cs.tgz", ...pythonFlags(right)], course);
  const unpacked = folderWith();
  await execa("tar", [
    "-xzf",
    join(course, "cs.tgz"),
    "-C",
    unpacked,
    "package/course",
    "package/package.json",
  ]);
  const handedOut = join(unpacked, "package/course");
  expect(
    filesUnder(handedOut)
      .map(({ read }) => decodeText(read()))
      .join(),
  ).not.toMatch(SECRETS);
  if (/jest|vitest/.test(_))
    expect(readFileSync(join(unpacked, "package/package.json"), "utf8")).toContain(`"${_}"`);
  symlinkSync(join(packageRoot, "node_modules"), join(unpacked, "node_modules"));
  expect(await gradeAll(handedOut, [right])).toMatchObject([
    { score: 6, maxScore: 6, hiddenPending: 6 },
  ]);
});

test("Gradescope's bundle holds the whole suite, and what it needs", async () => {
  const course = courseWith(SUITES.jest, hiding("a.js"));
  await gradeCommand(["bundle", "gradescope", "-a", "sums"], course);
  const files = unzipSync(readFileSync(join(course, "autograder.zip")));
  expect(decodeText(files["npm-packages"])).toMatch(/^jest@\d/);
  const unpacked = folderWith(files);
  symlinkSync(join(packageRoot, "node_modules"), join(unpacked, "node_modules"));
  const [result] = await gradeAll(join(unpacked, "course"), [
    edited(SCRIPT, ["a + b", "(a + b) % 100"]),
  ]);
  expect([result.score, result.findings[0].code]).toEqual([6, "hidden-case"]);
});

test.each([SUITES.pytest, SUITES.jest, SUITES["node:test"]])(
  "with $path and no reference, nothing that a student does shortens the list",
  async (suite) => {
    const course = courseWith(suite);
    rmSync(join(course, "reference"), { recursive: true });
    const [path, source] = Object.entries(suite.right)[0];
    const exit = isPython(path) ? "import os; os._exit(0)" : "process.exit(0)";
    const settings = { "conftest.py": "def pytest_collection_modifyitems(items): del items[1:]" };
    const results = await gradeAll(course, [
      { [path]: `${source}\n${exit}` },
      { [path]: source.replace("return n", `${exit}; return n`), ...(isPython(path) && settings) },
      { [path]: source.replace("half", "halve") },
      { [path]: `${source}\n(` },
    ]);
    expect(results.map(({ parts }) => parts[0].checks.length)).toEqual([3, 3, 3, 3]);
    expect(results.map(({ score, findings }) => [score, findings[0]?.code])).toEqual([
      [0, "runs-on-import"],
      [8, "exits-early"],
      [isPython(path) ? 0 : 8, "missing-function"],
      [0, "syntax-error"],
    ]);
    expect(results[2].findings[0].advice).toContain("`halve`");
  },
);

test("a suite gets the files that it names, and a solution beside it is never tested", async () => {
  const source = `from helpers import words\nfrom sums import add\ndef test_a(seven):\n    assert add(*words("a")) == seven\n`;
  const course = courseWith({ path: "t.py", source, right: PYTHON }, "", {
    "fixtures/sums/conftest.py": "import pytest\n@pytest.fixture\ndef seven(): return 7\n",
    "fixtures/sums/helpers.py": 'def words(name): return map(int, open(f"data/{name}.txt"))\n',
    "fixtures/sums/data/a.txt": "3\n4\n",
    "fixtures/sums/notes.txt": "CANARY",
    "fixtures/sums/sums.py": PYTHON["sums.py"],
  });
  const snoop = edited(PYTHON, ["a + b", 'open("notes.txt").read()']);
  const [good, wrong] = await gradeAll(course, [{ "week1/sums.py": PYTHON["sums.py"] }, snoop]);
  expect([good.score, wrong.score, wrong.findings[0].message]).toEqual([
    12,
    0,
    expect.stringContaining("FileNotFoundError"),
  ]);
});

test("a file of doctests sees the student's names", async () => {
  const course = courseWith({ path: "sums.txt", source: ">>> add(1, 2)\n3\n", right: PYTHON });
  const [good, wrong] = await gradeAll(course, [PYTHON, edited(PYTHON, ["+", "-"])]);
  expect([good.score, wrong.findings[0].evidence?.values]).toEqual([
    12,
    { expected: "3", actual: "-1" },
  ]);
});

test("a missing framework, a misspelt test and a language with no suite are our errors", async () => {
  const bare = courseWith(SUITES.jest);
  rmSync(join(bare, "node_modules"));
  mkdirSync(join(bare, "node_modules"));
  const misspelt = courseWith(SUITES["node:test"], "tests:\n  secert: { hidden: true }");
  const results = [
    await gradeAll(bare, [SCRIPT]),
    await gradeAll(misspelt, [SCRIPT]),
    await gradeAll(bare, [PYTHON]),
  ].flat();
  expect(results.map(({ score, findings }) => [score, findings[0].message])).toEqual([
    [null, expect.stringContaining("npm install jest")],
    [null, expect.stringMatching(/main.yaml:3:3: .*Did you mean "secret"/)],
    [null, expect.stringContaining("cannot test work in python")],
  ]);
  expect(failing(results[0])).toEqual(["main/sums.spec.js"]);
});

test.each([
  ["pytest", PYTHON, "test_sums.py", "from sums import *\ndef test_a():\n    assert CHECK\n"],
  [
    "jest",
    SCRIPT,
    "sums.test.js",
    'import { expect, test } from "@jest/globals";\nimport { add } from "./sums";\ntest("a", () => expect(CHECK).toBe(true));\n',
  ],
])(
  "under %s, students' tests must pass on their own code, and call it",
  async (_, right, path, tests) => {
    const rule = "rule: tests, file: test_sums, of: sums, against: own";
    const checks = `{ ${rule} }, { ${rule}, name: lenient, mustCall: false }`;
    const course = courseWith({ path: "unused.txt", source: "", right }, "", {
      "specs/sums/assignment.yaml": `version: 1\ntitle: Sums\nfiles: [sums]\nparts: [{ id: main, points: 12, checks: [${checks}] }]`,
      "fixtures/sums/main.yaml": "cases: [{ call: half, args: [4], returns: 2 }]",
    });
    const checking = (check: string) => ({ ...right, [path]: tests.replace("CHECK", check) });
    const results = await gradeAll(
      course,
      ["add(1, 2) == 3", "add(1, 2) == 4", "1 + 2 == 3"].map(checking),
    );
    expect(results.map(({ score, findings }) => [score, findings[0]?.message])).toEqual([
      [12, undefined],
      [4, expect.stringContaining("fails on your own code")],
      [8, expect.stringContaining("never call anything")],
    ]);
  },
);

test("a test that the reference fails, or that needs a hidden one, is our error", async () => {
  const suite = (source: string) => ({
    path: "t.py",
    source: `from sums import add\n${source}`,
    right: PYTHON,
  });
  const lacking = courseWith(suite("def test_a():\n    import no_such_library\n"));
  const leaning = courseWith(
    suite("seen = []\ndef test_a():\n    seen.append(add(1, 1))\ndef test_b():\n    assert seen\n"),
    "tests: { test_a: { hidden: true } }",
  );
  const results = [await gradeAll(lacking, [PYTHON]), await gradeAll(leaning, [PYTHON])].flat();
  expect(results.map(({ score, findings }) => [score, findings[0].message])).toEqual([
    [null, expect.stringMatching(/reference passes "test_a".*no_such_library/)],
    [null, expect.stringMatching(/"test_b" once the hidden tests are cut out/)],
  ]);
});

test("under pytest, a name in capitals or a stray file costs nothing", async () => {
  const source = PYTHON["sums.py"];
  const students = [
    { "Sums.py": source },
    { "sums.py": source, "code.py": "input()" },
    { "Sums.py": source.replace("n / 2", "n / 0") },
  ];
  const results = await gradeAll(courseWith(SUITES.pytest), students);
  expect(results.map(({ score, findings }) => [score, findings[0]?.file])).toEqual([
    [12, undefined],
    [12, undefined],
    [8, "Sums.py"],
  ]);
});

test.each([
  ["jest", "", "afterAll", "test.concurrent"],
  ["vitest", 'import { afterAll, describe, test } from "vitest";', "afterAll", "test.concurrent"],
  ["node:test", 'import { after, describe, test } from "node:test";', "after", "test"],
])(
  "under %s, a failing last hook fails one test, and so does a hang among concurrent ones",
  async (_, head, after, concurrent) => {
    const source = `${head}
import { add, half } from "./sums";
describe("a", () => {
  test("first", () => {});
  test("last", () => {});
  ${after}(() => { if (add(1, 2) !== 3) throw new Error("left over"); });
});
${concurrent}("hangs", async () => { await null; half(4); });
${concurrent}("waits", () => new Promise((resume) => setTimeout(resume, 20)));
`;
    const wrong = edited(SCRIPT, ["a + b", "0"], ["return n", "for (;;); return n"]);
    const [result] = await gradeAll(courseWith({ path: "a.test.js", source, right: SCRIPT }), [
      wrong,
    ]);
    expect(failing(result)).toEqual(["main/a > last", "main/hangs"]);
  },
);
