import { isSearchable } from "../experiment/search/searchable.js";
import { findSwaps, swapCandidates } from "../experiment/swaps.js";
import { type Case, isTest, snippetsOf } from "../model/course/case.js";
import { type Experiments, NO_EXPERIMENTS } from "../model/results/experiments.js";
import { casesOf, type Verdicts } from "../model/results/verdict.js";
import type { EditSyntax } from "../model/source/edit-syntax.js";
import type { Inspected } from "../model/source/inspected.js";
import { rootsOf } from "../model/source/syntax.js";
import type { CompiledWork } from "../model/work.js";
import { withRunnable, withRunner } from "../run/prepare.js";
import type { Runner } from "../run/runner.js";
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
  const { editSyntax: syntax } = work.language;
  const candidates = swapCandidates(cases);
  const found: Experiments = { ...NO_EXPERIMENTS };
  const survive = (error: unknown): void => {
    showIfDebugging(error);
    found.failed = true;
  };
  const trySwaps = async (runner: Runner): Promise<void> => {
    if (candidates.length === 0) return;
    found.swaps = await findSwaps(candidates, caseRunnerFor({ ...compiled, runner }));
  };
  const search = async (syntax: EditSyntax): Promise<void> => {
    const { searchForFixes } = await import("../experiment/search/search.js");
    const { trees, furtherCases } = guidanceFor(work, options);
    // The code of a `run` step is compiled with the work.
    const hasSnippets = snippetsOf(casesOf(cases), work.language.id).length > 0;
    const snippets = hasSnippets ? snippetsOf(await furtherCases(), work.language.id) : [];
    const needs = { ...options, typeCheck: false, trials: true, runOnly: true, snippets };
    await withRunnable(compiled.work, compiled.copy, needs, async (runnable) => {
      const [reference] = await Promise.all([trees(), trySwaps(runnable.runner).catch(survive)]);
      const roots = rootsOf(work.outline.files, runnable.inspection.syntax);
      const input = {
        work,
        runner: caseRunnerFor(runnable),
        syntax,
        roots,
        reference,
        furtherCases,
      };
      Object.assign(found, await searchForFixes(input, cases));
    });
  };
  if (syntax && !options.quick && cases.some((verdict) => isSearchable(verdict, work)))
    await takeTurn(options, () => search(syntax)).catch(survive);
  else if (candidates.length > 0)
    await takeTurn(options, () => withRunner(compiled, options, trySwaps)).catch(survive);
  return found;
}

/** A suite's test needs its framework, which is far too slow to start for each edit. */
function canBeTried(testCase: Case): boolean {
  return (
    !isTest(testCase) && testCase.steps.every(({ stdin = "" }) => stdin.length <= LONGEST_STDIN)
  );
}
