import { isSearchable } from "../experiment/search/searchable.js";
import { findSwaps, swapCandidates } from "../experiment/swaps.js";
import { type Case, isTest, snippetsOf } from "../model/course/case.js";
import { type Experiments, NO_EXPERIMENTS } from "../model/results/experiments.js";
import { casesOf, type Verdicts } from "../model/results/verdict.js";
import type { Inspected } from "../model/source/inspected.js";
import { rootsOf } from "../model/source/syntax.js";
import type { CompiledWork } from "../model/work.js";
import { withRunnable, withRunner } from "../run/prepare.js";
import { showIfDebugging } from "../support/debugging.js";
import { caseRunnerFor } from "./case-runner.js";
import { guidanceFor } from "./guidance.js";
import { type GradeOptions, takeTurn } from "./options.js";

/** Each trial would carry it. */
const LONGEST_STDIN = 20_000;

/** Runs the experiments that the failures call for. One that goes wrong does not stop the other. */
export async function experiment(
  compiled: CompiledWork,
  work: Inspected,
  verdicts: Verdicts,
  options: GradeOptions,
): Promise<Experiments> {
  const cases = verdicts.cases.filter(({ testCase }) => canBeTried(testCase));
  const swaps = async (): Promise<Partial<Experiments>> => {
    const candidates = swapCandidates(cases);
    if (candidates.length === 0) return {};
    return takeTurn(options, () =>
      withRunner(compiled, options, async (runner) => ({
        swaps: await findSwaps(candidates, caseRunnerFor({ ...compiled, runner })),
      })),
    );
  };
  const search = async (): Promise<Partial<Experiments>> => {
    const { editSyntax: syntax } = work.language;
    if (options.quick || !syntax) return {};
    if (!cases.some((verdict) => isSearchable(verdict, work))) return {};
    const { searchForFixes } = await import("../experiment/search/search.js");
    const { trees, furtherCases } = guidanceFor(work, options);
    return takeTurn(options, async () => {
      // The code of a `run` step is compiled with the work.
      const hasSnippets = snippetsOf(casesOf(cases), work.language.id).length > 0;
      const snippets = hasSnippets ? snippetsOf(await furtherCases(), work.language.id) : [];
      const needs = { ...options, typeCheck: false, trials: true, snippets };
      return withRunnable(compiled.work, compiled.copy, needs, async (runnable) => {
        const roots = rootsOf(work.outline.files, runnable.inspection.syntax);
        const [runner, reference] = [caseRunnerFor(runnable), await trees()];
        return searchForFixes({ work, runner, syntax, roots, reference, furtherCases }, cases);
      });
    });
  };
  const failure = (error: unknown): Partial<Experiments> => {
    showIfDebugging(error);
    return { failed: true };
  };
  const [swapped, searched] = await Promise.all([swaps().catch(failure), search().catch(failure)]);
  return { ...NO_EXPERIMENTS, ...swapped, ...searched };
}

/** A suite's test needs its framework, which is far too slow to start for each edit. */
function canBeTried(testCase: Case): boolean {
  return (
    !isTest(testCase) && testCase.steps.every(({ stdin = "" }) => stdin.length <= LONGEST_STDIN)
  );
}
