/** One run's use of a results folder: what it can reuse, and what it stores. */

import { builtInCourse } from "../../course/layout.js";
import { type Grade, hasVerdict } from "../../model/results/grade.js";
import type { Work } from "../../model/work.js";
import { unique } from "../../support/collections.js";
import { recordMarks } from "../marks/marks.js";
import { assignmentsIn, gradesIn, type ResultsFolder, type StoredResult } from "./folder.js";
import { GradingLog } from "./grading-log.js";
import { type KeyOptions, resultKey } from "./key.js";
import { nameForStoring } from "./same-names.js";
import { scoreChanges } from "./score-changes.js";

export interface GradingTask {
  work: Work;
  /** The stored result, where nothing that it depends on has changed. */
  reusable?: Grade;
  store?(result: Grade): void;
}

/** `finish` takes the grades in the order of the tasks, and gives the warnings. */
export async function beginStoring(
  works: Work[],
  results: ResultsFolder,
  options: KeyOptions,
): Promise<{ tasks: GradingTask[]; finish(grades: Grade[]): string[] }> {
  results.create();
  const { stored } = results.readAll();
  const ids = unique(works.map(({ assignment }) => assignment.id));
  const earlier = stored.filter(({ result }) => ids.includes(result.assignment));
  // Before any result is replaced, so that a mark in the sheet is known to be of the old work.
  recordMarks(results, gradesIn(earlier), "writes");
  const { named, warnings } = nameForStoring(works, results, stored);
  const log = new GradingLog(results, ids);
  const written = new Map<Work, { stored: StoredResult; replaced?: StoredResult }>();

  const tasks: GradingTask[] = [];
  const before: (Grade | undefined)[] = [];
  for (const { work, origin } of named) {
    const { assignment, submission } = work;
    const found = results.find(assignment.id, submission.student);
    const old = found?.result.score === null ? undefined : found;
    // Work that cannot be read has no key. Grading it says why.
    const key = await resultKey(work, options).catch(() => "");
    const course =
      assignment.course === builtInCourse() ? "" : results.relativePath(assignment.course);
    const store = (result: Grade): void => {
      // An error of ours never replaces a good result, but that result must not pass for a current one.
      const next: StoredResult =
        old && !hasVerdict(result)
          ? { ...old, result: { ...old.result, stale: true } }
          : { key, edition: assignment.edition(), course, origin, result };
      if (textOf(old) !== textOf(next)) results.store(next);
      if (hasVerdict(next.result)) written.set(work, { stored: next, replaced: old });
    };
    const reusable =
      key !== "" && old?.key === key ? { ...old.result, stale: undefined } : undefined;
    tasks.push({ work, reusable, store });
    before.push(old?.result);
  }

  const finish = (grades: Grade[]): string[] => {
    const run = [...written.values()];
    const known = assignmentsIn(earlier);
    const ofNew = run.filter(({ stored }) => !known.includes(stored.result.assignment));
    // A new assignment's sheets need their histories too, before anyone takes a copy of the folder.
    recordMarks(results, gradesIn(ofNew.map(({ stored }) => stored)), "writes");
    log.record(run);
    return [...warnings, ...scoreChanges(results, before, grades)];
  };
  return { tasks, finish };
}

function textOf(stored?: StoredResult): string {
  return JSON.stringify([stored?.key, stored?.course, stored?.origin, stored?.result]);
}
