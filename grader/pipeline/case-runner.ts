/** Joins `run` and `judge`, for the grade itself and for experiments. */

import { judge, type Standards, standardsFor } from "../judge/judge.js";
import { type Case, snippetsOf } from "../model/course/case.js";
import type { WorkCopy } from "../model/files.js";
import type { CaseRunner } from "../model/results/experiments.js";
import type { Verdict } from "../model/results/verdict.js";
import type { Observation } from "../model/running/observation.js";
import { applyEdits, type Edit } from "../model/source/edit.js";
import { type RunnableWork, withCopy, withRunnable } from "../run/prepare.js";
import { runCases } from "../run/run-cases.js";
import { trialRunner } from "../run/trials.js";
import { textFile } from "../support/content.js";
import { decodeText } from "../support/decode.js";

/** Judging pauses after this long, since a signal is only handled while nothing else runs. */
const LONGEST_STRETCH_MS = 100;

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
  return judgeAll(cases, observations, standards);
}

/** An edited copy runs on the original's executor, so in the same sandbox. */
export function caseRunnerFor(runnable: RunnableWork): CaseRunner {
  const { work, copy, runner } = runnable;
  const observeTrials = trialRunner(runnable);
  return {
    async run(cases, { edits, untilFailure, inTurn } = {}) {
      const run = (edited: RunnableWork): Promise<Verdict[]> =>
        runAndJudge(edited, cases, untilFailure);
      if (!edits) return run(runnable);
      const [edited, snippets] = [withEdits(copy, edits), snippetsOf(cases, work.language.id)];
      if (inTurn) return run(await withCopy(runnable, edited, snippets));
      return withRunnable(work, edited, { ...runner.options, typeCheck: false, snippets }, run);
    },
    async runTrials(runs) {
      const cases = runs.map(({ testCase }) => testCase);
      return judgeAll(cases, await observeTrials(runs), standardsFor(work));
    },
  };
}

async function judgeAll(
  cases: Case[],
  observations: Observation[],
  standards: Standards,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  let pausedAt = Date.now();
  for (const [index, seen] of observations.entries()) {
    verdicts.push(judge(cases[index] as Case, seen, standards));
    if (Date.now() - pausedAt < LONGEST_STRETCH_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    pausedAt = Date.now();
  }
  return verdicts;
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
