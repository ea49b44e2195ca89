/** Puts one run's grades in a results folder. */

import { builtInCourse } from "../../course/layout.js";
import { type Grade, hasVerdict } from "../../model/results/grade.js";
import type { Work } from "../../model/work.js";
import { groupBy, unique } from "../../support/collections.js";
import { recordMarks } from "../marks/recording.js";
import type { ResultsFolder, StoredResult } from "./folder.js";
import { GradingLog } from "./grading-log.js";
import { nameForStoring, type WorkWithOrigin } from "./same-names.js";
import { scoreChanges } from "./score-changes.js";

export interface GradingPlan extends WorkWithOrigin {
  key: string;
  /** The stored result, unless it has no grade. */
  good?: StoredResult;
  reusable?: Grade;
}

export interface Storing {
  placed: WorkWithOrigin[];
  store(result: Grade, plan: GradingPlan): void;
  /** Gives the warnings. */
  finish(plans: GradingPlan[], grades: Grade[]): string[];
}

export function beginStoring(works: Work[], results: ResultsFolder): Storing {
  results.create();
  const { stored } = results.readAll();
  const ids = unique(works.map(({ assignment }) => assignment.id));
  // Before any result is replaced, so that a mark in the sheet is known to be of the old work.
  recordMarks(
    results,
    stored.map(({ result }) => result).filter(({ assignment }) => ids.includes(assignment)),
    "writes",
  );
  const { placed, warnings } = nameForStoring(works, results, stored);
  const gradings = new Map(ids.map((id) => [id, new GradingLog(results, id)]));
  const known = new Set(stored.map(({ result }) => result.assignment));
  const run = new Map<GradingPlan, { stored: StoredResult; replaced?: StoredResult }>();

  const store = (result: Grade, plan: GradingPlan): void => {
    const next = storedFor(result, plan, results);
    const textOf = (each?: StoredResult): string =>
      JSON.stringify([each?.key, each?.course, each?.origin, each?.result]);
    if (textOf(plan.good) !== textOf(next)) results.store(next);
    if (hasVerdict(next.result)) run.set(plan, { stored: next, replaced: plan.good });
  };
  const finish = (plans: GradingPlan[], grades: Grade[]): string[] => {
    // A new folder needs its lists too, before anyone takes a copy of it.
    recordMarks(
      results,
      [...run.values()]
        .map((each) => each.stored.result)
        .filter(({ assignment }) => !known.has(assignment)),
      "writes",
    );
    for (const [id, own] of groupBy(run.values(), ({ stored }) => stored.result.assignment))
      gradings.get(id)?.record(own);
    return [
      ...warnings,
      ...scoreChanges(
        results,
        plans.map(({ good }) => good?.result),
        grades,
      ),
    ];
  };
  return { placed, store, finish };
}

function storedFor(
  result: Grade,
  { work, origin, key, good }: GradingPlan,
  results: ResultsFolder,
): StoredResult {
  // An error of ours never replaces a good result, but that result must not pass for a current one.
  if (good && !hasVerdict(result)) return { ...good, result: { ...good.result, stale: true } };
  const { assignment } = work;
  const course =
    assignment.course === builtInCourse() ? "" : results.relativePath(assignment.course);
  return { key, edition: assignment.edition(), course, origin, result };
}
