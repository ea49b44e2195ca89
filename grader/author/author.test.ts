import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAssignment, loadUnfinished } from "../course/load.js";
import type { Case } from "../model/course/case.js";
import { type Line, typedIn } from "../model/running/dialogue.js";
import { randomCases } from "../pipeline/generating/random-cases.js";
import { gradeCommand, onTerminal } from "../testing/cli.js";
import { folderWith, under } from "../testing/folders.js";
import { builtIn, type Files, filesIn, gradeFiles, languages } from "../testing/work.js";
import { courseFiles } from "./bundle/course-files.js";
import { withReference } from "./reference.js";

/** A built-in assignment as a course of one's own, without its `main` cases. */
function courseWith(id: string, more: Files = {}): string {
  const { "main.yaml": _main, ...fixtures } = filesIn(`fixtures/${id}`);
  const copied = ["specs", "reference"].map((folder) =>
    under(`${folder}/${id}`, filesIn(`${folder}/${id}`)),
  );
  return folderWith(Object.assign({}, ...copied, under(`fixtures/${id}`, fixtures), more));
}

function pasted(lines: Line[], indent = ""): string {
  return lines.map(({ text, typed = "" }) => `${indent}${text}${typed}\n`).join("");
}

const casesNamed = (id: string, ...names: string[]) =>
  builtIn(id)
    .cases.filter(({ name }) => names.includes(name))
    .map(flat);
const mainCases = (course: string, id: string) =>
  loadUnfinished(course, id)
    .cases.filter(({ part }) => part === "main")
    .map(flat);
const flat = (testCase: Case) => ({ ...testCase, ...testCase.steps[0] });

async function newCourse(files: Files = {}): Promise<string> {
  const course = folderWith();
  await gradeCommand(["new", "dice"], course);
  for (const [path, text] of Object.entries(files)) writeFileSync(join(course, path), text);
  return course;
}

test("a new assignment works at once, and new never overwrites", async () => {
  const course = await newCourse();
  expect((await gradeCommand(["validate"], course)).exitCode).toBe(0);
  expect(await gradeCommand(["new", "dice"], course)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("already there"),
  });
});

describe("record", () => {
  test("saves a random game so that it replays, and keeps the file as it was saved", async () => {
    const before =
      "\uFEFF# Mine\r\ncases:\r\n- name: a  # first\r\n  stubs: {rollDie: [1]}\r\n  transcript: |\r\n    What is your name? <<A>>\r\n    A rolls a 1.\r\n";
    const course = await newCourse({ "fixtures/dice/main.yaml": before });
    const terminal = onTerminal(["record", "dice"], course);
    await terminal.answer("name? ", "Zoë #1: <x>");
    await terminal.sees("Saved");
    const after = readFileSync(join(course, "fixtures/dice/main.yaml"), "utf8");
    expect(after.slice(0, before.length)).toBe(before);
    expect(after).toMatch(/rollDie: \[(\d)\] }\r\n.*\r\n.*<<Zoë #1: <x>>>\r\n.*rolls a \1\.\r\n$/);
    expect((await gradeCommand(["validate"], course)).exitCode).toBe(0);
  });

  test("stubs a helper whose chance it cannot see, and refuses a reference that has its own", async () => {
    const course = await newCourse({
      "specs/dice/typescript/provided/chance.ts":
        'import { randomInt } from "node:crypto";\nexport const rollDie = (): number => randomInt(1e6);',
      "reference/dice/dice.ts": 'import { rollDie } from "./chance";\nconsole.log(rollDie());',
    });
    expect((await gradeCommand(["record", "dice"], course)).stdout).toContain("rollDie is stubbed");
    writeFileSync(join(course, "reference/dice/dice.ts"), "console.log(process.hrtime.bigint());");
    expect((await gradeCommand(["record", "dice"], course)).stderr).toContain(
      "does not do the same twice",
    );
  });

  test("saves nothing when the input ends early", async () => {
    const course = await newCourse();
    expect(await gradeCommand(["record", "dice"], course)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("Nothing was saved"),
    });
    expect(loadAssignment(course, "dice").cases).toHaveLength(1);
  });

  test("--call notes the result, the changed arguments and a failed assertion", async () => {
    const [hangman, wordle] = [courseWith("hangman"), courseWith("wordle")];
    await gradeCommand(
      ["record", "hangman", "--call", "scoreLetter", "1", "a1", "!chars '--'"],
      hangman,
    );
    expect(readFileSync(join(hangman, "fixtures/hangman/score-letter.yaml"), "utf8")).toMatch(
      /returns: true\n +after: \{ visibleWord: !chars "-1" \}\n$/,
    );
    await gradeCommand(["record", "wordle", "--call", 'containsChar("x", "yz")'], wordle);
    expect(readFileSync(join(wordle, "fixtures/wordle/contains-char.yaml"), "utf8")).toMatch(
      /args: .*yz.*\n +throws: assertion\n$/,
    );
  });

  test("--update shows the change, asks, and touches nothing else", async () => {
    const fixture = (first: string, second: string, third: string) =>
      `# Top\ncases:\n  - name: skeleton # beside\n    stubs: { rollDie: [2] }\n    transcript: |  # header\n${first}\n\n  # Between\n  - { call: twice, args: [2]${second} }  # flow\n  - call: twice\n    returns: ${third} # old\n    args: [3]\n`;
    const reference = `${filesIn("specs/_template/typescript/reference/__id__")["__id__.ts"]}\nconst twice = (n: number) => n * 2;`;
    const course = await newCourse({
      "fixtures/dice/main.yaml": fixture("      <<Bo>>", "", "1"),
      "reference/dice/dice.ts": reference,
    });
    const read = () => readFileSync(join(course, "fixtures/dice/main.yaml"), "utf8");
    for (const [answer, expected] of [
      ["n", read()],
      ["y", fixture("      What is your name? <<Bo>>\n      Bo rolls a 2.", ", returns: 4", "6")],
    ]) {
      const terminal = onTerminal(["record", "dice", "--update"], course);
      await terminal.sees("+      Bo rolls a 2.");
      await terminal.answer("[y/N] ", answer ?? "");
      await terminal.exited;
      expect(read()).toBe(expected);
    }
  });
});

