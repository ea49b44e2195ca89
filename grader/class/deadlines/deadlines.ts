/** Stored results with what has been learnt of their times since: extensions, and Moodle's worksheet. */

import type { Grade } from "../../model/results/grade.js";
import type { HandIn } from "../../model/submission.js";
import { byAssignment } from "../../report/summary.js";
import { dueOf, latenessOf, possibleDaysLate, withTiming } from "../../score/lateness.js";
import { workDigestOf } from "../../score/marking/marked.js";
import { listOf } from "../../support/words.js";
import type { ResultsFolder } from "../results/folder.js";
import { isNone, readExtensions } from "./extensions.js";
import { readTimes } from "./worksheet-times.js";

interface Deadlines {
  apply(grade: Grade): Grade;
  problems: string[];
  warnings: string[];
}

/** `grades` are all the stored results of one assignment. */
export function readDeadlines(results: ResultsFolder, grades: [Grade, ...Grade[]]): Deadlines {
  const [{ assignment }] = grades;
  const times = readTimes(results, assignment);
  const timed = grades.map((grade) => withHandIn(grade, times.get(grade.student)));
  const sheet = readExtensions(results, assignment, timed);
  const { extensions, problems, warnings } = sheet;
  const withExtension = (grade: Grade): Grade => {
    const extension = extensions.get(grade.student);
    const withdrawn = grade.late && sheet.withdrawnFrom(grade.student);
    if (withdrawn && !isNone(withdrawn))
      return {
        ...grade,
        sheetNotes: [`extensions.csv had an extension (${withdrawn}), and has it no more.`],
      };
    if (!extension || !grade.latePolicy) return grade;
    return withDispute(withTiming(grade, { extension }), sheet.disputed.get(grade.student));
  };
  const apply = (grade: Grade): Grade =>
    withStaleCommit(withExtension(withHandIn(grade, times.get(grade.student))));
  const path = results.sheetPath(assignment, "extensions");
  for (const grade of grades.filter(({ student }) => extensions.has(student))) {
    const where = `${path}: the extension of ${grade.student}`;
    if (grade.late && !grade.latePolicy)
      problems.push(`${where} needs the course. Name it with --course, or grade again.`);
    if (possibleDaysLate(apply(grade)).length > 1)
      problems.push(`${where} needs a time zone. Give the assignment a "timeZone".`);
  }
  const resubmitted = grades.filter(
    (grade) => (times.get(grade.student)?.work ?? workDigestOf(grade)) !== workDigestOf(grade),
  );
  if (resubmitted.length > 0) {
    const names = listOf(resubmitted.map(({ student }) => student));
    warnings.push(
      `${assignment}: the work of ${names} has changed since Moodle's worksheet gave its time. Fill in a new worksheet, to have its lateness right.`,
    );
  }
  return { apply, problems, warnings };
}

/** An empty result for each student who has none, and whose extension has not run out. */
export function resultsNotYetDue(results: ResultsFolder, grades: Grade[], now: number): Grade[] {
  return byAssignment(grades).flatMap((own) => {
    const { assignment, title, language, maxScore, latePolicy } = own[0];
    return [...readExtensions(results, assignment, own).withoutResult]
      .filter(([, { due = "" }]) => Date.parse(due) > now)
      .map(([student, extension]) => ({
        student,
        assignment,
        title,
        language,
        maxScore,
        latePolicy,
        extension,
        score: 0,
        deductions: 0,
        extraCredit: 0,
        manualPending: 0,
        hiddenPending: 0,
        noWork: true,
        total: null,
        parts: [],
        findings: [],
      }));
  });
}

export function withHandIn(grade: Grade, handIn: HandIn | undefined): Grade {
  if (!handIn || !grade.lms) return grade;
  const { submittedAt, due, late } = handIn;
  return withTiming(grade, { lms: { ...grade.lms, submittedAt, due, late } });
}

/** Two extensions hold the total back only where it depends on which is meant. */
function withDispute(grade: Grade, options: Grade["extension"][] = []): Grade {
  const outcomes = options.map((extension) =>
    grade.asOf === undefined
      ? latenessOf({ ...grade, extension })?.percent
      : dueOf({ ...grade, extension }),
  );
  if (new Set(outcomes).size < 2) return grade;
  const given = listOf(options.map((extension) => extension?.given ?? "0d"));
  const dispute = `extensions.csv has the extensions ${given}. Keep one.`;
  return { ...grade, unsettled: [...(grade.unsettled ?? []), dispute], total: null };
}

/** Work that was taken at one due date may be another commit at the next. */
function withStaleCommit(grade: Grade): Grade {
  const hasMoved =
    grade.asOf !== undefined && Date.parse(grade.asOf) !== Date.parse(dueOf(grade) ?? "");
  return hasMoved && !grade.stale
    ? { ...grade, stale: true, staleBecause: "due-date-moved" }
    : grade;
}
