import { beforeAll, describe, expect, test } from "vitest";
import { grade as gradeWork } from "../grade.js";
import { studentReport } from "../report/terminal/student.js";
import { createStyle, widthOf } from "../report/terminal/style.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { MISTAKES } from "../testing/mistakes.js";
import { findProgram } from "../testing/needs.js";
import { PYTHON_TWINS } from "../testing/python-twins.js";
import {
  builtIn,
  codesOf,
  edited,
  executor,
  failing,
  filesIn,
  gradeFiles,
  pythonSolution,
  tinyAssignment,
  workFor,
} from "../testing/work.js";
import { redact } from "./redact.js";

const wordle = filesIn("reference/wordle");

/** With lower limits, so that the mistakes which run into them are soon over. */
function brisk(id: string) {
  const assignment = builtIn(id);
  return {
    ...assignment,
    limits: { ...assignment.limits, cpuSeconds: 0.6, memoryMb: 160, loopRounds: 20_000 },
  };
}

describe.each(MISTAKES)(
  "$assignment with $name",
  ({ assignment: id, code, edits, at, hint, without }) => {
    const { [without ?? ""]: _left, ...files } = edited(filesIn(`reference/${id}`), ...edits);
    test(`is first told ${code}`, async () => {
      const grade = redact(await gradeFiles(brisk(id), files));
      const [first] = grade.findings;
      expect(first?.code, JSON.stringify(grade.findings, null, 1)).toBe(code);
      if (at) expect(files[first?.file ?? ""]?.split("\n")[(first?.line ?? 0) - 1]).toContain(at);
      if (hint) expect(first?.hint).toContain(hint);

      const costs = grade.findings.reduce((total, { cost = 0 }) => total + cost, 0);
      expect(costs).toBeCloseTo(grade.maxScore - (grade.score ?? 0), 1);
      const report = studentReport(grade, createStyle());
      expect(Math.max(...report.map(widthOf))).toBeLessThanOrEqual(80);
      expect(report.length).toBeLessThanOrEqual(50);

      const [whole, failed] = [brisk(id), failing(grade)];
      // With a process for each: a case that fails and the next, into which it could leak.
      const picked = whole.cases.filter((testCase) => failed.includes(testCase.id)).slice(0, 1);
      const assignment = {
        ...whole,
        sourceChecks: [],
        cases: [...picked, ...whole.cases.filter((other) => !picked.includes(other)).slice(0, 1)],
      };
      expect(await gradeFiles(assignment, files, { isolate: true })).toEqual(
        await gradeFiles(assignment, files),
      );
    });
  },
);

describe("in Python", () => {
  const twins = MISTAKES.map(({ name, assignment, code, hint }) => {
    const { edits, at, without } = PYTHON_TWINS[name] ?? { edits: [] };
    const { [without ?? ""]: _left, ...files } = edited(pythonSolution(assignment), ...edits);
    return { name, code, hint, at, files, assignment: brisk(assignment) };
  });
  beforeAll(() => {
    // One run of pyright then serves them all.
    for (const { assignment, files } of findProgram("python3") ? twins : []) {
      const work = workFor(assignment, files);
      work.language.expectTypeCheck?.(() => assembleCopy(work));
    }
  });

  test.each(twins)("$name is first told $code", async ({ code, hint, at, files, assignment }) => {
    const work = workFor(assignment, files);
    const { findings, language } = redact(await gradeWork(work, { executor, quick: true }));
    expect([language, findings[0]?.code], JSON.stringify(findings, null, 1)).toEqual([
      "python",
      code,
    ]);
    if (at)
      expect(files[findings[0]?.file ?? ""]?.split("\n")[(findings[0]?.line ?? 0) - 1]).toContain(
        at,
      );
    if (hint) expect(findings[0]?.hint).toContain(hint);
  });
});

test("a typo that fails many checks is one finding, and they earn half", async () => {
  const grade = await gradeFiles(builtIn("wordle"), edited(wordle, ["Enter a", "enter a"]));
  expect(codesOf(grade)).toEqual(["letter-case"]);
  expect(grade.findings[0]?.checks.length).toBeGreaterThan(9);
  const checks = grade.parts
    .flatMap((part) => part.checks)
    .filter(({ status }) => status === "failed");
  for (const { score, maxScore } of checks) expect(score).toBeCloseTo(maxScore / 2, 1);
});

