import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../course/load.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { courseWith, gradeAll, PYTHON, pythonFlags, SCRIPT, SUITES } from "../testing/suites.js";
import { edited, type Files, gradeFiles, tinyAssignment } from "../testing/work.js";

const imported = (course: string) =>
  readFileSync(join(course, "fixtures/sums/main-imported.yaml"), "utf8");

test.each(Object.entries(SUITES))(
  "a plain suite for %s becomes cases, which find the faulty line",
  async (_, suite) => {
    const secret = suite.path.endsWith(".py") ? "test_secret" : "secret";
    const course = courseWith(
      suite,
      `unskip: true\ntests: { ${secret}: { hidden: true, weight: 3 } }`,
    );
    const { stdout, exitCode } = await gradeCommand(
      ["import", "sums", `fixtures/sums/${suite.path}`],
      course,
    );
    expect([stdout, exitCode]).toEqual([
      expect.stringContaining("Turned 4 of 4 tests into 4 cases"),
      0,
    ]);
    const assignment = loadAssignment(course, "sums");
    expect([assignment.suites, assignment.cases[2]]).toMatchObject([
      [],
      { hidden: true, weight: 3 },
    ]);
    const { findings } = await gradeFiles(assignment, edited(suite.right, ["a + b", "a - b"]), {
      quick: false,
    });
    expect(findings[0]).toMatchObject({ line: 2, verified: true });
  },
);

const JEST = `import * as sums from "./sums";
test.each([[1, "a"], [2, "b"]])("row %d", (n, text) => { const got = sums.add(n, text); expect(got).toBe(n + text); });
describe("a jar", () => {
let jar;
beforeEach(() => { jar = new sums.Jar(); });
test("an object", () => { jar.put([1, null]); expect(jar.items).toEqual([[1, null]]); });
test("an error", () => { expect(() => jar.put()).toThrow(new Error("empty")); });
test("the same object", () => { const xs = []; jar.put(xs); expect(jar.items[0]).toBe(xs); });
test("a mock", () => { const f = jest.fn(); expect(f).not.toHaveBeenCalled(); });
});
`;
const PYTEST = `import pytest
from sums import Jar, add as plus
@pytest.fixture
def jar():
    return Jar()
def test_object(jar):
    len = (1, None)
    jar.put(len)
    assert jar.items == [(1, None)]
@pytest.mark.parametrize("n, text", [("1", "a"), ("2", "b")])
def test_row(n, text):
    got = plus(n, text)
    assert n + text == got
def test_error(jar):
    with pytest.raises(ValueError, match="emp"):
        jar.put(())
def test_loop():
    for n in [1, 2]:
        assert plus(n, 0) == n
def test_output(capsys):
    assert capsys.readouterr().out == ""
`;
const JARS: [string, string, Files][] = [
  [
    "old.test.js",
    JEST,
    {
      "sums.ts": `${SCRIPT["sums.ts"]}export class Jar { items = []; put(x) { if (!x) throw new Error("empty"); this.items.push(x); } }`,
    },
  ],
  [
    "old_test.py",
    PYTEST,
    {
      "sums.py": `${PYTHON["sums.py"]}class Jar:\n    def __init__(self): self.items = []\n    def put(self, x):\n        if len(x) == 0: raise ValueError("empty")\n        self.items.append(x)\n`,
    },
  ],
];

test.each(JARS)(
  "what is not plain in %s is listed, and is still graded",
  async (path, source, right) => {
    const course = courseWith({ path, source, right });
    rmSync(join(course, "fixtures"), { recursive: true });
    const args = [
      "import",
      "sums",
      join(folderWith({ [path]: source }), path),
      ...pythonFlags(right),
    ];
    const { stdout } = await gradeCommand(args, course);
    expect(stdout.match(/:\d+: Left ".+": it .+/g)).toHaveLength(2);
    expect(stdout).toContain("Turned 3 of 5 tests into 4 cases");
    expect(imported(course)).toMatch(/call: "add"\n +args: \[.*2.*"b"\]\n +returns: "2b"/);

    expect((await gradeCommand(args, course)).stdout).toContain("Turned 0 of 2 tests");
    const [result] = await gradeAll(course, [right]);
    expect([result.score, result.parts[0].checks.length]).toEqual([12, 6]);
  },
);

