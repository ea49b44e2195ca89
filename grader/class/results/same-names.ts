/** Tells a student's resubmission from the work of another student with the same folder name. */

import { basename, dirname, join, resolve } from "node:path";
import type { Submission } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import { isArchive } from "../../submissions/archive.js";
import { getOrInsert, groupBy, unique } from "../../support/collections.js";
import { displayPath } from "../../support/system/files.js";
import { type ResultsFolder, resultId, type StoredResult } from "./folder.js";

/** Two downloads of one class share nearly all their names. Two sections share a few. */
const SAME_CLASS = { share: 0.75, students: 2 };

interface WorkWithOrigin {
  work: Work;
  /** Where it came from, unless an LMS says whose it is. */
  origin?: string;
}

/** The work under the names that its results are to have, and a warning for each clash. */
export function nameForStoring(
  works: Work[],
  results: ResultsFolder,
  all: StoredResult[],
): { named: WorkWithOrigin[]; warnings: string[] } {
  const stored = all.filter(({ origin }) => origin !== undefined);
  const keyOf = (assignment: string, text?: string): string => `${assignment}\0${text}`;
  const byOrigin = groupBy(stored, ({ result, origin }) => keyOf(result.assignment, origin));
  const byName = new Map(stored.map((each) => [resultId(each.result), each]));
  const given = withOrigins(works, new Set(stored.map(({ origin }) => origin)), results);
  const sharers = groupBy(given, ({ work, origin }) => keyOf(work.assignment.id, origin));
  const isSameClass = classMatcher(stored, given);

  const warnings: string[] = [];
  const renamed = ({ work, origin }: WorkWithOrigin): Work => {
    const { submission, assignment } = work;
    if (origin === undefined) return work;
    const key = keyOf(assignment.id, origin);
    const [own, ...others] = byOrigin.get(key) ?? [];
    // An origin that several share, as names that differ only in their encoding do, names nobody.
    if (own && others.length === 0 && sharers.get(key)?.length === 1) {
      const { student, sharedName = submission.sharedName } = own.result;
      return { ...work, submission: { ...submission, student, sharedName } };
    }
    const other = byName.get(
      resultId({ assignment: assignment.id, student: submission.student }),
    )?.origin;
    if (other === undefined || other === origin || isSameClass(other, origin)) return work;

    const sharedName = submission.sharedName ?? submission.student;
    const [theirs, ours] = [other, origin].map((path) => displayPath(results.absolutePath(path)));
    warnings.push(
      `${sharedName} is the name of both ${theirs} and ${ours}. Both results are kept, the second as "${ours}". ` +
        `If it is a resubmission, put it in the place of the first, and delete ${results.pathOf(assignment.id, ours ?? "")}.`,
    );
    return { ...work, submission: { ...submission, student: ours ?? origin, sharedName } };
  };
  return { named: given.map((each) => ({ ...each, work: renamed(each) })), warnings };
}

/** One named file stands for its folder, unless that holds several students' files. */
function withOrigins(
  works: Work[],
  earlier: Set<unknown>,
  results: ResultsFolder,
): WorkWithOrigin[] {
  const submissions = unique(works.map(({ submission }) => submission));
  const byFolder = groupBy(submissions, ({ location }) => dirname(resolve(location)));
  const originOf = ({ location, student, sharedName, chosen }: Submission): string => {
    const path = results.relativePath(location);
    if (chosen !== undefined) {
      const isAlone = byFolder.get(dirname(resolve(location)))?.length === 1;
      return isAlone && !earlier.has(path) ? dirname(path) : path;
    }
    const name = sharedName ?? student;
    const isOwnPath = basename(location).replace(/(\.tar)?\.zip$/i, "") === name;
    return isOwnPath || !isArchive(location) ? path : join(path, name);
  };
  return works.map((work) => ({
    work,
    origin: work.submission.lms ? undefined : originOf(work.submission),
  }));
}

/** Tells whether two origins, one from each list, are in two downloads of one class. */
export function classMatcher(...lists: { origin?: string }[][]): (a: string, b: string) => boolean {
  const [before, after] = lists.map((list) =>
    groupBy(unique(list.flatMap(({ origin }) => origin ?? [])), dirname),
  );
  // Comparing two folders reads every name in them, so it is done once for each pair.
  const answers = new Map<string, boolean>();
  return (a, b) =>
    getOrInsert(answers, `${dirname(a)}\0${dirname(b)}`, () => {
      const old = new Set(before?.get(dirname(a))?.map((path) => basename(path)));
      const fresh = after?.get(dirname(b)) ?? [];
      const shared = fresh.filter((path) => old.has(basename(path))).length;
      const fewer = Math.min(old.size, fresh.length);
      return shared >= Math.max(SAME_CLASS.students, SAME_CLASS.share * fewer);
    });
}