describe("import", () => {
  test("two indented games become the cases that we ship, which audit --fill can add to", async () => {
    const games = casesNamed("wordle", "loses after six turns", "wins on turn 3");
    const runs = games.map(
      ({ transcript }) => `    $ python -m exercises.ex03_wordle\n${pasted(transcript, "    ")}\n`,
    );
    const course = courseWith("wordle", {
      "runs.txt": `Two examples:\n\n${runs.join("")}Some prose.\n`.replaceAll("\n", "\r\n"),
    });
    expect((await gradeCommand(["import", "wordle", "runs.txt"], course)).exitCode).toBe(0);
    expect(mainCases(course, "wordle").map(({ transcript }) => transcript)).toEqual(
      games.map(({ transcript }) => transcript),
    );

    const { stdout } = await gradeCommand(["audit", "wordle", "--fill"], course);
    expect(stdout).toMatch(/It catches:[\s\S]*`won` becomes `turn < MAX_TURNS`/);
    expect(mainCases(course, "wordle").map(({ transcript }) => transcript.at(-1)?.text)).toContain(
      "You won in 6/6 turns!",
    );
  });

  test("runs with no command line take their stubs in turn, and --fill repeats no guess", async () => {
    const games = casesNamed("hangman", "wins with two whammies", "loses after six whammies");
    const course = courseWith("hangman", {
      "runs.txt": games.map(({ transcript }) => pasted(transcript)).join("\n"),
    });
    expect((await gradeCommand(["import", "hangman", "runs.txt"], course)).stdout).toContain(
      "--stub getRandomWord=",
    );
    await gradeCommand(
      ["import", "hangman", "runs.txt", "--stub", "getRandomWord=soccer,mint"],
      course,
    );
    expect(mainCases(course, "hangman")).toMatchObject(
      games.map(({ transcript, stubs }) => ({ transcript, stubs })),
    );

    const invented = await withReference(
      loadAssignment(course, "hangman"),
      languages,
      (reference) => randomCases(reference, 1),
    );
    const guesses = invented.map(flat).map(({ transcript }) => typedIn(transcript));
    expect(guesses.filter((typed) => typed.length > 5).length).toBeGreaterThan(50);
    expect(guesses.filter((typed) => new Set(typed).size < typed.length)).toEqual([]);
  });

  test("a disagreement is shown at its line, and saved only by choice", async () => {
    const course = courseWith("wordle", {
      "run.txt":
        "=== Turn 1/6 ===\nEnter a 5 letter word: codes\n🟩🟩🟩🟩🟩\nYou won in 1/6 turns!\n",
    });
    const { stdout, exitCode } = await gradeCommand(["import", "wordle", "run.txt"], course);
    expect(stdout).toMatch(
      /run.txt:2: .*\n +handout +Enter a 5 letter word: «codes»\n +reference Enter a 5 character word: «codes»/,
    );
    expect({ exitCode, saved: mainCases(course, "wordle") }).toEqual({ exitCode: 1, saved: [] });
    await gradeCommand(["import", "wordle", "run.txt", "--keep", "handout"], course);
    expect(mainCases(course, "wordle")[0]?.transcript[1]).toEqual({
      text: "Enter a 5 letter word: ",
      typed: "codes",
    });
  });
});

