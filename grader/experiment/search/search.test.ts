// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are students' source

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { redact } from "../../diagnose/redact.js";
import { grade as gradeWork } from "../../grade.js";
import type { Assignment } from "../../model/course/assignment.js";
import { jsonReport } from "../../report/json.js";
import { assembleCopy } from "../../submissions/work-copy.js";
import { folderWith } from "../../testing/folders.js";
import { findProgram, needs } from "../../testing/needs.js";
import type { Files } from "../../testing/work.js";
import {
  builtIn,
  edited,
  executor,
  filesIn,
  gradeFiles,
  pythonSolution,
  tinyAssignment,
  workFor,
} from "../../testing/work.js";

const solutions = { typescript: filesIn("reference/wordle"), python: pythonSolution("wordle") };
const searched = (assignment: Assignment, files: Files) =>
  gradeFiles(assignment, files, { quick: false });

const PLANTED: [language: keyof typeof solutions, from: string, to: string][] = [
  ["typescript", '"codes"', '"plant"'],
  ["typescript", "character word", "charcter word"],
  ["typescript", "inputGuess(secret.length)", "inputGuess(5)"],
  ["typescript", "containsChar(secret, guess[index])", "containsChar(guess, guess[index])"],
  ["typescript", "while (guess.length !==", "if (guess.length !=="],
  ["python", "elif contains_char", "if contains_char"],
  ["python", "return False", 'return "False"'],
  ["python", "won = guess == secret", "won == (guess == secret)"],
  ["typescript", "containsChar(secret, guess[index])", "containsChar(guess, secret[index])"],
  ["typescript", "${turn}/${MAX_TURNS} ===", "${MAX_TURNS}/${turn} ==="],
  ["typescript", "boxes += YELLOW_BOX", "boxes = YELLOW_BOX"],
  ["python", "emojified(guess, secret))", "emojified(secret, guess))"],
  ["python", "while index < len(guess)", "while index <= len(guess)"],
];

// So that they share one run of the type checker.
beforeAll(() => {
  if (!findProgram("python3")) return;
  for (const [id, from, to] of PLANTED) {
    const work = workFor(builtIn("wordle"), edited(solutions[id], [from, to]));
    work.language.expectTypeCheck?.(() => assembleCopy(work));
  }
});

test.each(PLANTED)("%s: %s written as %s is one finding, at its line", async (id, from, to) => {
  const grade = redact(await searched(builtIn("wordle"), edited(solutions[id], [from, to])));
  expect(grade.findings).toMatchObject([{ verified: true, source: expect.stringContaining(to) }]);
  expect(grade.findings[0]?.cost).toBeCloseTo(grade.maxScore - (grade.score ?? 0), 1);
});

test.each([
  ["typescript", "index < word.length", "index < word.length - 1"],
  ["python", "index < len(word)", "index < len(word) - 1"],
] as const)("%s: a loop that stops too soon is found with no reference", async (id, from, to) => {
  const unaided = { ...builtIn("wordle"), referenceFiles: () => [], furtherCases: () => [] };
  const grade = redact(await searched(unaided, edited(solutions[id], [from, to])));
  expect(grade.findings).toMatchObject([
    { message: expect.stringContaining("too soon"), source: expect.stringContaining(to) },
  ]);
});

test("a loop is not said to stop too soon where one more round would read past the end", async () => {
  const assignment = tinyAssignment(`call: longestWord
cases:
  - { args: ["ab c "], returns: 2 }
  - { args: ["a bcd"], returns: 3 }
  - { args: ["abc d ef"], returns: 3 }
  - { args: ["a b cd e"], returns: 2 }
  - { args: ["  "], returns: 0 }`);
  const forgetsLast = `function longestWord(text) {
  let longest = 0;
  let letters = 0;
  for (let i = 0; i < text.length; i++) {
    if (text[i] >= "a") {
      letters++;
    } else {
      if (letters > longest) {
        longest = letters;
      }
      letters = 0;
    }
  }
  return longest;
}`;
  const { findings } = await searched(assignment, { "program.js": forgetsLast });
  expect(findings).toHaveLength(1);
  expect(findings[0]?.line).not.toBe(4);
});

