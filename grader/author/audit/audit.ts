/**
 * Tests the fixtures: a wrong variant of the reference that passes them all shows what they miss.
 */

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { variantsOf } from "../../experiment/mutations.js";
import { firstFailure, likeliestFirst } from "../../experiment/variants.js";
import { UserError } from "../../model/errors.js";
import type { CaseRunner } from "../../model/results/experiments.js";
import { fails } from "../../model/results/verdict.js";
import type { Variant } from "../../model/source/edit.js";
import { caseRunnerFor, runAndJudge } from "../../pipeline/case-runner.js";
import type { RunnableWork } from "../../run/prepare.js";

export interface Audit {
  tried: number;
  survivors: Variant[];
  /** Runs variants under tighter limits. */
  runner: CaseRunner;
}

export async function audit(
  reference: RunnableWork,
  onProgress: (done: number, total: number) => void,
): Promise<Audit> {
  const { work, inspection } = reference;
  if (!work.language.editSyntax)
    throw new UserError(`grade audit cannot change a reference in ${work.language.id}.`);
  const variants = variantsOf(reference);
  const sharesHost = inspection.isolation !== "process";
  // A case that is worth nothing stops no wrong program from getting full marks.
  const cases = work.assignment.cases.filter(({ weight }) => weight > 0);
  const started = performance.now();
  const failed = (await runAndJudge(reference, cases, true)).find(fails);
  if (failed)
    throw new UserError(
      `The reference itself fails "${failed.testCase.id}". Run grade validate ${work.assignment.id} first.`,
    );

  // Many variants loop for ever. None needs much longer for a case than the reference took for all.
  const seconds = (performance.now() - started) / 1000;
  const { limits } = work.assignment;
  const cpuSeconds = Math.min(
    limits.cpuSeconds,
    Math.max(0.25, sharesHost ? seconds * 2 : seconds / 4),
  );
  const assignment = { ...work.assignment, limits: { ...limits, cpuSeconds } };
  const runner = caseRunnerFor({ ...reference, work: { ...work, assignment } });

  let done = 0;
  const caught = await pLimit(availableParallelism()).map(variants, async (variant) => {
    const failure = await firstFailure(
      variant,
      likeliestFirst(cases, variant, work.language),
      runner,
    );
    onProgress(++done, variants.length);
    return failure !== undefined;
  });
  return {
    tried: variants.length,
    survivors: variants.filter((_, index) => !caught[index]),
    runner,
  };
}
