import { basename } from "node:path";
import type { Assignment } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Submission } from "../model/submission.js";
import type { Work } from "../model/work.js";
import type { Reading } from "../submissions/discover.js";
import { emptyWork, lookedFor, recognise, recogniseAs } from "../submissions/recognise.js";
import { notesOnUnreadable } from "../submissions/unreadable.js";
import { groupBy } from "../support/collections.js";

/**
 * All that there is to grade. `named`: the user chose the assignment. In a class, a student with no
 * recognisable work is kept, with empty work for each assignment that the others did.
 */
export function rosterOf(
  readings: Reading[],
  assignments: Assignment[],
  languages: Language[],
  named: boolean,
  allowEmpty = false,
): Work[] {
  const attempts = (submission: Submission): Work[] =>
    named
      ? assignments.flatMap((assignment) => recogniseAs(submission, assignment, languages) ?? [])
      : recognise(submission, assignments, languages);
  const names = distinctNames(readings.flatMap(({ submissions }) => submissions));
  const found = readings.map((reading) => ({
    reading,
    students: reading.submissions
      .map(names)
      .map((submission) => ({ submission, works: attempts(submission) })),
  }));
  const students = found.flatMap((each) => each.students);
  const done = new Set(students.flatMap(({ works }) => works.map(({ assignment }) => assignment)));

  // Among several folders, as from `grade class/*`, an empty one is a student like any other.
  const empty = found.find(
    ({ reading: { kind, submissions }, students: own }) =>
      own.every(({ works }) => works.length === 0) &&
      (done.size === 0 || kind === "class" || submissions[0]?.chosen !== undefined),
  );
  if (empty && !allowEmpty) {
    const submissions = empty.students.map(({ submission }) => submission);
    throw new UserError(whyNoWork({ ...empty.reading, submissions }, assignments, languages));
  }
  const expected = assignments.filter((assignment) => allowEmpty || done.has(assignment));
  return students.flatMap(({ submission, works }) =>
    works.length > 0
      ? works
      : expected.map((assignment) => ({
          ...emptyWork(submission, assignment, languages[0] as Language),
          notes: notesOnUnreadable(submission, [assignment], languages),
        })),
  );
}

function whyNoWork(reading: Reading, assignments: Assignment[], languages: Language[]): string {
  const { kind, location, submissions } = reading;
  const problem = submissions.find((each) => each.problem)?.problem;
  if (problem) return `${location}: ${problem.message}`;
  const [only] = kind === "student" ? submissions : [];
  const unreadable = submissions.flatMap((submission) =>
    notesOnUnreadable(submission, assignments, languages).map((note) =>
      only ? note : `${submission.student}: ${note}`,
    ),
  );
  const lines = [
    `${location}: no work was found.`,
    ...unreadable,
    lookedFor(assignments, languages),
  ];
  if (only?.chosen !== undefined && unreadable.length === 0)
    lines.push("To grade it under its own name, say which assignment it is with -a <id>.");
  return lines.join("\n");
}

/** Two folders of one name are two students, told apart by their paths. */
export function distinctNames(submissions: Submission[]): (submission: Submission) => Submission {
  const byName = groupBy(submissions, ({ student }) => student);
  return (submission) => {
    const { student, location, lms } = submission;
    const sameName = byName.get(student) ?? [];
    if (sameName.length < 2) return submission;
    const name = !lms && basename(location) === student ? location : `${student} in ${location}`;
    const position = sameName.filter((each) => each.location === location).indexOf(submission);
    return {
      ...submission,
      sharedName: student,
      student: position > 0 ? `${name} #${position + 1}` : name,
    };
  };
}