test("a missing guard hides no fault in main, and is not put down to a helper", async () => {
  const unguarded = (...edit: [string, string]) =>
    edited(edited(solutions.typescript, ["if (isMain(import.meta.url)) {", "if (isMain) {"]), edit);
  const inMain = await searched(builtIn("wordle"), unguarded("turn < MAX", "turn <= MAX"));
  expect(inMain.findings.filter(({ verified }) => verified)).toMatchObject([
    { source: expect.stringContaining("turn <= MAX") },
  ]);
  const inHelper = await gradeFiles(builtIn("wordle"), unguarded("return true", "return false"));
  const onImport = inHelper.findings.find(({ code }) => code === "runs-on-import");
  expect(onImport?.advice).toContain("guard");
});

test.each([
  ["readline-sync", 'const ask = require("readline-sync").question;'],
  ["prompt-sync", 'const ask = require("prompt-sync")();'],
])("a loop that asks once too often through %s is found", async (_, reader) => {
  const assignment = tinyAssignment('cases: [{ transcript: "? <<a>>\\n? <<b>>\\nDone" }]');
  const loop = 'let n = 0;\nwhile (n <= 2) {\n  ask("? ");\n  n++;\n}\nconsole.log("Done");';
  const { findings } = await searched(assignment, { "program.js": `${reader}\n${loop}` });
  expect(findings).toMatchObject([{ verified: true, line: 3 }]);
});

test("a search through a program that closes readline goes on from job to job", async () => {
  const assignment = tinyAssignment(
    'cases: [{ transcript: "? <<4>>\\n8" }, { transcript: "? <<5>>\\n10" }]',
  );
  const program = `import { createInterface } from "node:readline/promises";
const terminal = createInterface({ input: process.stdin, output: process.stdout });
const number = Number(await terminal.question("? "));
terminal.close();
console.log(number * 3);`;
  const { findings } = await searched(assignment, { "program.ts": program });
  expect(findings).toMatchObject([{ verified: true, line: 5 }]);
});

const FIXTURE = `call: total
cases:
  - { args: [[1, 2, 3]], returns: 6 }
  - { args: [[5]], returns: 5 }
  - { name: twins, args: [[4, 4]], returns: 8, hidden: true }
`;
const SKIPS_FIRST = {
  "program.ts": `function total(numbers: number[]): number {
  let sum = 0;
  for (let i = 1; i < numbers.length; i++) {
    sum += numbers[i];
  }
  return sum;
}
`,
  "program.py": `def total(numbers):
    result = 0
    for i in range(1, len(numbers)):
        result += numbers[i]
    return result
`,
};

