import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rosterOf } from "../class/roster.js";
import { loadAssignments } from "../course/load.js";
import { grade } from "../grade.js";
import type { Language } from "../model/language.js";
import type { Grade } from "../model/results/grade.js";
import type { Work } from "../model/work.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith, under } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, STARTER, zip } from "../testing/small-course.js";
import {
  builtIn,
  codesOf,
  executor,
  filesIn,
  gradeFiles,
  languages,
  pythonSolution,
} from "../testing/work.js";
import { discover } from "./discover.js";
import { readExport } from "./lms/export.js";
import { listFolder } from "./read-folder.js";

type Contents = Record<string, string | Uint8Array>;

const PYTHON = 'def greet(name):\n    print("Hi " + name)\n';
const JAVASCRIPT = RIGHT.replace(": string", "");
const TOO_DEEP = `const sum = ${"(1 + ".repeat(3000)}1${")".repeat(3000)};`;
const many = (folder: string, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${index}.py`, ""]));

async function resultsIn(course: string, ...args: string[]): Promise<Grade[]> {
  const { stdout, stderr } = await gradeCommand([...args, "-f", "json"], course);
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).results;
}

async function gradeOf(files: Contents): Promise<Grade> {
  const course = folderWith({ ...SMALL_COURSE, ...under("sam", files) });
  const assignments = loadAssignments(course);
  const reading = await discover(join(course, "sam"), { assignments, languages });
  const works = rosterOf([reading], assignments, languages, false);
  expect(works).toHaveLength(1);
  return grade(works[0] as Work, { executor });
}

describe("which file is the work", () => {
  test.each<[string, Contents, string?]>([
    [
      "identical copies",
      { "hi.py": PYTHON, "hi (1).py": PYTHON.replaceAll("\n", "\r\n") },
      "identical",
    ],
    ["a starter above the work", { "hi.ts": STARTER, "final/hi.ts": RIGHT }, "untouched starter"],
    ["a starter beside JavaScript", { "hi.ts": STARTER, "hi.js": JAVASCRIPT }, "untouched starter"],
    ["a starter beside Python", { "hi.ts": STARTER, "hi.py": PYTHON }, "untouched starter"],
    ["a starter beside a copy", { "hi.ts": STARTER, "hi - Copy.ts": RIGHT }, "untouched starter"],
    [
      "a starter beside a zip",
      { "hi.ts": STARTER, "done.zip": zip({ "hi.ts": RIGHT }) },
      "untouched starter",
    ],
    ["an empty file", { "hi.py": "\n", "hi (1).py": PYTHON }, "empty"],
    [
      "a worse version further down",
      { "hi.ts": RIGHT, "old/hi.ts": HALF_RIGHT },
      "`old/hi.ts` was passed",
    ],
    [
      "two folders of one student",
      { "src/hi.ts": RIGHT, "dist/hi.js": JAVASCRIPT },
      "`dist/hi.js`",
    ],
    ["a capital extension", { "hi.TS": `import "./b"; ${RIGHT}`, "b.JS": "" }],
    ["a doubled extension", { "hi.py.py": PYTHON }, "`hi.py.py` was taken to be `hi.py`"],
    ["a name with more to it", { "sam-hi-final.py": PYTHON }, "taken to be"],
    [
      "a virtual environment",
      { "env/hi.py": PYTHON, "env/pyvenv.cfg": "", ...many("env/lib", 1100) },
    ],
    ["packages in a zip", { "a.zip": zip({ "hi.ts": RIGHT, ...many("node_modules", 10_001) }) }],
    [
      "an environment in a zip",
      { "a.zip": zip({ "hi.ts": RIGHT, "e/pyvenv.cfg": "", ...many("e/Lib", 1100) }) },
    ],
    [
      "work inside a folder named venv",
      { "venv/hi.py": PYTHON, "venv/pyvenv.cfg": "", ...many("venv/lib", 1100) },
    ],
    [
      "a starter's folder beside a zip of the same name",
      { "hi/hi.ts": STARTER, "hi.zip": zip({ "hi.ts": RIGHT }) },
      "`hi/hi.ts` was passed over for `hi.zip/hi.ts`",
    ],
    [
      "a folder beside a starter's zip of the same name",
      { "hi/hi.ts": RIGHT, "hi.zip": zip({ "hi.ts": STARTER }) },
      "`hi.zip/hi.ts` was passed over for `hi/hi.ts`",
    ],
    ["a broken backup", { "hi.ts": RIGHT, "backup.zip": "no zip" }],
  ])("%s", async (_, files, note) => {
    const { score, notes = [] } = await gradeOf(files);
    expect(score).toBe(10);
    expect(notes.join(" ")).toEqual(note ? expect.stringContaining(note) : "");
  });

  test.each<[string, Contents, string]>([
    ["copies that differ", { "hi.ts": RIGHT, "hi (1).ts": HALF_RIGHT }, "`hi (1).ts` and `hi.ts`"],
    ["two languages", { "hi.ts": HALF_RIGHT, "hi.py": PYTHON }, "`hi.py` and `hi.ts`"],
    [
      "a better version further down",
      { "hi.ts": HALF_RIGHT, "final/hi.ts": RIGHT },
      "`final/hi.ts`",
    ],
    [
      "a better version than one that is refused",
      { "hi.ts": TOO_DEEP, "a/hi.ts": RIGHT },
      "`a/hi.ts`",
    ],
    ["a starter beside an archive", { "hi.ts": STARTER, "work.rar": "" }, "`work.rar`"],
  ])("%s give no grade", async (_, files, named) => {
    const findings = [{ message: expect.stringContaining(named) }];
    expect(await gradeOf(files)).toMatchObject({
      score: null,
      total: null,
      unclear: true,
      findings,
    });
  });

  test("another version that is refused leaves the grade standing", async () => {
    expect(await gradeOf({ "hi.ts": HALF_RIGHT, "old/hi.ts": TOO_DEEP })).toMatchObject({
      score: 5,
    });
  });

  test("--only still says why the work is unclear", async () => {
    const course = folderWith({ ...SMALL_COURSE, "sam/hi.ts": RIGHT, "sam/hi (1).ts": HALF_RIGHT });
    expect(await resultsIn(course, "sam", "--only", "another")).toMatchObject([
      {
        parts: [{ score: null }],
        findings: [{ message: expect.stringContaining("could each be the work") }],
      },
    ]);
  });

  test("-a does not make a near name of another assignment's file", async () => {
    const course = folderWith({
      ...SMALL_COURSE,
      "specs/more/assignment.yaml": SMALL_COURSE["specs/hi/assignment.yaml"].replace(
        "[hi]",
        "[hi_again]",
      ),
      ...under("class", { "ann/hi.ts": RIGHT, "bo/hi.ts": RIGHT, "cy/hi_again.ts": HALF_RIGHT }),
    });
    const results = await resultsIn(course, "class", "-a", "hi");
    expect(results.map(({ noWork }) => noWork)).toEqual([undefined, undefined, true]);
  });

  test("a similar name that earns nothing is no work, and so no 0", async () => {
    expect(await gradeOf({ "hi_there.py": "print(1)" })).toMatchObject({ noWork: true });
  });

  test("a near name is what the other files import", async () => {
    const { "puzzle.ts": puzzle = "", ...rest } = filesIn("reference/wheel-of-fortune");
    const files = { ...rest, "puzzle - Copy.ts": puzzle };
    expect((await gradeFiles(builtIn("wheel-of-fortune"), files)).score).toBe(90);
  });

  test("a stray Latin-1 byte and a backslash in a name cost nothing", async () => {
    const source = filesIn("reference/wordle")["ex03_wordle.ts"]?.replace("\\u{1F7E9}", "🟩") ?? "";
    const course = folderWith({
      "class/a/wordle.ts": Buffer.concat([
        Buffer.from("// Zo\xEB\n", "latin1"),
        Buffer.from(source),
      ]),
      "class/b/exercises\\wordle.ts": source,
      "class/c/a\\b/wordle.py": Object.values(pythonSolution("wordle")).join(""),
    });
    expect((await resultsIn(course, "class")).map(({ score }) => score)).toEqual([80, 80, 80]);
  });
});

describe("whose it is", () => {
  test("a name that is not UTF-8 is a student", async ({ skip }) => {
    skip(process.platform !== "linux", "needs Linux");
    const course = folderWith({
      ...SMALL_COURSE,
      "class/ann/hi.ts": RIGHT,
      "class/Zoë/hi.ts": RIGHT,
    });
    for (const name of ["Zo\xEB", "Ren\xE9"]) {
      mkdirSync(Buffer.from(`${course}/class/${name}`, "latin1"));
      writeFileSync(Buffer.from(`${course}/class/${name}/hi.ts`, "latin1"), HALF_RIGHT);
    }
    for (const _run of [1, 2]) await gradeCommand(["class", "--results", "results"], course);
    const stored = await resultsIn(course, "report", "results");
    expect(stored.map(({ score }) => score).sort()).toEqual([10, 10, 5, 5]);
    expect(await resultsIn(course, "class/Ren\uFFFD")).toMatchObject([{ score: 5 }]);
  });

  test("an unreadable folder of an export is one row, and what was added by hand is graded", async () => {
    const folder = folderWith({
      "Ann_1_assignsubmission_file/hi.ts": RIGHT,
      "Bo_2_assignsubmission_file/locked/hi.ts": RIGHT,
      "Cy_3_assignsubmission_file/.DS_Store": "",
      "late-di/hi.ts": RIGHT,
    });
    const listing = listFolder(Buffer.from(folder), { shared: true });
    // Root can read anything, so the failure is put in by hand.
    listing.unreadable.push({ path: "Bo_2_assignsubmission_file/locked/", message: "EACCES" });
    const submissions = readExport(listing, folder);
    expect(submissions.map(({ student, problem }) => [student, problem?.message]).sort()).toEqual([
      ["Ann (1)", undefined],
      ["Bo (2)", "EACCES"],
      ["Cy (3)", undefined],
      ["late-di", undefined],
    ]);
  });

  test("work that lies beside a class's folders is named, and an environment is no student", async () => {
    const files = {
      "ann/hi.ts": RIGHT,
      "bo/hi.ts": RIGHT,
      "cy_hi.ts": RIGHT,
      "venv/pyvenv.cfg": "",
    };
    const course = folderWith({
      ...SMALL_COURSE,
      ...under("class", files),
      "class.zip": zip(under("class", files)),
    });
    for (const args of [["class"], ["class", "--class"], ["class.zip"]])
      expect(await gradeCommand(args, course)).toMatchObject({
        stdout: expect.stringContaining("A class of 2 students"),
        stderr: expect.stringContaining("cy_hi.ts is in no student's folder"),
      });
  });

  test("one login in two sections is two results, and a resubmission is one", async () => {
    const course = folderWith({
      ...SMALL_COURSE,
      ...under("a", { "jsmith/hi.ts": RIGHT, "ann/hi.ts": HALF_RIGHT }),
      ...under("b", { "jsmith/hi.ts": HALF_RIGHT, "bo/hi.ts": RIGHT }),
      ...under("a-again", { "jsmith/hi.ts": RIGHT, "ann/hi.ts": RIGHT }),
      "sheet.csv": "Student,ID,SIS Login ID,Greeting (1)\nJo,1,jsmith,\n",
    });
    const run = (path: string) => gradeCommand([path, "--results", "results"], course);
    await run("a");
    expect((await run("b")).stderr).toContain("jsmith is the name of both a/jsmith and b/jsmith");
    writeFileSync(join(course, "b/jsmith/hi.ts"), STARTER);
    await run("b");
    await run("a-again");
    const stored = await resultsIn(course, "report", "results");
    expect(stored.map(({ student, score }) => `${student} ${score}`)).toEqual([
      "ann 10",
      "b/jsmith 0",
      "bo 10",
      "jsmith 10",
    ]);
    const args = [
      "report",
      "results",
      "-f",
      "canvas",
      "--gradebook",
      "sheet.csv",
      "--automatic-only",
    ];
    expect((await gradeCommand(args, course)).stdout).toMatch(/jsmith,$/);
  });
});

describe("whose fault it is", () => {
  const withRubric = (more: string) => ({
    "specs/hi/assignment.yaml": SMALL_COURSE["specs/hi/assignment.yaml"] + more,
  });

  test("a broken draft leaves out only itself", async () => {
    const course = folderWith({
      ...SMALL_COURSE,
      "specs/next/assignment.yaml": "titel: [",
      "sam/hi.ts": RIGHT,
    });
    for (const args of [["sam"], ["list"]])
      expect(await gradeCommand(args, course)).toMatchObject({
        exitCode: 0,
        stderr: expect.stringContaining("specs/next/"),
      });
    expect((await gradeCommand(["sam", "-a", "next"], course)).exitCode).toBe(2);
  });

  test("a Python older than the assignment's is our error, for work in Python alone", async () => {
    const files = {
      ...withRubric("python: 3.90"),
      "class/py/hi.py": PYTHON,
      "class/ts/hi.ts": RIGHT,
    };
    expect(await resultsIn(folderWith({ ...SMALL_COURSE, ...files }), "class")).toMatchObject([
      {
        score: null,
        findings: [{ message: expect.stringMatching(/3\.90 or later, and this is Python 3\./) }],
      },
      { score: 10 },
    ]);
  });

  test("our failure on another version leaves no grade, and names that version", async () => {
    const files = { ...withRubric("python: 3.90"), "sam/hi.ts": HALF_RIGHT, "sam/hi.py": PYTHON };
    const rubric = files["specs/hi/assignment.yaml"].replace("[hi]", "[hi, more]");
    const course = folderWith({
      ...SMALL_COURSE,
      ...files,
      "specs/hi/assignment.yaml": rubric,
      "sam/more.ts": "// More.",
    });
    expect(await resultsIn(course, "sam")).toMatchObject([
      { score: null, notes: expect.arrayContaining([expect.stringContaining("`hi.py` could be")]) },
    ]);
  });

  test("syntax of a newer Python is our error, and a real mistake beside it is not", async () => {
    needs("python3");
    const { version } = await (languages[1] as Language).runtime();
    const newer = `${PYTHON}template = t"{1}"\n`;
    const { score, findings } = await gradeOf({ "hi.py": newer });
    if (Number(version.split(".")[1]) >= 14) expect(score).toBe(10);
    else
      expect([score, findings[0]?.message]).toEqual([
        null,
        expect.stringContaining(`hi.py:3 needs Python 3.14, and this is Python ${version}`),
      ]);
    expect(codesOf(await gradeOf({ "hi.py": `${newer}def (:` }))).toEqual(["syntax-error"]);
  });

  test("a due date with no zone is read, until the zone decides a penalty", async () => {
    const run = (rubric: string, handedIn: string) => {
      const late = SMALL_COURSE["specs/hi/assignment.yaml"].replace(/"2026.*"/, "2026-03-01 23:59");
      const metadata = JSON.stringify({ created_at: handedIn });
      const files = {
        "specs/hi/assignment.yaml": late + rubric,
        "sam/hi.ts": RIGHT,
        "m.json": metadata,
      };
      return gradeCommand(
        ["sam", "--gradescope-metadata", "m.json"],
        folderWith({ ...SMALL_COURSE, ...files }),
      );
    };
    expect((await run("", "2026-02-20T10:00:00Z")).exitCode).toBe(0);
    expect((await run("", "2026-03-02T03:00:00Z")).stderr).toContain('"due" has no time zone');
    expect((await run("timeZone: Europe/Paris", "2026-03-02T03:00:00Z")).stdout).toContain(
      "Late by 1 day",
    );
  });
});
