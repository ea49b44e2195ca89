/** Of two results for one student, the one that was graded later is kept. */

import { statSync } from "node:fs";
import { UserError } from "../../model/errors.js";
import { type Grade, hasVerdict } from "../../model/results/grade.js";
import { workDigestOf } from "../../score/marking/marked.js";
import type { ResultsFolder, StoredResult } from "../results/folder.js";
import { type GradingLog, outcomeOf } from "../results/grading-log.js";
import { classMatcher } from "../results/same-names.js";

export interface FolderContents {
  folder: ResultsFolder;
  stored: StoredResult[];
  /** By assignment. */
  gradings: Map<string, GradingLog>;
}

export interface ResultsMerge {
  /** What the folder holds afterwards. */
  stored: StoredResult[];
  added: number;
  /** A line for each student whose results differed. */
  lines: string[];
  write(): void;
}

export function planResults(ours: FolderContents, others: FolderContents[]): ResultsMerge {
  const keyOf = ({ result }: StoredResult): string => `${result.assignment}\0${result.student}`;
  const kept = new Map(ours.stored.map((stored) => [keyOf(stored), { stored, from: ours }]));
  const timeOf = ({ stored }: FoundResult): string | undefined =>
    [ours, ...others]
      .flatMap(({ gradings }) => gradings.get(stored.result.assignment)?.timeOf(stored) ?? [])
      .sort()
      .at(-1);
  const lines: string[] = [];
  for (const other of others) {
    const origins = (some: StoredResult[]): string[] => some.flatMap(({ origin }) => origin ?? []);
    const isSameClass = classMatcher(
      origins([...kept.values()].map(({ stored }) => stored)),
      origins(other.stored),
    );
    for (const stored of other.stored) {
      const [theirs, old] = [{ stored, from: other }, kept.get(keyOf(stored))];
      if (!old) {
        kept.set(keyOf(stored), theirs);
        continue;
      }
      if (outcomeOf(stored) === outcomeOf(old.stored)) continue;
      checkSameStudent(old, theirs, isSameClass);
      const [newer, older] = isNewer(theirs, old, timeOf) ? [theirs, old] : [old, theirs];
      // Paths are of this folder's machine, where the work is graded again.
      const { course = stored.course, origin = stored.origin } = old.stored;
      if (newer === theirs)
        kept.set(keyOf(stored), { stored: { ...stored, course, origin }, from: other });
      lines.push(
        lineAbout(
          newer,
          older,
          [newer, older].every((each) => timeOf(each) !== undefined),
        ),
      );
    }
  }
  const all = [...kept.values()];
  const stored = all.map((each) => each.stored);
  const write = (): void => {
    for (const each of all) if (each.from !== ours) ours.folder.store(each.stored);
  };
  return { stored, added: all.length - ours.stored.length, lines, write };
}

interface FoundResult {
  stored: StoredResult;
  from: FolderContents;
}

/** An error of ours never replaces a grade. Release 0.1 stored no time, so there the files' own decide. */
function isNewer(
  a: FoundResult,
  b: FoundResult,
  timeOf: (held: FoundResult) => string | undefined,
): boolean {
  if (hasVerdict(a.stored.result) !== hasVerdict(b.stored.result))
    return hasVerdict(a.stored.result);
  const [time, otherTime] = [timeOf(a), timeOf(b)];
  if (time !== undefined && otherTime !== undefined) return time > otherTime;
  return statSync(pathOf(a)).mtimeMs > statSync(pathOf(b)).mtimeMs;
}

/** Their marks go by the name alone, so two students of one name cannot share a folder this way. */
function checkSameStudent(
  a: FoundResult,
  b: FoundResult,
  isSameClass: (a: string, b: string) => boolean,
): void {
  const [own, other] = [a.stored.origin, b.stored.origin];
  if (own === undefined || other === undefined || own === other || isSameClass(own, other)) return;
  if (workDigestOf(a.stored.result) === workDigestOf(b.stored.result)) return;
  throw new UserError(
    `${pathOf(a)} and ${pathOf(b)} may be two students of one name: their work came from ${own} and from ${other}.\n` +
      "Nothing was merged. If they are one student, delete the older result. If they are two, grade both into one folder.",
  );
}

function lineAbout(newer: FoundResult, older: FoundResult, isDated: boolean): string {
  const { result, edition } = newer.stored;
  const pointsOf = ({ score, late, stale }: Grade): string =>
    [
      score === null ? "no grade" : `${score} points`,
      late && "after the due date",
      stale && "stale",
    ]
      .filter(Boolean)
      .join(", ");
  const causes = [
    workDigestOf(result) !== workDigestOf(older.stored.result) && " The work differs.",
    edition !== older.stored.edition && " The assignment has changed between them.",
    !isDated && " Only the files' own times say which is newer, so grade it again.",
  ];
  return (
    `${result.student}, ${result.assignment}: kept the result in ${newer.from.folder.path} (${pointsOf(result)}), ` +
    `and not that in ${older.from.folder.path} (${pointsOf(older.stored.result)}).${causes.filter(Boolean).join("")}`
  );
}

function pathOf({ stored: { result }, from }: FoundResult): string {
  return from.folder.pathOf(result.assignment, result.student);
}
