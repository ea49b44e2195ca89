/** Joins `run` and `judge`, for the grade itself and for experiments. */

import type { CaseRunner, TryOut } from "../experiment/case-runner.js";
import { judge, standardsFor } from "../judge/judge.js";
import { type Case, snippetsOf } from "../model/course/case.js";
import type { WorkCopy } from "../model/files.js";
import type { TrialOfCase } from "../model/results/experiments.js";
import type { Verdict } from "../model/results/verdict.js";
import type { Observation } from "../model/running/observation.js";
import { applyEdits, type Edit } from "../model/source/edit.js";
import { type RunnableWork, withRunnable } from "../run/prepare.js";
import { runCases } from "../run/run-cases.js";
import { trialRunner } from "../run/trials.js";
import { textFile } from "../support/content.js";
import { decodeText } from "../support/decode.js";

/** With `untilFailure`, the list ends at the first case that fails. */
export async function runAndJudge(
  runnable: RunnableWork,
  cases: Case[],
  untilFailure = false,
): Promise<Verdict[]> {
  const standards = standardsFor(runnable.work);
  const fails = (testCase: Case, seen: Observation): boolean =>
    judge(testCase, seen, standards).outcome !== "passed";
  const observations = await runCases(runnable, cases, untilFailure ? fails : undefined);
  return observations.map((observation, index) =>
    judge(cases[index] as Case, observation, standards),
  );
}

/** An edited copy is contained as the original is. */
export function caseRunnerFor(runnable: RunnableWork): CaseRunner {
  return {
    run(cases, { edits, untilFailure } = {}) {
      if (!edits) return runAndJudge(runnable, cases, untilFailure);
      const copy = withEdits(runnable.copy, edits);
      return withRunnable(
        runnable.work,
        copy,
        {
          ...runnable.runner.options,
          typeCheck: false,
          snippets: snippetsOf(cases, runnable.work.language.id),
        },
        (edited) => runAndJudge(edited, cases, untilFailure),
      );
    },
  };
}

export function tryOutFor(runnable: RunnableWork): TryOut {
  const [run, standards] = [trialRunner(runnable), standardsFor(runnable.work)];
  return async (trials) =>
    (await run(trials)).map((seen, index) =>
      judge((trials[index] as TrialOfCase).testCase, seen, standards),
    );
}

export function withEdits(copy: WorkCopy, edits: Edit[]): WorkCopy {
  const files = copy.files.map((file) => {
    const own = edits.filter(({ at }) => at.file === file.path);
    return own.length === 0
      ? file
      : { ...file, ...textFile(file.path, applyEdits(decodeText(file.read()), own)) };
  });
  return { ...copy, files };
}
