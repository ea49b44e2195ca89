/** The pipeline: one student's work on one assignment, from files to a grade. */

import { detailOf } from "./diagnose/detail.js";
import { explain } from "./diagnose/explain.js";
import { lint } from "./lint/lint.js";
import { DiskFull } from "./model/errors.js";
import { NO_EXPERIMENTS } from "./model/results/experiments.js";
import type { Grade } from "./model/results/grade.js";
import type { Verdicts } from "./model/results/verdict.js";
import type { CompiledWork, Work } from "./model/work.js";
import { runAndJudge } from "./pipeline/case-runner.js";
import { gradeChosenFiles } from "./pipeline/choice.js";
import { experiment } from "./pipeline/experiments.js";
import { leftBeforeRunning, leftWhileRunning, withoutChecks } from "./pipeline/leaving.js";
import { withLoadedFiles } from "./pipeline/loaded-files.js";
import { type GradeOptions, takeTurn } from "./pipeline/options.js";
import { failureOf, refusalOf } from "./pipeline/refusals.js";
import { judgeStudentsTests } from "./pipeline/students-tests.js";
import { withTests } from "./pipeline/suites/list-tests.js";
import type { RunnableWork } from "./run/prepare.js";
import { finishInspection, withRunnable } from "./run/prepare.js";
import { narrowAssignment, narrowGrade } from "./score/narrow.js";
import { score } from "./score/score.js";
import { withMarks } from "./score/total.js";
import { assembleCopy } from "./submissions/work-copy.js";

interface Ran {
  compiled: CompiledWork;
  cases: Verdicts["cases"];
  tests: Verdicts["source"];
}

/** The result still holds what hidden cases showed. Reports take it only through `redact`. */
export async function grade(given: Work, options: GradeOptions): Promise<Grade> {
  const { only, executor } = options;
  // If the tests cannot be listed, that is met again below, where it becomes the result.
  const work = await withTests(given, executor).catch(() => given);
  const { assignment } = work;
  const narrowed =
    only === undefined ? work : { ...work, assignment: narrowAssignment(assignment, only) };
  const whole =
    refusalOf(narrowed) ??
    (await gradeChosenFiles(narrowed, (choice) =>
      // Each language has tests of its own.
      gradeOrFail(
        choice.language === work.language || given === work
          ? choice
          : { ...choice, assignment: given.assignment },
        options,
      ),
    ));
  return withMarks(only === undefined ? whole : narrowGrade(whole, assignment, only));
}

async function gradeOrFail(work: Work, options: GradeOptions): Promise<Grade> {
  try {
    return await gradeSource(await withTests(work, options.executor), options);
  } catch (error) {
    if (error instanceof DiskFull) options.onDiskFull?.();
    return failureOf(work, error);
  }
}

async function gradeSource(whole: Work, options: GradeOptions): Promise<Grade> {
  const left = leftBeforeRunning(whole, options);
  const work = withoutChecks(whole, left);
  const runAll = async (runnable: RunnableWork): Promise<Ran> => ({
    compiled: runnable,
    cases: await runAndJudge(runnable, work.assignment.cases),
    tests: await judgeStudentsTests(runnable, options),
  });
  const ran = await takeTurn(options, () =>
    withRunnable(work, assembleCopy(work), options, runAll, options.standby),
  );
  for (const [check, why] of leftWhileRunning(ran.cases)) left.set(check, why);
  const cases = ran.cases.filter(({ testCase }) => !left.has(testCase));
  const observations = cases.map(({ observation }) => observation);
  const compiled = await withLoadedFiles(ran.compiled, observations);
  const inspected = await finishInspection(compiled, observations);
  await work.language.checkRuntimeSuffices?.(work.assignment, inspected.outline, cases);
  const { source, unattached } = lint(inspected);
  const verdicts = { cases, source: [...source, ...ran.tests], unattached, left };
  const scored = score(whole, verdicts);
  // Lateness and markers go by the source, so a result holds it even with no explanation.
  scored.grade.detail = detailOf(inspected, [], []);

  // The grade is settled. What follows only explains it.
  options.onSettled?.(explain(scored, inspected, verdicts, NO_EXPERIMENTS));
  return explain(
    scored,
    inspected,
    verdicts,
    await experiment(compiled, inspected, verdicts, options),
  );
}
