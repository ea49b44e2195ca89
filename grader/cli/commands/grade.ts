import { grade } from "../../grade.js";
import type { Assignment } from "../../model/assignment.js";
import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/grade.js";
import type { Work } from "../../model/submission.js";
import { matchingChecks } from "../../score/narrow.js";
import { readPath } from "../../submissions/read-folder.js";
import { suggest } from "../../support/words.js";
import { assignmentsFor, type CourseFlags, workOf } from "../find-work.js";
import { deliver, type ReportFlags, statusOf } from "../reporting.js";

export interface GradeFlags extends CourseFlags, ReportFlags {
  only?: string;
  watch?: boolean;
  isolate?: boolean;
}

export async function run(given: string[], flags: GradeFlags): Promise<number> {
  const paths = given.length > 0 ? given : ["."];
  const assignments = assignmentsFor(flags);
  const gradeAll = async (): Promise<Grade[]> => {
    const works = narrowed(
      paths.flatMap((path) => workOf(readPath(path), assignments, flags)),
      flags.only,
    );
    const grades = await Promise.all(works.map((work) => grade(work, flags)));
    await deliver(grades, flags, works);
    return grades;
  };
  if (flags.watch) return (await import("../watch.js")).watch(paths, gradeAll, flags);
  return statusOf(await gradeAll());
}

function narrowed(works: Work[], only: string | undefined): Work[] {
  if (only === undefined) return works;
  const matching = works.filter(({ assignment }) => matchingChecks(assignment, only).length > 0);
  if (matching.length > 0) return matching;
  const parts = ({ parts }: Assignment): string[] => parts.filter(({ kind }) => kind !== "manual").map(({ id }) => id);
  throw new UserError(
    `No check matches "${only}". ${suggest(only, [...new Set(works.flatMap(({ assignment }) => parts(assignment)))])}`,
  );
}