test("validate reports every problem at once", async () => {
  const game = 'transcript: "What is your name? <<A>>\\nA rolls a 1."';
  const course = await newCourse({
    "specs/dice/assignment.yaml":
      "version: 1\ntitle: Dice\nfiles: [dice]\nparts:\n  - { id: main, points: 5, checks: [{ rule: coments }] }\n  - { id: empty, points: 5 }\n",
    "specs/dice/typescript/starter/dice.ts":
      'import { input } from "./io"; console.log(input("What is your name? ") + " rolls a 1.");',
    "fixtures/dice/main.yaml": [
      "cases:",
      `  - { name: easy, stubs: { rollDie: [1] }, ${game} }`,
      `  - { name: easy, stubs: { rollDie: [1] }, ${game} }`,
      `  - { name: typo, stubs: { rollDie: [1] }, hiden: true, ${game} }`,
      `  - { name: stub, stubs: { rolDie: [1] }, ${game} }`,
      `  - { name: word, stubs: { random: [1] }, ${game} }`,
      `  - { name: chance, ${game} }`,
      '  - { name: wrong, stubs: { rollDie: [1] }, transcript: "What is your name? <<A>>\\nA rolls a 6." }',
    ].join("\n"),
  });
  const { stderr, exitCode } = await gradeCommand(["validate", "dice"], course);
  expect(exitCode).toBe(2);
  expect(stderr.split("\n")).toEqual(
    [
      /main.yaml:2:5: The starter .* already earns/,
      /main.yaml:3:13: This part already has/,
      /main.yaml:4:\d+: Unknown key "hiden"/,
      /main.yaml:5:\d+: No provided helper .* Did you mean "rollDie"/,
      /main.yaml:6:5: No provided typescript helper has a function "random"/,
      /main.yaml:7:5: .* Add stubs for rollDie/,
      /main.yaml:8:5: The reference fails "wrong"/,
      /assignment.yaml:5:\d+: Unknown rule/,
      /assignment.yaml:6:5: The part "empty" has no checks/,
      /9 problems/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test.each(["wordle", "hangman", "wheel-of-fortune"])(
  "the students' copy of %s keeps the visible cases, and of the hidden only names and weights",
  async (id) => {
    const whole = builtIn(id);
    const files = Object.fromEntries(
      courseFiles([whole], true).map(({ path, read }) => [path, read()]),
    );
    const copy = loadAssignment(folderWith(files), id);
    const placeless = (cases: typeof whole.cases) =>
      cases.map((testCase) => ({ ...testCase, definedAt: undefined }));
    expect(placeless(copy.cases)).toEqual(placeless(whole.cases.filter(({ hidden }) => !hidden)));
    expect(copy.withheld.map(({ id, weight, hint }) => [id, weight, hint]).sort()).toEqual(
      whole.cases
        .filter(({ hidden }) => hidden)
        .map(({ id, weight }) => [id, weight, undefined])
        .sort(),
    );

    const grade = await gradeFiles(copy, filesIn(`reference/${id}`));
    expect(grade.score).toBe(grade.maxScore);
    expect(grade.hiddenPending).toBeGreaterThan(10);
    expect(grade.maxScore + grade.hiddenPending).toBeCloseTo(
      { wordle: 80, hangman: 85 }[id] ?? 90,
      1,
    );
  },
);
