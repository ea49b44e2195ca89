import { isSearchable } from "../experiment/search/searchable.js";
import { findSwaps, swapCandidates } from "../experiment/swaps.js";
import { lint } from "../lint/lint.js";
import { type Case, isTest, snippetsOf } from "../model/course/case.js";
import { type Experiments, NO_EXPERIMENTS } from "../model/results/experiments.js";
import { casesOf, type Verdicts } from "../model/results/verdict.js";
import type { Edit } from "../model/source/edit.js";
import type { EditSyntax } from "../model/source/edit-syntax.js";
import type { Inspected } from "../model/source/inspected.js";
import { rootsOf } from "../model/source/syntax.js";
import type { CompiledWork } from "../model/work.js";
import { type RunnableWork, withCopy, withRunnable, withRunner } from "../run/prepare.js";
import type { Runner } from "../run/runner.js";
import { showIfDebugging } from "../support/debugging.js";
import { caseRunnerFor, withEdits } from "./case-runner.js";
import { guidanceFor } from "./guidance.js";
import { type GradeOptions, takeTurn } from "./options.js";

/** Each trial would carry it. */
const LONGEST_STDIN = 20_000;
/** A call, a slice or a keyword. To read the source again for any other edit would be waste. */
const MAY_BE_BANNED = /\w\(|[:.]|=>|\b(in|of|for|while|break|lambda|import)\b/;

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
      const breaksBan = banChecker(runnable, work);
      const input = {
        work,
        runner: caseRunnerFor(runnable),
        syntax,
        roots,
        reference,
        furtherCases,
        breaksBan,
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

function banChecker(runnable: RunnableWork, work: Inspected): (edits: Edit[]) => Promise<boolean> {
  const bansIn = (each: Inspected): string[] =>
    lint(each).unattached.flatMap(({ problem }) => (problem.code === "banned" ? problem.ban : []));
  return async (edits) => {
    const mayBreak = edits.some(({ replacement }) => MAY_BE_BANNED.test(replacement));
    if (!mayBreak || Object.keys(work.assignment.banned).length === 0) return false;
    const { inspection } = await withCopy(runnable, withEdits(runnable.copy, edits), []);
    const known = bansIn(work);
    return bansIn({ ...work, outline: await inspection.outline() }).some(
      (ban) => !known.includes(ban),
    );
  };
}

/** A suite's test needs its framework, which is far too slow to start for each edit. */
function canBeTried(testCase: Case): boolean {
  return (
    !isTest(testCase) && testCase.steps.every(({ stdin = "" }) => stdin.length <= LONGEST_STDIN)
  );
}
