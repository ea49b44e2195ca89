/** Looks for the fewest edits that make one group of cases pass. */

import { type Case, isOrdinary } from "../../model/course/case.js";
import type { CandidateEdit } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import type { Edit } from "../../model/source/edit.js";
import { groupBy, sortedBy, sum, unique } from "../../support/collections.js";
import type { Bench } from "./bench.js";
import { nearness, passes } from "./nearness.js";

/** Edits are tried in waves. The first are small, since the likeliest edits are in them. */
const WAVES = [8, 16];
const WAVE = 40;
/** How many half-mended versions are followed further. */
const BEAM = 2;
/** How many that pass the probe are tried on the whole group, in each round. */
const MOST_TRIED = 24;

export interface Goal {
  /** They must all pass. */
  cases: Case[];
  /** How they go with no edit. */
  surveyed: Verdict[];
  /** They pass now, and must go on passing. */
  guarded: Case[];
  /** Edits that are already made. */
  given: CandidateEdit[];
  most: number;
}

interface Attempt {
  leads: CandidateEdit[];
  /** Of the goal's cases. */
  verdicts: Verdict[];
}

export async function mend(
  goal: Goal,
  bench: Bench,
  leadsFor: (probe: Verdict) => CandidateEdit[],
): Promise<CandidateEdit[] | undefined> {
  const [verdicts] =
    goal.given.length === 0 ? [goal.surveyed] : await bench.run([goal.given], goal.cases);
  if (!verdicts || verdicts.every(passes)) return verdicts && [];
  let attempts: Attempt[] = [{ leads: [], verdicts }];
  for (let depth = 0; depth < goal.most; depth++) {
    const next: Attempt[] = [];
    for (const attempt of attempts) {
      bench.isGuessing = depth > 0 && !isProgress(attempt, verdicts);
      if (bench.isSpent) continue;
      const found = await extend(attempt, goal, bench, leadsFor);

      if (found.whole) return pruned(found.whole, goal, bench);
      next.push(...found.partial.filter((each) => merit(each) > merit(attempt)));
    }
    const distinct = groupBy(
      sortedBy(next, (each) => [-merit(each)]),
      ({ leads, verdicts: all }) => `${leads.at(-1)?.at.line} ${all.map(nearness)}`,
    );
    attempts = [...distinct.values()].map(([best]) => best).slice(0, BEAM);
  }
  return undefined;
}

async function extend(
  from: Attempt,
  { cases, guarded, given }: Goal,
  bench: Bench,
  leadsFor: (probe: Verdict) => CandidateEdit[],
): Promise<{ whole?: CandidateEdit[]; partial: Attempt[] }> {
  const made = [...given, ...from.leads];
  const failing = from.verdicts.filter((verdict) => !passes(verdict));
  const probe = sortedBy(failing, ({ testCase }) => [
    !isOrdinary(testCase),
    lengthOf(testCase),
  ])[0] as Verdict;
  const [traced = probe] = probe.observation.trace
    ? []
    : (await bench.run([made], [probe.testCase], "lines")).flat();
  const leads = leadsFor(traced).filter((lead) => !made.some((other) => overlap(lead, other)));
  // Another failing case and a passing one rule out most edits that pass the probe by luck.
  const others = unique([failing.at(-1), from.verdicts.findLast(passes)]).flatMap((each) =>
    each && each !== probe ? each.testCase : [],
  );
  const hopeful: { lead: CandidateEdit; hope: number }[] = [];
  const tryAll = async (
    some: CandidateEdit[],
    among: Case[],
  ): Promise<{ lead: CandidateEdit; verdicts: Verdict[] }[]> =>
    (
      await bench.run(
        some.map((lead) => [...made, lead]),
        among,
      )
    ).map((verdicts, index) => ({ lead: some[index] as CandidateEdit, verdicts }));

  const untried = [...leads];
  for (let wave = 0; untried.length > 0 && !bench.isSpent; wave++) {
    const tried = await tryAll(untried.splice(0, WAVES[wave] ?? WAVE), [probe.testCase]);
    const nearer = tried.filter(({ verdicts }) => sum(verdicts, nearness) > nearness(probe));
    const sifted = await tryAll(
      nearer.map(({ lead }) => lead),
      others,
    );
    for (const [index, { lead, verdicts }] of sifted.entries()) {
      const all = [...(nearer[index]?.verdicts ?? []), ...verdicts];
      hopeful.push({ lead, hope: sum(all, nearness) });
      if (!all.every(passes) || !(await passesAll([...made, lead], cases, bench))) continue;
      if (await passesAll([...made, lead], guarded, bench))
        return { whole: [...from.leads, lead], partial: [] };
    }
    // A slip of wording that is surely right is built on at once.
    const reworded = nearer.find(({ lead }) => lead.flaw === "wording")?.lead;
    if (!reworded || wave > WAVES.length || leads.length <= 4 * WAVE) continue;
    const passing = from.verdicts.filter(passes).map(({ testCase }) => testCase);
    if (await passesAll([...made, reworded], passing, bench)) break;
  }
  if (bench.isSpent) return { partial: [] };
  const best = sortedBy(hopeful, ({ hope }) => [-hope]).slice(
    0,
    Math.min(MOST_TRIED, Math.ceil(100 / cases.length)),
  );
  const judged = await tryAll(
    best.map(({ lead }) => lead),
    cases,
  );
  return {
    partial: judged.map(({ lead, verdicts }) => ({ leads: [...from.leads, lead], verdicts })),
  };
}

async function pruned(
  leads: CandidateEdit[],
  { cases, guarded, given }: Goal,
  bench: Bench,
): Promise<CandidateEdit[]> {
  let kept = leads;
  for (const lead of leads.slice(0, -1)) {
    const rest = kept.filter((other) => other !== lead);
    if (await passesAll([...given, ...rest], [...cases, ...guarded], bench)) kept = rest;
  }
  return kept;
}

async function passesAll(leads: CandidateEdit[], cases: Case[], bench: Bench): Promise<boolean> {
  return (await bench.run([leads], cases))[0]?.every(passes) ?? false;
}

/** It breaks no case, and mends a case or some wording. */
function isProgress({ leads, verdicts }: Attempt, before: Verdict[]): boolean {
  const changes = verdicts.map(
    (verdict, index) => Number(passes(verdict)) - Number(passes(before[index] as Verdict)),
  );
  return (
    !changes.includes(-1) && (changes.includes(1) || leads.every(({ flaw }) => flaw === "wording"))
  );
}

function merit({ verdicts }: Attempt): number {
  return sum(verdicts, nearness);
}

function lengthOf({ steps }: Case): number {
  return sum(steps, ({ transcript }) => transcript.length);
}

function overlap(one: CandidateEdit, other: CandidateEdit): boolean {
  const meet = (a: Edit, b: Edit): boolean =>
    (a.start < b.end && b.start < a.end) || a.start === b.start;
  return (
    one.at.file === other.at.file && one.edits.some((a) => other.edits.some((b) => meet(a, b)))
  );
}