test("a test that the reference fails is not imported", async () => {
  const course = courseWith({
    ...SUITES.jest,
    source: SUITES.jest.source.replace("toBe(2)", "toBe(9)"),
  });
  const { stdout, exitCode } = await gradeCommand(
    ["import", "sums", "fixtures/sums/sums.spec.js"],
    course,
  );
  expect([exitCode, stdout]).toEqual([
    1,
    expect.stringContaining('"sums > halves": it fails on the reference'),
  ]);
  expect(imported(course)).not.toContain("halves");
});

test("a doctest ends with its docstring", async () => {
  const source =
    'def add(a, b):\n    """Add.\n\n    >>> add(1, 2)\n    3\n    """\n    return a + b\n\ndef half(n):\n    """\n    >>> half(3)\n    1.5"""\n    return n / 2\n';
  const course = courseWith(SUITES.pytest, "", {
    "fixtures/sums/main.yaml": "cases:",
    "old.py": source,
  });
  expect((await gradeCommand(["import", "sums", "old.py"], course)).exitCode).toBe(0);
  const returned = loadAssignment(course, "sums").cases.map(({ steps }) => steps[0].returns);
  expect(returned).toMatchObject([{ text: "3" }, { text: "1.5" }]);
});

test.each([
  'import { two } from "./tools"; two()',
  'require("./tools.js").two()',
  '(await import("./tools")).two()',
])("a step can import a helper, as in %s", async (code) => {
  const files = { "specs/tiny/typescript/provided/tools.ts": "export const two = () => 2;" };
  const assignment = tinyAssignment(`cases: [{ run: '${code}', returns: 2 }]`, { files });
  expect(await gradeFiles(assignment, { "week1/program.js": "const one = 1;" })).toMatchObject({
    score: 10,
  });
  const lacking = tinyAssignment(`cases: [{ run: '${code}', returns: 2 }]`);
  const { findings } = await gradeFiles(lacking, { "program.js": "const one = 1;" });
  expect(findings[0].message).toContain("the check's own code imports it");
});

test("a step is as strict as a module", async () => {
  const assignment = tinyAssignment(
    `cases:\n  - steps: [{ run: "box = new Box()" }, { run: box.size, returns: 1 }, { run: "box.size = 2", throws: TypeError }]`,
  );
  const { score } = await gradeFiles(assignment, {
    "program.js": "export class Box { get size() { return 1; } }",
  });
  expect(score).toBe(10);
});

test.each([
  { "program.py": "def plus(a, b):\n    return a + b\n" },
  { "program.js": "function plus(a, b) { return a + b; }" },
])("a function under another name is mentioned", async (files) => {
  const assignment = tinyAssignment(
    "cases: [{ call: total, args: [1, 2], returns: 3 }, { call: twice, args: [1], returns: 2 }]",
  );
  const { findings } = await gradeFiles(assignment, files);
  expect(findings[0].advice).toContain("Your file has `plus`");
});

test("import keeps what a test that stays needs, and what only running shows", async () => {
  const source = `from sums import push, total
def test_first():
    assert push() == 1
def test_second():
    assert push() == 2
def test_twice():
    xs = [1, 2]
    assert total(xs) == 3
    assert total(xs) == 3
test_made = test_twice
`;
  const right = {
    "sums.py":
      "seen = []\ndef push():\n    seen.append(0)\n    return len(seen)\ndef total(xs):\n    return sum(xs)\n",
  };
  const course = courseWith({ path: "t.py", source, right });
  const { stdout, exitCode } = await gradeCommand(
    ["import", "sums", "fixtures/sums/t.py", ...pythonFlags(right)],
    course,
  );
  expect([exitCode, stdout.match(/Left "\w+"/g)]).toEqual([
    0,
    ['Left "test_first"', 'Left "test_second"', 'Left "test_made"'],
  ]);
  const emptying = edited(right, ["sum(xs)", "sum(xs.pop() for _ in list(xs))"]);
  expect((await gradeAll(course, [right, emptying])).map(({ score }) => score)).toEqual([12, 6]);
});