describe.each(Object.entries(SKIPS_FIRST))("in %s", (name, text) => {
  const withHelp = async (help: string) =>
    redact(await searched(tinyAssignment(FIXTURE, { rest: `help: ${help}` }), { [name]: text }));

  test("help says how much is given away", async () => {
    const [symptom, line, fix] = [
      await withHelp("symptom"),
      await withHelp("line"),
      await withHelp("fix"),
    ];
    expect(symptom.findings.filter((each) => each.verified || each.line === 3)).toEqual([]);
    expect(line.findings).toMatchObject([{ verified: true, line: 3 }]);
    expect([symptom.fix, line.fix]).toEqual([undefined, undefined]);
    expect(fix.fix?.edits).toMatchObject([{ file: name, line: 3 }]);
    expect(jsonReport([line])).not.toContain(fix.fix?.edits[0]?.after.trim());
  });

  test("the search repeats, and changes no point", async () => {
    const [assignment, files] = [tinyAssignment(FIXTURE), { [name]: text }];
    const grade = await searched(assignment, files);
    expect(await searched(assignment, files)).toEqual(grade);
    expect((await gradeFiles(assignment, files)).parts).toEqual(grade.parts);
  });

  test.each([
    ["plain", text],
    ["CRLF and a byte order mark", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["no last line break", text.trimEnd()],
  ])("the patch mends a file saved with %s", async (_how, saved) => {
    const assignment = tinyAssignment(FIXTURE);
    const { fix } = await searched(assignment, { [name]: saved });
    const folder = folderWith({ [name]: saved });
    await execa(needs("patch"), ["-p1", "--binary"], { cwd: folder, input: fix?.patch ?? "" });
    const mended = { [name]: readFileSync(join(folder, name), "utf8") };
    expect((await gradeFiles(assignment, mended)).score).toBe(10);
  });
});

test("a fault that only a hidden case shows is placed for the instructor alone", async () => {
  const fixture = `call: passes
cases:
  - { args: [70], returns: true }
  - { args: [10], returns: false }
  - { name: on the edge, args: [50], returns: true, hidden: true }
`;
  const grade = await searched(tinyAssignment(fixture, { rest: "help: fix" }), {
    "program.py": "def passes(mark):\n    return mark > 50\n",
  });
  expect(grade.fix?.edits).toMatchObject([{ after: "    return mark >= 50" }]);
  expect(redact(grade).fix).toBeUndefined();
  expect(redact(grade).findings).toMatchObject([{ code: "hidden-case" }]);
  expect(jsonReport([redact(grade)])).not.toContain("mark >");
});

test("a search that fails through a fault of ours says so, and the grade stands", async () => {
  const work = workFor(tinyAssignment(FIXTURE), { "program.py": SKIPS_FIRST["program.py"] });
  const failing = () => {
    throw new Error("a fault of ours");
  };
  const language = {
    ...work.language,
    editSyntax: { ...work.language.editSyntax, pitfalls: [failing] },
  };
  expect(await gradeWork({ ...work, language }, { executor })).toMatchObject({
    score: 0,
    notes: [expect.stringContaining("a fault of its own")],
    findings: [{ code: "wrong-return" }],
  });
});

test("a search through thousands of variables still ends in a grade", async () => {
  const chain = Array.from({ length: 5000 }, (_, index) => `    v${index + 1} = v${index}\n`);
  const files = { "program.py": `def total(v0):\n${chain.join("")}    return v5000\n` };
  expect(await searched(tinyAssignment(FIXTURE), files)).toMatchObject({
    score: 0,
    findings: [{ code: "wrong-return" }],
  });
});

test("the finding says what the values were", async () => {
  const files = {
    "program.ts": SKIPS_FIRST["program.ts"].replace("i = 1; i <", "i = 0; i <="),
  };
  const [finding] = (await searched(tinyAssignment(FIXTURE), files)).findings;
  expect(finding?.line).toBe(3);
  expect(`${finding?.message} ${finding?.advice}`).toMatch(/`i` is \d/);
});

test("with no fix to be found, a flaw that shows in the source is still named", async () => {
  const text = `def total(numbers):
    seen = []
    seen = seen.append(numbers[0])
    return str(seen) + "?"
`;
  const { findings, fix } = await searched(tinyAssignment(FIXTURE), { "program.py": text });
  expect([fix, findings[0]?.line, findings[0]?.verified]).toEqual([undefined, 3, undefined]);
});

test("a lost brace is shown where the indentation says that it belongs", async () => {
  const text = `${SKIPS_FIRST["program.ts"].replace("  }\n", "")}\nfunction other() {\n  return 1;\n}\n`;
  const { findings } = await searched(tinyAssignment(FIXTURE), { "program.ts": text });
  expect(findings).toMatchObject([{ code: "syntax-error" }]);
  expect(findings[0]?.line).toBeLessThanOrEqual(5);
});

test.each([true, false])(
  "a typo that a slips: false case sees too is told once (quick: %s)",
  async (quick) => {
    const files = edited(filesIn("reference/hangman"), ["whammies remaining", "whammies remainig"]);
    const { findings } = await gradeFiles(builtIn("hangman"), files, { quick });
    expect(findings.map(({ code }) => code)).toEqual(["spelling"]);
  },
);
