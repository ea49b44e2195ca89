/** The roster for `--as-of`: each assignment from each repository, as it stood at its own moment. */

import { assignmentPath } from "../../course/layout.js";
import type { Assignment } from "../../model/course/assignment.js";
import { UserError } from "../../model/errors.js";
import type { Submission } from "../../model/submission.js";
import type { Work } from "../../model/work.js";
import { dueOf } from "../../score/lateness.js";
import type { Reading } from "../../submissions/discover.js";
import { assignmentsBegunIn, workAt } from "../../submissions/git/work-at.js";
import { type Catalogue, lookedFor } from "../../submissions/recognise.js";
import { displayPath } from "../../support/system/files.js";
import { offsetOf, parseTime } from "../../support/time/times.js";
import type { ResultsFolder } from "../results/folder.js";
import { distinctNames } from "../roster.js";
import { readExtensions } from "./extensions.js";

interface AsOfOptions extends Catalogue {
  /** `due`, `now`, or a time. */
  asOf: string;
  /** The user chose the assignments. Otherwise they are those that anyone has begun. */
  named: boolean;
  results?: ResultsFolder;
}

export async function rosterAsOf(readings: Reading[], options: AsOfOptions): Promise<Work[]> {
  const { assignments, languages, asOf, named } = options;
  const found = readings.flatMap(({ submissions }) => submissions);
  const clones = found.map(distinctNames(found));
  const begun = new Set(named ? assignments : []);
  for (const clone of named ? [] : clones)
    for (const assignment of await assignmentsBegunIn(clone, options)) begun.add(assignment);
  if (begun.size === 0)
    throw new UserError(
      `No commit holds any work. Name the assignment with -a.\n${lookedFor(assignments, languages)}`,
    );

  const works: Work[] = [];
  for (const assignment of assignments.filter((each) => begun.has(each))) {
    const momentOf = momentsFor(assignment, clones, options);
    for (const clone of clones) {
      const moment = momentOf(clone);
      const asOfDue = { ...clone, asOf: asOf === "due" ? moment : undefined };
      works.push(await workAt(asOfDue, assignment, languages, moment));
    }
  }
  return works;
}

function momentsFor(
  assignment: Assignment,
  clones: Submission[],
  { asOf, results }: AsOfOptions,
): (clone: Submission) => string | undefined {
  const { id, course, late: latePolicy, timeZone } = assignment;
  const path = displayPath(assignmentPath(course, id));
  if (latePolicy?.due && !offsetOf(latePolicy.due))
    throw new UserError(
      `${path}: "due" has no time zone, and commits do. Add a line such as "timeZone: America/New_York".`,
    );
  if (asOf === "now") return () => undefined;
  if (asOf !== "due") {
    const moment = parseTime(asOf, timeZone ?? offsetOf(latePolicy?.due));
    if (moment === undefined)
      throw new UserError(
        `--as-of takes due, now, or a time such as "2026-03-01 23:59", and not "${asOf}".`,
      );
    if (!offsetOf(moment))
      throw new UserError(
        `--as-of "${asOf}" has no time zone. End it with one, such as -05:00, or give ${path} a "timeZone".`,
      );
    return () => moment;
  }
  if (!latePolicy?.due)
    throw new UserError(
      `${path} has no due date. Add one, as in "late: { percent: 10, due: 2026-03-01 23:59 -05:00 }".`,
    );
  const students = clones.map((clone) => ({ ...clone, latePolicy }));
  const { extensions, problems = [] } = results ? readExtensions(results, id, students) : {};
  if (problems.length > 0) throw new UserError(problems.join("\n"));
  return ({ student }) => dueOf({ latePolicy, extension: extensions?.get(student) });
}
