/** The pipeline: one student's work on one assignment, from files to a grade. */
import { diagnose, respell } from "./diagnose/diagnose.js";
import { swapTrials } from "./diagnose/swaps.js";
import { judge } from "./judge/judge.js";
import { lint } from "./lint/lint.js";
import type { Case } from "./model/case.js";
import { messageOf } from "./model/errors.js";
import type { Grade } from "./model/grade.js";
import type { Work } from "./model/submission.js";
import type { Swap, Verdict } from "./model/verdict.js";
import { finishInspection, type Prepared, runCases, withPrepared } from "./run/run-cases.js";
import type { RunOptions } from "./run/runner.js";
import { narrowAssignment, narrowGrade } from "./score/narrow.js";
import { score, unscored } from "./score/score.js";
import { assembleCopy, checkPresence, checkSize } from "./submissions/work-copy.js";

export interface GradeOptions extends RunOptions {
  /** Grade only the checks whose id holds this text. */
  only?: string;
}

/** The result still holds what hidden cases showed: pass it through `redact` before a student sees it. */
export async function grade(work: Work, options: GradeOptions = {}): Promise<Grade> {
  const { only } = options;
  const parts = work.assignment.parts.map((part) => ({ ...part, title: respell(part.title, work) }));
  const assignment = { ...work.assignment, parts };
  if (only === undefined) return gradeWhole({ ...work, assignment }, options);
  return narrowGrade(
    await gradeWhole({ ...work, assignment: narrowAssignment(assignment, only) }, options),
    assignment,
    only,
  );
}

async function gradeWhole(work: Work, options: RunOptions): Promise<Grade> {
  const refusal = checkSize(work);
  if (refusal) return unscored(work, "blocked", refusal);
  try {
    if (work.submission.problem) throw new Error(work.submission.problem.message);
    const absence = checkPresence(work);
    if (absence) return { ...unscored(work, "blocked", absence), noWork: true };
    return await withPrepared(work, assembleCopy(work), options, async (prepared) => {
      const cases = await runAndJudge(prepared, work.assignment.cases);
      const inspected = await finishInspection(
        prepared,
        cases.map(({ observation }) => observation),
      );
      const verdicts = { cases, swaps: await findSwaps(prepared, cases), ...lint(inspected) };
      return score(work, verdicts, diagnose(inspected, verdicts));
    });
  } catch (error) {
    const message = `The grader failed, through no fault of this work: ${messageOf(error)}`;
    return unscored(work, "error", { code: "grader-error", message, checks: [] });
  }
}

/** With `untilFailure`, the list ends at the first case that fails. */
export async function runAndJudge(prepared: Prepared, cases: Case[], untilFailure = false): Promise<Verdict[]> {
  const { ignore } = prepared.work.assignment;
  const observations = await runCases(
    prepared,
    cases,
    (testCase, seen) => untilFailure && judge(testCase, seen, ignore).outcome !== "passed",
  );
  return observations.map((observation, index) => judge(cases[index] as Case, observation, ignore));
}

async function findSwaps(prepared: Prepared, verdicts: Verdict[]): Promise<Swap[]> {
  const works = ({ outcome }: Verdict): boolean => outcome === "passed" || outcome === "slipped";
  const trials = swapTrials(verdicts);
  // One case each rules out nearly all of them, in a single run.
  const firsts = await runAndJudge(
    prepared,
    trials.flatMap(({ cases }) => cases.slice(0, 1)),
  );
  const swaps: Swap[] = [];
  for (const { cases, ...swap } of trials.filter((_, index) => works(firsts[index] as Verdict))) {
    if ((await runAndJudge(prepared, cases)).every(works)) swaps.push(swap);
  }
  return swaps;
}