test("separate mistakes are found in one go", async () => {
  const files = edited(
    wordle,
    ["=== Turn", "=== turn"],
    ["word: `", "word:`"],
    ["tomorrow", "tomorow"],
    [/turn}\/.* turns/, "turn + 1}/6 turns"],
  );
  expect(codesOf(await gradeFiles(builtIn("wordle"), files)).sort()).toEqual([
    "letter-case",
    "missing-space",
    "off-by-one",
    "spelling",
  ]);
});

test("a broken helper takes the blame for the callers that it breaks", async () => {
  const grade = await gradeFiles(
    builtIn("wordle"),
    edited(wordle, ["return true;", "return false;"]),
  );
  expect(grade.findings).toMatchObject([
    { code: "wrong-return", message: expect.stringContaining("containsChar") },
  ]);
  expect(grade.findings[0]?.checks).toContain("main/wins on turn 3");
});

test("an endless loop in the lowest helper keeps the points of the cases that do not loop", async () => {
  const grade = await gradeFiles(
    builtIn("wordle"),
    edited(wordle, ["    }\n    index += 1;\n  }\n  return false", "    }\n  }\n  return false"]),
  );
  expect(codesOf(grade)).toEqual(["endless-loop"]);
  expect(failing(grade)).not.toContain("main/wins on turn 1");
  expect(grade.parts.find(({ id }) => id === "input-guess")?.score).toBe(10);
});

test("the other message is not called a misspelling", async () => {
  const assignment = tinyAssignment("cases: [{ transcript: Your guess is too low }]");
  const grade = await gradeFiles(assignment, {
    "program.ts": 'console.log(Math.PI > 3 ? "Your guess is too high" : "Your guess is too low");',
  });
  expect(codesOf(grade)).toEqual(["wrong-output"]);
});

test("text printed through a wrapper points at the caller that holds it", async () => {
  const program = 'function say(text: string) {\n  console.log(text);\n}\nsay("Hello, wrld");';
  const grade = await gradeFiles(tinyAssignment('cases: [{ transcript: "Hello, world" }]'), {
    "program.ts": program,
  });
  expect(grade.findings).toMatchObject([{ code: "spelling", line: 4 }]);
});

test("the student's number is masked wherever the source is quoted", async () => {
  for (const author of ["123456789", '"123456789" as number', '"123456789" "']) {
    const grade = await gradeFiles(builtIn("wordle"), edited(wordle, ['"123456789"', author]));
    expect(grade.findings.length).toBeGreaterThan(0);
    expect(JSON.stringify(grade)).not.toContain("123456789");
  }
});

test.each(["wordle", "hangman", "wheel-of-fortune"])(
  "the untouched starter of %s scores 0 and is told where to start",
  async (id) => {
    const grade = redact(await gradeFiles(brisk(id), filesIn(`specs/${id}/typescript/starter`)));
    expect(grade).toMatchObject({ score: 0, extraCredit: 0 });
    expect(grade.findings).toMatchObject([
      {
        code: "not-written",
        message: expect.stringMatching(/start is `(containsChar|getLetter|askForLetter)`/),
      },
    ]);
  },
);

test("a failure while explaining leaves the grade standing, with plain differences", async () => {
  const fixture = "call: f\ncases: [{ args: [1], returns: 2 }, { args: [2], returns: 4 }]";
  const work = workFor(tinyAssignment(fixture), {
    "program.ts": "const f = (n) => n === 1 ? 2 : [];",
  });
  const kindName = () => {
    throw new Error("a fault of ours");
  };
  const dialect = { ...work.language.dialect, kindName };
  expect(
    await gradeWork({ ...work, language: { ...work.language, dialect } }, { executor }),
  ).toMatchObject({
    score: 5,
    notes: [expect.stringContaining("a fault of its own")],
    findings: [
      { code: "wrong-output", cost: 5, evidence: { values: { expected: "4", actual: "[]" } } },
    ],
  });
});

test.each([
  [
    'const lines = require("fs").readFileSync(0, "utf8").split("\\n");\nconsole.log(lines[5].trim());',
    "reads all of the input",
  ],
  ['import { ask } from "./io";\nask();', "the course's copy takes the place of yours"],
])("%j is told, at its first line, that it %s", async (source, words) => {
  const files = { "specs/tiny/typescript/provided/io.ts": "export const input = 1;" };
  const assignment = tinyAssignment('cases: [{ transcript: "A: <<1>>\\nB: <<2>>" }]', { files });
  const { findings } = await gradeFiles(assignment, { "program.ts": source });
  expect(findings).toMatchObject([{ line: 1 }]);
  expect(`${findings[0].message} ${findings[0].advice}`).toContain(words);
});
