/** What a user waits for, with a target for each. */

import { longProgram } from "./long-program.js";
import { openMarkingPage } from "./marking.js";
import { newFolder, SANDBOX_ON, type SetUp, timeGrade, watchSaves } from "./measure.js";
import {
  BEYOND_REPAIR,
  type Edit,
  LOGIC_MISTAKE,
  MISTYPED_PROMPT,
  MORE_MISTAKES,
  type Model,
  PROMPT_SYNC,
  PYTHON,
  READLINE,
  READLINE_SYNC,
  TYPESCRIPT,
} from "./models.js";
import { writeMarkersChanges, writeResults } from "./results.js";
import { timePage } from "./student-page.js";
import { type Wrong, writeClass, writeSubmission } from "./submissions.js";

export interface SpeedRow {
  name: string;
  /** In node starts. */
  target: number;
  runs: number;
  setUp: SetUp;
}

interface Options {
  classSize: number;
  classRuns: number;
  isolate: boolean;
}

type Task = Pick<SpeedRow, "runs" | "setUp">;

const MARKED_STUDENTS = 1000;

export function speedRows({ classSize, classRuns, isolate }: Options): SpeedRow[] {
  const flags = [...SANDBOX_ON, ...(isolate ? ["--isolate"] : [])];
  const one = (model: Model, mistake?: Edit): Task => ({
    runs: 7,
    setUp: (checkout) => ({
      time: (run) =>
        timeGrade(checkout, [writeSubmission(newFolder(), model, run, mistake), ...flags]),
    }),
  });
  const wholeClass = (model: Model, wrong: Wrong = "half"): Task => ({
    runs: classRuns,
    setUp(checkout) {
      const folder = writeClass(newFolder(), model, classSize, wrong);
      const args = [folder, ...flags, ...(wrong === "half" ? ["--quick"] : [])];
      return {
        async time() {
          const { ms, peakMb } = await timeGrade(checkout, args, { watchMemory: true });
          return { ms: ms / classSize, peakMb };
        },
      };
    },
  });
  const watching: SetUp = (checkout) => {
    const folder = writeSubmission(newFolder(), TYPESCRIPT, 0);
    return watchSaves(checkout, [folder, ...flags], (run) =>
      writeSubmission(folder, TYPESCRIPT, run + 1, run % 2 === 0 ? MISTYPED_PROMPT : undefined),
    );
  };
  const allRight = wholeClass(TYPESCRIPT, "none");
  const mistakes = [...TYPESCRIPT.mistakes, ...MORE_MISTAKES];
  const everyMistake = wholeClass({ ...TYPESCRIPT, mistakes }, "all");
  return [
    { name: "One right Wordle, cold", target: 20, ...one(TYPESCRIPT) },
    { name: "One with a mistyped prompt", target: 50, ...one(TYPESCRIPT, MISTYPED_PROMPT) },
    { name: "One with a logic mistake", target: 50, ...one(TYPESCRIPT, LOGIC_MISTAKE) },
    { name: "One with no fix to be found", target: 115, ...one(TYPESCRIPT, BEYOND_REPAIR) },
    { name: "One with an endless loop", target: 135, ...one(TYPESCRIPT, TYPESCRIPT.endlessLoop) },
    {
      name: "500 lines with no fix, in TypeScript",
      target: 150,
      runs: 3,
      setUp: longProgram("ts"),
    },
    { name: "500 lines with no fix, in Python", target: 150, runs: 3, setUp: longProgram("py") },
    { name: "One in Python", target: 45, ...one(PYTHON) },
    { name: "--watch, from save to report", target: 6, runs: 21, setUp: watching },
    { name: "grade list", target: 6, runs: 15, setUp: listing },
    { name: "Class: half wrong", target: 5, ...wholeClass(TYPESCRIPT) },
    { name: "Class: all right, with the search on", target: 5, ...allRight },
    { name: "Class: every mistake, with the search on", target: 12, ...everyMistake },
    { name: "Class: readline", target: 8, ...wholeClass(READLINE) },
    { name: "Class: readline-sync", target: 8, ...wholeClass(READLINE_SYNC) },
    { name: "Class: prompt-sync", target: 8, ...wholeClass(PROMPT_SYNC) },
    { name: "Class: Python", target: 4, ...wholeClass(PYTHON) },
    {
      name: "Marking 1,000: the next student",
      target: 6,
      runs: 21,
      setUp: marking("next student"),
    },
    {
      name: "Marking 1,000: the list of mistakes",
      target: 30,
      runs: 7,
      setUp: marking("mistakes"),
    },
    { name: "Marking 1,000: grade similar", target: 500, runs: 1, setUp: comparing },
    {
      name: "Page: the editor, with Python",
      target: 30,
      runs: 5,
      setUp: timePage(PYTHON, "editor"),
    },
    ...[
      { language: "TypeScript", model: TYPESCRIPT, target: 60 },
      { language: "Python", model: PYTHON, target: 200 },
    ].flatMap(({ language, model, target }) => [
      {
        name: `Page: a first check, in ${language}`,
        target,
        runs: 5,
        setUp: timePage(model, "first check"),
      },
      {
        name: `Page: a later check, in ${language}`,
        target: 20,
        runs: 7,
        setUp: timePage(model, "later check"),
      },
    ]),
  ];
}

const listing: SetUp = (checkout) => ({ time: () => timeGrade(checkout, ["list"]) });

function marking(timed: "next student" | "mistakes"): SetUp {
  return async (checkout) => {
    const results = await writeResults(checkout, MARKED_STUDENTS);
    writeMarkersChanges(results, MARKED_STUDENTS, MARKED_STUDENTS);
    return openMarkingPage(checkout, results, timed);
  };
}

const comparing: SetUp = async (checkout) => {
  const results = await writeResults(checkout, MARKED_STUDENTS);
  return { time: () => timeGrade(checkout, ["similar", results]) };
};
