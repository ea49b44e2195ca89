/** Looks for the fewest edits that make one group of cases pass. */

import { type Case, isOrdinary } from "../../model/course/case.js";
import type { CandidateEdit } from "../../model/results/experiments.js";
import { casesOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import type { Edit } from "../../model/source/edit.js";
import { groupBy, sortedBy, sum } from "../../support/collections.js";
import type { SearchBudget } from "./budget.js";
import { fitness } from "./fitness.js";
import type { CandidateFinder } from "./localisation.js";

const MOST_EDITS = 3;
/** Edits are tried in batches. The first are small, since the likeliest edits are in them. */
const FIRST_BATCHES = [8, 16];
const BATCH = 40;
/** How many half-fixed versions are followed further. */
const BEAM = 2;
/** How many that improve the first failing case are tried on the whole group, in each round. */
const MOST_TRIED = 24;

interface Goal {
  /** They must all pass. */
  cases: Case[];
  /** How they go with no edit. */
  unedited: Verdict[];
  /** They pass now, and must go on passing. */
  guarded: Case[];
  /** Edits that are already made. */
  given: CandidateEdit[];
  budget: SearchBudget;
  candidatesFor: CandidateFinder;
}

interface Attempt {
  candidates: CandidateEdit[];
  verdicts: Verdict[];
}

export async function beamSearch(goal: Goal): Promise<CandidateEdit[] | undefined> {
  const { cases, unedited, given, budget } = goal;
  const [verdicts] = given.length === 0 ? [unedited] : await budget.runEach([given], cases);
  if (!verdicts || verdicts.every(passes)) return verdicts && [];
  let attempts: Attempt[] = [{ candidates: [], verdicts }];
  for (let depth = 0; given.length + depth < MOST_EDITS; depth++) {
    const next: Attempt[] = [];
    for (const attempt of attempts) {
      budget.isGuessing = depth > 0 && !isProgress(attempt, verdicts);
      if (budget.isSpent) continue;
      const found = await extend(attempt, goal);
      if (found.whole) return pruned(found.whole, goal);
      next.push(...found.partial.filter((each) => merit(each) > merit(attempt)));
    }
    const distinct = groupBy(
      sortedBy(next, (each) => [-merit(each)]),
      (each) => `${each.candidates.at(-1)?.at.line} ${each.verdicts.map(fitness)}`,
    );
    attempts = [...distinct.values()].map(([best]) => best).slice(0, BEAM);
  }
  return undefined;
}

/** Tries one edit more. It gives the edits that reach the goal, or else the best attempts. */
async function extend(
  from: Attempt,
  { cases, guarded, given, budget, candidatesFor }: Goal,
): Promise<{ whole?: CandidateEdit[]; partial: Attempt[] }> {
  const made = [...given, ...from.candidates];
  const [passing, failing] = [from.verdicts.filter(passes), from.verdicts.filter(fails)];
  const first = simplestOf(failing);
  const [traced = first] = first.observation.trace
    ? []
    : await budget.run(made, [first.testCase], "lines");
  const candidates = candidatesFor(traced).filter(
    (one) => !made.some((other) => overlap(one, other)),
  );
  // Another failing case and a passing one rule out most edits that pass the first by luck.
  const others = [failing.at(-1), passing.at(-1)].flatMap((each) =>
    each && each !== first ? each.testCase : [],
  );
  const tryEach = async (some: Attempt[], among: Case[]): Promise<Attempt[]> => {
    const sets = some.map((each) => [...given, ...each.candidates]);
    const results = await budget.runEach(sets, among);
    return results.map((verdicts, index) => ({ ...(some[index] as Attempt), verdicts }));
  };
  const passesWith = (attempt: Attempt, among: Case[]): Promise<boolean> =>
    budget.passesAll([...given, ...attempt.candidates], among);

  const promising: Attempt[] = [];
  const untried = candidates.map((one) => ({
    candidates: [...from.candidates, one],
    verdicts: [],
  }));
  for (let batch = 0; untried.length > 0 && !budget.isSpent; batch++) {
    const tried = await tryEach(untried.splice(0, FIRST_BATCHES[batch] ?? BATCH), [first.testCase]);
    const better = tried.filter((each) => merit(each) > fitness(first));
    for (const [index, attempt] of (await tryEach(better, others)).entries()) {
      const verdicts = [...(better[index]?.verdicts ?? []), ...attempt.verdicts];
      promising.push({ ...attempt, verdicts });
      if (!verdicts.every(passes) || !(await passesWith(attempt, cases))) continue;
      if (await passesWith(attempt, guarded)) return { whole: attempt.candidates, partial: [] };
    }
    // A change of wording that is surely right is built on at once.
    const reworded = better.find((each) => each.candidates.at(-1)?.flaw === "wording");
    if (!reworded || batch > FIRST_BATCHES.length || candidates.length <= 4 * BATCH) continue;
    if (await passesWith(reworded, casesOf(passing))) break;
  }
  if (budget.isSpent) return { partial: [] };
  const count = Math.min(MOST_TRIED, Math.ceil(100 / cases.length));
  const best = sortedBy(promising, (each) => [-merit(each)]).slice(0, count);
  return { partial: await tryEach(best, cases) };
}

async function pruned(
  candidates: CandidateEdit[],
  { cases, guarded, given, budget }: Goal,
): Promise<CandidateEdit[]> {
  let kept = candidates;
  for (const candidate of candidates.slice(0, -1)) {
    const rest = kept.filter((other) => other !== candidate);
    if (await budget.passesAll([...given, ...rest], [...cases, ...guarded])) kept = rest;
  }
  return kept;
}

/** It breaks no case, and fixes a case or some wording. */
function isProgress({ candidates, verdicts }: Attempt, before: Verdict[]): boolean {
  const changes = verdicts.map(
    (verdict, index) => Number(passes(verdict)) - Number(passes(before[index] as Verdict)),
  );
  const isRewording = candidates.every(({ flaw }) => flaw === "wording");
  return !changes.includes(-1) && (changes.includes(1) || isRewording);
}

function merit({ verdicts }: Attempt): number {
  return sum(verdicts, fitness);
}

function simplestOf(verdicts: Verdict[]): Verdict {
  const lengthOf = ({ steps }: Case): number => sum(steps, ({ transcript }) => transcript.length);
  return sortedBy(verdicts, ({ testCase }) => [
    !isOrdinary(testCase),
    lengthOf(testCase),
  ])[0] as Verdict;
}

function overlap(one: CandidateEdit, other: CandidateEdit): boolean {
  const meet = (a: Edit, b: Edit): boolean =>
    (a.start < b.end && b.start < a.end) || a.start === b.start;
  return (
    one.at.file === other.at.file && one.edits.some((a) => other.edits.some((b) => meet(a, b)))
  );
}
