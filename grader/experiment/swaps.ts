/**
 * Whether two parameters are in the wrong order is settled by running the cases again, exchanged.
 */

import { type Case, calledName, isOrdinary } from "../model/course/case.js";
import type { CaseRunner, Swap } from "../model/results/experiments.js";
import { type Verdict, works } from "../model/results/verdict.js";
import { lastEnding } from "../model/running/observation.js";
import { groupBy, sortedBy } from "../support/collections.js";

interface SwapCandidate extends Swap {
  /** The function's cases with the pair exchanged, those that failed first. */
  cases: Case[];
}

const MOST_PARAMETERS = 4;
/** Exchanged parameters spoil at least this share of a function's cases. */
const FAILING_SHARE = 1 / 4;

export async function findSwaps(candidates: SwapCandidate[], runner: CaseRunner): Promise<Swap[]> {
  // One case each rules out nearly all of them, in a single run.
  const firsts = await runner.run(candidates.flatMap(({ cases }) => cases.slice(0, 1)));
  const swaps: Swap[] = [];
  for (const { cases, ...swap } of candidates.filter((_, index) => works(firsts[index] as Verdict)))
    if ((await runner.run(cases)).every(works)) swaps.push(swap);
  return swaps;
}

/** Students are told of a swap, so hidden cases have no say in it. */
export function swapCandidates(verdicts: Verdict[]): SwapCandidate[] {
  const calls = verdicts.filter(
    ({ testCase }) => !testCase.hidden && calledName(testCase) && isOrdinary(testCase),
  );
  const functions = groupBy(calls, ({ testCase }) => `${testCase.file} ${calledName(testCase)}`);
  return [...functions.values()].flatMap((group) => {
    const failed = group.filter(({ outcome }) => outcome === "failed");
    const { file, steps } = group[0].testCase;
    const { action } = steps[0];
    const endings = failed.map(({ observation }) => lastEnding(observation));
    const slow = endings.some(({ kind }) => kind === "looped" || kind === "over-limit");
    // Other arguments can only steer round a name that nothing defines.
    if (endings.some((ending) => ending.kind === "threw" && ending.error.unknownName)) return [];
    if (action.kind !== "call" || action.args.length > MOST_PARAMETERS) return [];
    if (slow || failed.length < group.length * FAILING_SHARE) return [];
    const ordered = sortedBy(group, ({ outcome }) => [outcome !== "failed"]);
    return pairsBelow(action.args.length).map((pair) => ({
      file,
      name: action.name,
      pair,
      cases: ordered.map(({ testCase }) => exchanged(testCase, pair)),
    }));
  });
}

function pairsBelow(count: number): Swap["pair"][] {
  const indexes = [...Array(count).keys()];
  return indexes.flatMap((a) => indexes.slice(a + 1).map((b): Swap["pair"] => [a, b]));
}

function exchanged(testCase: Case, [first, second]: [number, number]): Case {
  const swap = <Item>(items: Item[]): Item[] =>
    items.map(
      (item, index) => items[index === first ? second : index === second ? first : index] ?? item,
    );
  const steps = testCase.steps.map(({ action, after, ...step }) => ({
    ...step,
    action: action.kind === "call" ? { ...action, args: swap(action.args) } : action,
    after: swap(after),
  }));
  return { ...testCase, steps: steps as Case["steps"] };
}
