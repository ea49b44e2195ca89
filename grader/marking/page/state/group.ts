/** The students with one mistake, and what each has of an answer so far. */

import type { AnsweredMistake } from "../../../model/results/grade.js";
import type { Answer } from "../../../model/results/marking.js";
import type { Mistake } from "../../../report/mistakes.js";
import type { Ledger, OwnAnswer } from "../../../score/marking/ledger.js";
import type { Occurrence } from "../../protocol.js";
import { pointsFor } from "./answering.js";
import type { Student } from "./roster.js";

export interface Member {
  student: Student;
  occurrence: Occurrence;
  heads: OwnAnswer[];
  answered?: AnsweredMistake;
  /** An answer for the same checks, from when the grader called the mistake something else. */
  earlier?: AnsweredMistake;
}

interface Class {
  students: Student[];
  mistakes: Mistake[];
  ledger: Ledger;
}

export function membersOf(
  id: string,
  occurrences: Occurrence[],
  { students, mistakes, ledger }: Class,
): Member[] {
  const byName = new Map(students.map((student) => [student.grade.student, student]));
  const made = new Set(
    mistakes.flatMap((each) => each.students.map(({ student }) => `${each.id} ${student}`)),
  );
  return occurrences.flatMap((occurrence) => {
    const { student: name, checks, anchor } = occurrence;
    const student = byName.get(name);
    if (!student) return [];
    const all = ledger.answers(name);
    const isForSameTrouble = ({ entry, recipient }: OwnAnswer): boolean =>
      entry.checks.some((check) => checks.includes(check)) ||
      (anchor !== undefined && recipient?.anchor?.quote[0] === anchor.quote[0]);
    const { answers = [] } = student.grade;
    return {
      student,
      occurrence,
      heads: all.get(id) ?? [],
      answered: answers.find(({ mistake }) => mistake === id),
      earlier: answers.find(
        ({ mistake }) =>
          mistake !== id &&
          !made.has(`${mistake} ${name}`) &&
          all.get(mistake)?.some(isForSameTrouble),
      ),
    };
  });
}

/** Whether giving it to them would change nothing. */
export function has(
  { occurrence, heads, answered }: Member,
  { text, upTo }: Pick<Answer, "text" | "upTo">,
): boolean {
  const points = pointsFor(occurrence, upTo);
  const isIt = ({ entry, recipient }: OwnAnswer): boolean =>
    entry.text === text && entry.upTo === upTo && recipient?.points === points;
  return answered !== undefined && !answered.changed && heads.every(isIt);
}

/** What the marker should know before giving them `points`. */
export function noteOn(
  { student, heads, answered, earlier }: Member,
  points: number,
  isAnswered: boolean,
): string | undefined {
  if (answered?.disputed) return "Markers disagree";
  if (answered?.changed) return "Changed since the answer";
  if (answered && answered.points !== points) return `Has ${answered.points} back now`;
  if (earlier) return `Has an answer under another title, with ${earlier.points} back`;
  if (student.grade.override && points > 0) return "Their total is set by hand";
  return isAnswered && heads.length === 0 ? "Not answered yet" : undefined;
}
