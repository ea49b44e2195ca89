/** Of two results for one student, the one that was graded later is kept. */

import { statSync } from "node:fs";
import { UserError } from "../../model/errors.js";
import { type Grade, hasVerdict } from "../../model/results/grade.js";
import { workDigestOf } from "../../score/marking/marked.js";
import {
  assignmentsIn,
  type ResultsFolder,
  resultId,
  type StoredResult,
} from "../results/folder.js";
import { GradingLog, outcomeOf } from "../results/grading-log.js";
import { classMatcher } from "../results/same-names.js";

interface FoundResult extends StoredResult {
  folder: ResultsFolder;
}

/** One of the folders that are merged. */
export interface MergeInput {
  folder: ResultsFolder;
  found: FoundResult[];
}

/** Gives what our folder is to hold, and a line for each student whose results differed. */
export function chooseResults(
  ours: MergeInput,
  others: MergeInput[],
): { kept: FoundResult[]; lines: string[] } {
  const logs = [ours, ...others].map(
    ({ folder, found }) => new GradingLog(folder, assignmentsIn(found)),
  );
  const kept = new Map(ours.found.map((found) => [resultId(found.result), found]));
  const timeOf = (found: FoundResult): string | undefined =>
    logs
      .flatMap((log) => log.timeOf(found) ?? [])
      .sort()
      .at(-1);
  const lines: string[] = [];
  for (const { found: other } of others) {
    const isSameClass = classMatcher([...kept.values()], other);
    for (const theirs of other) {
      const id = resultId(theirs.result);
      const old = kept.get(id);
      if (!old) kept.set(id, theirs);
      if (!old || outcomeOf(theirs) === outcomeOf(old)) continue;
      checkSameStudent(old, theirs, isSameClass);
      const times = [timeOf(theirs), timeOf(old)];
      const [newer, older] = isNewer(theirs, old, times) ? [theirs, old] : [old, theirs];
      // Paths are of this folder's machine, where the work is graded again.
      const { course = theirs.course, origin = theirs.origin } = old;
      if (newer === theirs) kept.set(id, { ...theirs, course, origin });
      lines.push(lineAbout(newer, older, !times.includes(undefined)));
    }
  }
  return { kept: [...kept.values()], lines };
}

/** An error of ours never replaces a grade. Release 0.1 stored no time, so there the files' own decide. */
function isNewer(a: FoundResult, b: FoundResult, [time, other]: (string | undefined)[]): boolean {
  if (hasVerdict(a.result) !== hasVerdict(b.result)) return hasVerdict(a.result);
  if (time !== undefined && other !== undefined) return time > other;
  return statSync(pathOf(a)).mtimeMs > statSync(pathOf(b)).mtimeMs;
}

/** Their marks go by the name alone, so two students of one name cannot share a folder this way. */
function checkSameStudent(
  a: FoundResult,
  b: FoundResult,
  isSameClass: (a: string, b: string) => boolean,
): void {
  const [own, other] = [a.origin, b.origin];
  if (own === undefined || other === undefined || own === other || isSameClass(own, other)) return;
  if (workDigestOf(a.result) === workDigestOf(b.result)) return;
  throw new UserError(
    `${pathOf(a)} and ${pathOf(b)} may be two students of one name: their work came from ${own} and from ${other}.\n` +
      "Nothing was merged. If they are one student, delete the older result. If they are two, grade both into one folder.",
  );
}

function lineAbout(newer: FoundResult, older: FoundResult, isDated: boolean): string {
  const { result, edition } = newer;
  const pointsOf = ({ score, late, stale }: Grade): string =>
    [
      score === null ? "no grade" : `${score} points`,
      late && "after the due date",
      stale && "stale",
    ]
      .filter(Boolean)
      .join(", ");
  const causes = [
    workDigestOf(result) !== workDigestOf(older.result) && " The work differs.",
    edition !== older.edition && " The assignment has changed between them.",
    !isDated && " Only the files' own times say which is newer, so grade it again.",
  ];
  return (
    `${result.student}, ${result.assignment}: kept the result in ${newer.folder.path} (${pointsOf(result)}), ` +
    `and not that in ${older.folder.path} (${pointsOf(older.result)}).${causes.filter(Boolean).join("")}`
  );
}

function pathOf({ result, folder }: FoundResult): string {
  return folder.pathOf(result.assignment, result.student);
}
