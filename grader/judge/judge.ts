import { type Case, ignoredIn, type Step } from "../model/course/case.js";
import type { RuntimeMistake } from "../model/dialect.js";
import {
  type CaseOutcome,
  fails,
  type Mismatch,
  type Row,
  type StepVerdict,
  type Verdict,
  works,
} from "../model/results/verdict.js";
import type { Ignorable } from "../model/running/dialogue.js";
import type { Ending, Observation, StepObservation } from "../model/running/observation.js";
import { ANYTHING } from "../model/values/expected.js";
import { NONE } from "../model/values/value.js";
import type { Work } from "../model/work.js";
import { align } from "./dialogue/align.js";
import { endsRightly, errorMismatches } from "./ending.js";
import { fileMismatches } from "./files.js";
import { matches } from "./value.js";

export interface Standards {
  ignore: Ignorable[];
  /** The id of the student's language. */
  language: string;
  mistakes: RuntimeMistake[];
}

/** For a step that the process did not live to take. */
const NOT_REACHED: StepObservation = {
  dialogue: [],
  ending: { kind: "died", status: 1 },
  files: {},
};

export function judge(testCase: Case, observation: Observation, standards: Standards): Verdict {
  const steps: StepVerdict[] = [];
  for (const [index, step] of testCase.steps.entries()) {
    const verdict = judgeStep(step, observation.steps[index] ?? NOT_REACHED, testCase, standards);
    steps.push(verdict);
    if (!works(verdict)) break;
  }
  const outcome = steps.findLast(fails)?.outcome ?? "passed";
  return { testCase, observation, outcome, steps };
}

export function standardsFor({ assignment, language }: Work): Standards {
  return { ignore: assignment.ignore, language: language.id, mistakes: language.dialect.mistakes };
}

function judgeStep(
  step: Step,
  seen: StepObservation,
  testCase: Case,
  standards: Standards,
): StepVerdict {
  const { wildcards, slips } = testCase;
  const comparison = { ignore: ignoredIn(testCase, standards), wildcards, slips };
  const rows = align(step.transcript, seen.dialogue, comparison);
  const mismatches: Mismatch[] = [
    ...(rows.some(({ match }) => match !== "same") ? [{ kind: "dialogue" as const }] : []),
    ...(step.throws
      ? errorMismatches(step.throws, seen.ending, standards)
      : resultMismatches(step, seen.ending)),
    ...fileMismatches(step, seen.files, comparison),
  ];
  return { step, seen, rows, mismatches, outcome: outcomeOf(seen.ending, mismatches, rows) };
}

function resultMismatches(step: Step, ending: Ending): Mismatch[] {
  if (!endsRightly(step, ending)) return [{ kind: "ending" }];
  if (ending.kind !== "returned") return [];
  const { action, returns = ANYTHING, after, within } = step;
  const wrongArguments = after.flatMap((expected, index): Mismatch[] => {
    const actual = ending.args[index] ?? NONE;
    if (matches(expected, actual, within)) return [];
    const given = action.kind === "call" ? action.args[index] : undefined;
    const unchanged = given !== undefined && matches(given, actual);
    return [{ kind: "argument", index, expected, actual, unchanged }];
  });
  if (matches(returns, ending.value, within)) return wrongArguments;
  return [{ kind: "return", expected: returns, actual: ending.value }, ...wrongArguments];
}

function outcomeOf(ending: Ending, mismatches: Mismatch[], rows: Row[]): CaseOutcome {
  if (ending.kind === "not-run") return "blocked";
  if (mismatches.length === 0) return "passed";
  const onlySlips =
    mismatches.every(({ kind }) => kind === "dialogue") &&
    rows.every(({ match }) => match !== "different");
  return onlySlips ? "slipped" : "failed";
}
