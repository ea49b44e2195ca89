import { rosterOf } from "../class/roster.js";
import type { Assignment } from "../model/course/assignment.js";
import type { Submission } from "../model/submission.js";
import type { Work } from "../model/work.js";
import type { CourseFlags } from "./course.js";
import { languagesFor } from "./languages.js";

/** One student's work on each assignment that they attempted. To have none is an error. */
export function workOf(
  submission: Submission,
  assignments: Assignment[],
  flags: CourseFlags,
): Work[] {
  const reading = {
    kind: "student" as const,
    location: submission.location,
    submissions: [submission],
  };
  return rosterOf([reading], assignments, languagesFor(flags), flags.assignment?.length === 1);
}
