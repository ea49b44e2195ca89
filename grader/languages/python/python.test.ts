import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, describe, expect, test } from "vitest";
import { gradeAll } from "../../class/grade-all.js";
import { CONSTRUCTS } from "../../model/source/outline.js";
import { gradeCommand, onTerminal } from "../../testing/cli.js";
import { folderWith, under } from "../../testing/folders.js";
import { needs } from "../../testing/needs.js";
import {
  builtIn,
  codesOf,
  type Edit,
  edited,
  executor,
  failing,
  filesIn,
  gradeFiles,
  pythonSolution,
  tinyAssignment,
  workFor,
} from "../../testing/work.js";

const wordle = pythonSolution("wordle");
const hangman = pythonSolution("hangman");
/** Without the slow type check, which has tests of its own. */
const untyped = ((whole) => ({
  ...whole,
  sourceChecks: whole.sourceChecks.filter(({ part }) => part !== "types-and-lint"),
}))(builtIn("wordle"));
const GUARD = /if __name__[\s\S]*/;

beforeEach(() => void needs("python3"));

describe("what real files hold", () => {
  test.each<[string, Edit[], string[]]>([
    [
      "CRLF and a BOM",
      [
        [/\n/g, "\r\n"],
        [/^/, "\uFEFF"],
      ],
      [],
    ],
    ["tabs throughout", [[/ {4}/g, "\t"]], []],
    [
      "a line continued at a shallower indent",
      [['print(f"You won in {turn}/', 'print("You won in " +  # (\n    f"{turn}/']],
      [],
    ],
    ["an annotated author", [["__author__ =", "__author__: str ="]], []],
    [
      "a prompt printed before a bare input",
      [[/guess = input\((f"Enter.*)\)/, 'print($1, end="")\n    guess = input()']],
      [],
    ],
    [
      "sys.stdin and a reconfigured sys.stdout",
      [
        ["__author__", 'import sys\nsys.stdout.reconfigure(encoding="utf-8")\n__author__'],
        [
          /guess = input\((f"Enter.*)\)/,
          "sys.stdout.write($1)\n    guess = sys.stdin.readline()[:-1]",
        ],
      ],
      [],
    ],
    [
      "imports that an editor added",
      [
        ["__author__", "from turtle import color\nfrom ast import Index\n__author__"],
        ['boxes = ""', 'color = ""\n    boxes = color'],
      ],
      [],
    ],
    [
      "an unused sibling that was not handed in",
      [["__author__", "from exercises.ex02_one_shot import WHITE_BOX\n__author__"]],
      ["bad-import"],
    ],
    ["an unguarded main", [[GUARD, "main()\nquit()"]], ["runs-on-import"]],
    [
      "a guard inside main",
      [[GUARD, '    if __name__ == "__main__":\n        main()']],
      ["no-output"],
    ],
    ["mixed tabs", [["    index = 0", "\tindex = 0"]], ["syntax-error"]],
    [
      "a bare except around the input",
      [
        [
          / {8}(guess = input\(f"That.*)/,
          "        try:\n            $1\n        except:\n            pass",
        ],
        ["!= expected_length", "!= 99"],
      ],
      ["wanted-more-input"],
    ],
  ])("%s", async (_, edits, codes) => {
    expect(codesOf(await gradeFiles(untyped, edited(wordle, ...edits))).slice(0, 1)).toEqual(codes);
  });

  test("a docstring after the assertion is no docstring, and the advice says where it goes", async () => {
    const assignment = tinyAssignment("cases: [{}]", {
      part: "checks: [{ rule: comments, docstrings: true }]",
    });
    const { findings } = await gradeFiles(assignment, {
      "program.py": '"""File."""\ndef f(a):\n    assert a\n    """Late."""\n',
    });
    expect(findings).toMatchObject([
      { code: "missing-comment", line: 2, advice: expect.stringContaining("very first statement") },
    ]);
  });
});

test.each([
  ["from words import getRandomWord", "getRandomWord()"],
  ["from words import *", "getRandomWord()"],
  ["import words as w", "w.getRandomWord()"],
  ["from words import getRandomWord as draw", "draw()"],
])("stubs and must-call work with %s", async (statement, call) => {
  const files = edited(hangman, ["import words", statement], ["words.getRandomWord()", call]);
  expect(failing(await gradeFiles(builtIn("hangman"), files))).toEqual([]);
});

test.each([
  ["[c for c in 'ab']", ["for-loop", "comprehension"]],
  ["while 'ab'[2:]: pass", ["while-loop", "slice"]],
  ["try: f = lambda: 1\nfinally: pass", ["try", "lambda"]],
  ["for c in 'ab': break", ["for-loop", "break"]],
  ["'a' not in 'ab'", ["in"]],
  ["list(map(str, []))", ["iteration-method"]],
  ["s = 'a' + 'b'\ns.count('a')", ["string-method"]],
  ["def f(s: str): return s[0].lower()", ["string-method"]],
  ["def f(s): return s.count('a')", ["string-method"]],
  ["'{}'.format(1)", ["string-method"]],
  ["str.upper('a')", ["string-method"]],
  ["sorted(['a'], key=lambda word: word.lower())", ["lambda", "string-method"]],
  ["word = []\nsorted(['a'], key=lambda word: word.count('a'))", ["lambda", "string-method"]],
  ["sorted([[1]], key=lambda row: row.count(1))", ["lambda"]],
  ["def f(row): return row.count(0)", []],
  ["class A:\n    def index(self, n): pass\ndef f(a): return a.index(0)", ["class"]],
  ["['a'].index('a')", ["search-method"]],
  ["items = list('ab')\nitems.count('a')", []],
  ["def f(items: list[str]): return items.count('a')", []],
  ["def f(items): return items.count('a')\nf(['a'])", []],
  ["class A:\n    def count(self): pass\nA().count()", ["class"]],
  ["import os\nos.path.join('a')", []],
  ["# for x in y: break\nf'for {len(\"in\")} break'", []],
])("the bans find in %j: %j", async (source, bans) => {
  const rest = `banned: ${JSON.stringify(Object.fromEntries(CONSTRUCTS.map((ban) => [ban, 1])))}`;
  const grade = await gradeFiles(tinyAssignment("cases: [{}]", { rest }), {
    "program.py": `${source}\n`,
  });
  expect(codesOf(grade)).toEqual(bans.map((ban) => `banned/${ban}`));
});

test("an unused import of another exercise spoils the games, and not the functions", async () => {
  const files = {
    ...edited(wordle, ["__author__", "from ex02 import word\n__author__"]),
    "ex02.py": 'word = input("Guess: ")\n',
  };
  const grade = await gradeFiles(untyped, files);
  expect(grade.findings).toMatchObject([{ code: "runs-on-import", file: "ex02.py" }]);
  expect(failing(grade).filter((id) => !id.startsWith("main/"))).toEqual([]);
});

test.each([
  "import math\nmath.n = getattr(math, 'n', 0) + 1\nn = math.n",
  "__builtins__['k'] = __builtins__.get('k', 0) + 1\nn = k",
])("nothing leaks from one case into the next through %j", async (source) => {
  const assignment = tinyAssignment("call: f\ncases: [{ returns: 1 }, { returns: 1 }]");
  expect(
    failing(await gradeFiles(assignment, { "program.py": `${source}\ndef f():\n    return n\n` })),
  ).toEqual([]);
});

test("reports speak Python", async () => {
  const { findings, parts } = await gradeFiles(
    untyped,
    edited(wordle, ["return True", "return None"]),
  );
  expect(parts[1]?.title).toBe("`contains_char`");
  expect(findings[0]?.evidence).toMatchObject({
    call: 'contains_char("abc", "b")',
    values: { expected: "True", actual: "None" },
  });
});

test("a function survives a script that asks as it loads, and a case's state does not reach the next", async () => {
  const source =
    "calls = []\ndef f():\n    calls.append(1)\n    return len(calls)\nname = input()\nloud = name + '!'\nprint(loud)\n";
  expect(
    failing(
      await gradeFiles(tinyAssignment("call: f\ncases: [{ returns: 1 }, { returns: 1 }]"), {
        "program.py": source,
      }),
    ),
  ).toEqual([]);
});

test.each([
  ["import time\ntime.sleep(99)", "timed-out"],
  ["kept = []\nwhile True:\n    kept.append(bytearray(b'a') * 9_000_000)", "out-of-memory"],
  ["import os\nos.kill(os.getpid(), 9)", "crash"],
  ["import os\nos._exit(3)", "exits-early"],
  ["import numpy\nnumpy.zeros(1)", "bad-import"],
])("%j is a finding", async (source, code) => {
  const assignment = tinyAssignment("cases: [{ transcript: a }]", {
    rest: "limits: { wallSeconds: 0.3, memoryMb: 128 }",
  });
  expect(codesOf(await gradeFiles(assignment, { "program.py": source }))).toEqual([code]);
});

test("in one run of the type checker, no student's files affect another's result", async () => {
  const assignment = tinyAssignment("cases: [{}]", { part: "checks: [{ rule: types }]" });
  const program = "from helper import value\nnumber: int = value\n";
  const students = [
    { "helper.py": "value = 1" },
    { "helper.py": "value = 'a'", "builtins.py": "int = str" },
    { "helper.py": "value = 2" },
  ];
  const { grades } = await gradeAll(
    students.map((files) => workFor(assignment, { "program.py": program, ...files })),
    { executor, jobs: 3 },
  );
  expect(grades.map(codesOf)).toEqual([[], ["type-error"], []]);
});

test("a class may mix languages, from a virtual environment, in the sandbox", async () => {
  const folder = folderWith({
    ...under("class/py", hangman),
    ...under("class/ts", filesIn("reference/hangman")),
  });
  needs("bwrap");
  await execa(needs("python3"), ["-m", "venv", "--without-pip", join(folder, "env")]);
  const { stdout } = await gradeCommand(
    ["class", "--python", join(folder, "env/bin/python"), "--sandbox", "on", "-f", "csv"],
    folder,
  );
  expect(stdout).toMatch(/py,hangman,python,graded,85,85.*\nts,hangman,typescript,graded,85,85/);
});

test("with no Python it says so, and TypeScript needs none", async () => {
  const run = (student: string) =>
    gradeCommand([`submissions/${student}`, "-a", "hangman", "--sandbox", "off"], undefined, {
      PATH: "/nowhere",
    });
  expect(await run("erin")).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining("python3 was not found"),
  });
  expect((await run("alice")).exitCode).toBe(0);
});

test.each(["hangman", "wordle", "wheel-of-fortune"])(
  "the starter of %s scores 0, and comes with its own handout",
  async (id) => {
    const folder = folderWith();
    await gradeCommand(["start", id, ".", "--language", "python"], folder);
    expect(readdirSync(folder).filter((name) => !/\.(py|md)$/.test(name))).toEqual([]);
    expect(readFileSync(join(folder, "handout.md"), "utf8")).toContain("def ");
    const { results } = JSON.parse((await gradeCommand(["-f", "json"], folder)).stdout);
    expect(results).toMatchObject([{ score: 0, findings: [{ code: "not-written" }] }]);
  },
);

test("a reference in Python can be played, recorded, imported and validated", async () => {
  const course = folderWith({
    "run.txt": "$ python3 dice.py\nWhat is your name? Cy\nCy rolls a 2.\n",
  });
  await gradeCommand(["new", "dice", "--language", "python"], course);
  const played = onTerminal(["play", "dice"], course);
  await played.sees("name? ");
  played.pty.write("\x04");
  expect([await played.exited, played.screen()]).toEqual([0, "What is your name? \n"]);

  const recorded = onTerminal(["record", "dice"], course);
  await recorded.answer("name? ", "Bo");
  await recorded.sees("roll_die is stubbed");
  await recorded.exited;
  await gradeCommand(["import", "dice", "run.txt", "--stub", "roll_die=2"], course);
  expect((await gradeCommand(["validate"], course)).stdout).toContain("✓ dice: 3 cases");
});
