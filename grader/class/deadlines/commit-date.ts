/** Work in git is as late as the first commit that holds the very bytes that were graded. */

import { grade } from "../../grade.js";
import type { StoredFile } from "../../model/files.js";
import { type Grade, wasRefused } from "../../model/results/grade.js";
import type { History, Snapshot } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import type { GradeOptions } from "../../pipeline/options.js";
import { failureOf } from "../../pipeline/refusals.js";
import { latenessOf, withTiming } from "../../score/lateness.js";
import { assembleCopy } from "../../submissions/work-copy.js";

interface GradedWork {
  work: Work;
  result: Grade;
  options: GradeOptions;
}

/** The commit is no part of a result's key, since a later one may leave the work as it was. */
export async function withCommit(result: Grade, work: Work, options: GradeOptions): Promise<Grade> {
  const { history, asOf } = work.submission;
  const isDated = result.commit?.id === history?.commit.id;
  try {
    const commit = isDated
      ? result.commit
      : history && (await dated(history, { work, result, options }));
    return withTiming({ ...result, asOf }, { commit });
  } catch (error) {
    return failureOf(work, error);
  }
}

async function dated(history: History, graded: GradedWork): Promise<Grade["commit"]> {
  const { work, result } = graded;
  const latest = { ...history.commit, changedAt: history.commit.at };
  if (!result.detail) return latest;
  const sources = sourcesOf(result, work);
  const holders = (await history.snapshots()).filter(({ holds }) => sources.every(holds));
  // Where even the last commit is on time, no data file can make the work late.
  const mayBeLate = latenessOf({ latePolicy: work.assignment.late, commit: latest }) !== undefined;
  const changed = work.submission.files.filter(
    (file) => !holders.every(({ holds }) => holds(file)),
  );
  const data = mayBeLate ? await usedAmong(changed, graded) : [];
  const withData = holders.filter(({ holds }) => data.every(holds));

  const whole = new Set(withData.slice(mayBeLate ? await firstAsGood(withData, graded) : 0));
  const firsts = [...whole].filter(({ parents }) => !parents.some((parent) => whole.has(parent)));
  const changedAt = firsts[0]?.at ?? latest.at;
  const [writtenAt = changedAt] = firsts.map((first) => first.writtenAt).sort();
  return { ...history.commit, changedAt, writtenAt: writtenAt < changedAt ? writtenAt : undefined };
}

/** The student's own files that were read as the program. */
function sourcesOf({ detail }: Grade, work: Work): StoredFile[] {
  const { files, entries } = assembleCopy(work);
  const paths = [...Object.values(entries), ...(detail?.sources ?? []).map(({ path }) => path)];
  return files.filter(({ path, provided }) => !provided && paths.includes(path));
}

async function regradeWith(files: StoredFile[], { work, options }: GradedWork): Promise<Grade> {
  const other = { ...work, submission: { ...work.submission, files }, rivals: [] };
  const result = await grade(other, { ...options, quick: true });
  if (result.score === null) throw new Error(result.findings[0]?.message);
  return result;
}

/** Those without which the work earns other points. Its text cannot tell, since a name can be worked out. */
async function usedAmong(files: StoredFile[], graded: GradedWork): Promise<StoredFile[]> {
  if (files.length === 0) return [];
  const left = new Set(files);
  const others = graded.work.submission.files.filter((file) => !left.has(file));
  if (pointsOf(await regradeWith(others, graded)) === pointsOf(graded.result)) return [];
  if (files.length === 1) return files;
  const half = files.length >> 1;
  return [
    ...(await usedAmong(files.slice(0, half), graded)),
    ...(await usedAmong(files.slice(half), graded)),
  ];
}

/** Work can also be mended by deleting a file, or by changing one that it can do without. */
async function firstAsGood(snapshots: Snapshot[], graded: GradedWork): Promise<number> {
  const earned = ({ score, extraCredit }: Grade): number => (score ?? 0) + extraCredit;
  const isAsGood = async ({ holds, dropped }: Snapshot): Promise<boolean> => {
    const old = dropped();
    if (old.length === 0) return true;
    const files = [...old, ...graded.work.submission.files.filter(holds)];
    const byPath = new Map(files.map((file) => [file.path, file]));
    const then = await regradeWith([...byPath.values()], graded);
    return wasRefused(then) || earned(then) >= earned(graded.result);
  };
  // The first nearly always is. After that, by halves.
  let [low, high, next] = [0, snapshots.length - 1, 0];
  while (low < high) {
    if (await isAsGood(snapshots[next] as Snapshot)) high = next;
    else low = next + 1;
    next = (low + high) >> 1;
  }
  return low;
}

function pointsOf({ parts, deductions }: Grade): string {
  return JSON.stringify([deductions, parts.map(({ checks }) => checks.map(({ score }) => score))]);
}
