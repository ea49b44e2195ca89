import { findCourse } from "../course/layout.js";
import { loadCourse } from "../course/load.js";
import type { Assignment } from "../model/assignment.js";
import { UserError } from "../model/errors.js";
import type { Submission, Work } from "../model/submission.js";
import { lookedFor, recognise, recogniseAs } from "../submissions/recognise.js";
import { type LanguageFlags, languagesFor } from "./languages.js";

export interface CourseFlags extends LanguageFlags {
  course?: string;
  assignment?: string;
}

export function assignmentsFor(flags: CourseFlags): Assignment[] {
  return loadCourse(findCourse(flags.course), flags.assignment);
}

/** One student's work on each assignment that they attempted. To have none is an error. */
export function workOf(submission: Submission, assignments: Assignment[], flags: CourseFlags): Work[] {
  const languages = languagesFor(flags);
  const found =
    flags.assignment === undefined
      ? recognise(submission, assignments, languages)
      : assignments.flatMap((assignment) => recogniseAs(submission, assignment, languages) ?? []);
  if (found.length > 0) return found;
  const remedy =
    submission.chosen === undefined ? "" : "\nTo grade it under its own name, say which assignment it is with -a <id>.";
  throw new UserError(`${submission.location}: no work was found.\n${lookedFor(assignments, languages)}${remedy}`);
}
