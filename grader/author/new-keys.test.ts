/** `record`, `import`, `audit` and `bundle` on what goes beyond one call or one game. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAssignments } from "../course/load.js";
import type { Assignment } from "../model/course/assignment.js";
import { referenceWorks } from "../pipeline/reference.js";
import { packageRoot } from "../support/system/installation.js";
import { gradeCommand, onTerminal } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { type Files, filesIn, languages } from "../testing/work.js";
import { courseFiles } from "./bundle/course-files.js";

const EXAMPLES = filesIn("docs/examples");

/** One assignment of the example course. `fixture` takes the place of its cases. */
function example(id: string, fixture?: string, more: Files = {}): string {
  const own = Object.entries(EXAMPLES).filter(([path]) => path.split("/")[1] === id);
  return folderWith({
    ...Object.fromEntries(own),
    ...(fixture && { [`fixtures/${id}/main.yaml`]: fixture }),
    ...more,
  });
}

const saved = (course: string, id: string) =>
  readFileSync(join(course, `fixtures/${id}/main.yaml`), "utf8");

test("the example course is valid in both languages", async () => {
  const path = needs("pytest");
  const { stdout, stderr } = await gradeCommand([
    "validate",
    "--course",
    "docs/examples",
    "--python",
    path,
  ]);
  expect([stderr, stdout.match(/✓/g)?.length]).toEqual(["", 11]);
  for (const assignment of loadAssignments(`${packageRoot}/docs/examples`)) {
    expect(referenceWorks(assignment, languages)).toHaveLength(2);
    // What a bundle holds reads back as the same cases.
    const bundled = courseFiles([assignment], false).map((file) => [file.path, file.read()]);
    const placeless = ({ cases }: Assignment) =>
      cases.map((each) => ({ ...each, definedAt: undefined }));
    expect(placeless(loadAssignments(folderWith(Object.fromEntries(bundled)))[0])).toEqual(
      placeless(assignment),
    );
  }
});

describe.each([
  ["typescript", "Math.random", "const lift = new Lift(3)", "RangeError"],
  ["python", "random.randint", "lift = Lift(3)", "ValueError"],
])("with a reference in %s", (language, chance, made, error) => {
  const record = (course: string, ...args: string[]) =>
    gradeCommand(["record", "--language", language, ...args], course);

  test("record saves chance, files, the exit status and steps", async () => {
    const dice = example("dice", "cases:\n");
    expect((await record(dice, "dice")).stdout).toContain(`${chance} is stubbed`);

    const files = example("numbering", "cases:\n", { "in.txt": "a\r\n" });
    await record(files, "numbering", "in.txt", "out.txt");
    await record(files, "numbering");
    expect(saved(files, "numbering")).toMatch(
      /given: \{ in.txt: "a\\n" \}\n +writes: \{ out.txt: "1. a\\n" \}[\s\S]*exit: 1\n$/,
    );

    const lift = example("lift", "cases:\n");
    await record(
      lift,
      "lift",
      ...[made, "lift.go(4)", "lift.floor"].flatMap((code) => ["--run", code]),
    );
    expect(saved(lift, "lift")).toContain(
      `- { run: "lift.go(4)", throws: ${error} }\n      - { run: "lift.floor", returns: 0 }`,
    );
  });

  test("record saves the end of input", async () => {
    const course = example("timesheet", "cases:\n");
    const terminal = onTerminal(["record", "timesheet", "--language", language], course);
    await terminal.answer("Time: ", "1:00");
    await terminal.sees("Time: ");
    terminal.pty.write("\x04");
    expect(await terminal.exited).toBe(0);
    expect(saved(course, "timesheet")).toMatch(/Time: <<␄>>\n +60 minutes\n$/);
  });

  test("audit --fill writes steps for a class", async () => {
    const steps = `[{ run: "${made}" }, { run: lift.go(1) }, { run: lift.floor, returns: 1 }, { run: lift.go(9), throws: any }]`;
    const course = example("lift", `cases: [{ steps: ${steps} }]`);
    const { stdout } = await gradeCommand(
      ["audit", "lift", "--fill", "--language", language],
      course,
    );
    expect(stdout).toMatch(
      /It catches:[\s\S]*`>` becomes `>=`[\s\S]*none leads to these[\s\S]*Floor/,
    );
  });
});

test.each([
  [
    ">>> from lift import Lift\n>>> a = Lift(2)\n>>> a.go(3)\nTraceback (most recent call last):\n  ...\nValueError: There is no floor 3\n>>> a.announce()\nFloor 0\n>>> [a.floor,\n...  'x']\n[0, 'x']\n",
    "ValueError",
  ],
  [
    "$ node\nWelcome to Node.js\n> const m = require('./lift')\nundefined\n> const a = new m.Lift(2)\nundefined\n> a.go(3)\nUncaught RangeError: There is no floor 3\n> a.announce()\nFloor 0\nundefined\n> [a.floor, 'x']\n[ 0, 'x' ]\n> .exit\n",
    "RangeError",
  ],
])("import reads the session %j", async (session, error) => {
  const course = example("lift", "cases:\n", {
    "good.txt": session,
    "bad.txt": session.replace(/0(?=, 'x')/, "1"),
  });
  expect(await gradeCommand(["import", "lift", "bad.txt"], course)).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("The handout and the reference disagree"),
  });
  expect((await gradeCommand(["import", "lift", "good.txt"], course)).exitCode).toBe(0);
  expect(saved(course, "lift")).toMatch(
    new RegExp(`throws: ${error} .*\n.*transcript: "Floor 0.*\n.*returns: \\[0, "x"\\] }\n$`),
  );
});

test("--update rewrites only the steps that no longer match, and keeps their matchers", async () => {
  const steps = [
    "{ run: lift = Lift(3) }",
    "{ run: lift.go(2), returns: !any }",
    "{ run: lift.floor, returns: 1 } # old",
  ];
  const course = example(
    "lift",
    `cases:\n  - steps:\n${steps.map((step) => `      - ${step}\n`).join("")}`,
  );
  const before = saved(course, "lift");
  await gradeCommand(["record", "lift", "--update", "--language", "python"], course);
  expect(saved(course, "lift")).toBe(before.replace("returns: 1", "returns: 2"));
});

test("validate names a missing language, and a transcript that ends in a prompt", async () => {
  const course = example(
    "timesheet",
    'cases:\n  - { run: { python: "1" } }\n  - transcript: "Time:␣"\n',
  );
  const { stderr } = await gradeCommand(["validate", "timesheet"], course);
  expect(stderr).toMatch(/main.yaml:2:5: .* has no "run" for typescript/);
  expect(stderr).toMatch(/main.yaml:3:5: .*End the transcript with an answer, or with <<␄>>/);
});

test("a word that is no command gets a suggestion, and a new handout has its title", async () => {
  const folder = folderWith();
  expect((await gradeCommand(["init"], folder)).stderr).toContain('Did you mean "grade new"?');
  await gradeCommand(["new", "quiz"], folder);
  expect(readFileSync(join(folder, "specs/quiz/handout.md"), "utf8")).toMatch(/^# quiz\n/);
});
