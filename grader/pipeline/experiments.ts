import { findSwaps, swapTrials } from "../experiment/swaps.js";
import { type Experiments, NO_EXPERIMENTS, type Swap } from "../model/results/experiments.js";
import type { Verdict, Verdicts } from "../model/results/verdict.js";
import type { Inspected } from "../model/source/inspected.js";
import type { CompiledWork } from "../model/work.js";
import { withRunnable, withRunner } from "../run/prepare.js";
import { showIfDebugging } from "../support/debugging.js";
import { caseRunnerFor, tryOutFor } from "./case-runner.js";
import { type GradeOptions, takeTurn } from "./options.js";

/** Runs the experiments that the failures call for. One that goes wrong does not stop the other. */
export async function experiment(
  compiled: CompiledWork,
  work: Inspected,
  { cases }: Verdicts,
  options: GradeOptions,
): Promise<Experiments> {
  const failure = (error: unknown): Partial<Experiments> => {
    showIfDebugging(error);
    return { failed: true };
  };
  const [swapped, searched] = await Promise.all([
    swapsIn(compiled, cases, options).then((swaps) => ({ swaps }), failure),
    options.quick ? {} : searchIn(compiled, work, cases, options).catch(failure),
  ]);
  return { ...NO_EXPERIMENTS, ...swapped, ...searched };
}

async function swapsIn(
  compiled: CompiledWork,
  cases: Verdict[],
  options: GradeOptions,
): Promise<Swap[]> {
  const trials = swapTrials(cases);
  if (trials.length === 0) return [];
  return takeTurn(options, () =>
    withRunner(compiled, options, (runner) =>
      findSwaps(trials, caseRunnerFor({ ...compiled, runner })),
    ),
  );
}

async function searchIn(
  compiled: CompiledWork,
  work: Inspected,
  cases: Verdict[],
  options: GradeOptions,
): Promise<Partial<Experiments>> {
  const book = work.language.editSyntax;
  if (!book || cases.every(({ outcome }) => outcome === "passed")) return {};
  const { isSearchable, searches } = await import("../experiment/search/search.js");
  if (!cases.some((verdict) => isSearchable(verdict, work))) return {};
  const needs = { ...options, typeCheck: false, trials: true };
  return takeTurn(options, () =>
    withRunnable(compiled.work, compiled.copy, needs, (runnable) => {
      const { syntax = {} } = runnable.inspection;
      return searches(
        { work, syntax, book, lab: caseRunnerFor(runnable), tryOut: tryOutFor(runnable) },
        cases,
      );
    }),
  );
}
