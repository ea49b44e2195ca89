import { ResultsFolder } from "../../class/results-folder.js";
import { UserError } from "../../model/errors.js";
import { unique } from "../../support/collections.js";
import { plural, suggest } from "../../support/words.js";
import { EXIT, warn } from "../output.js";
import { deliver, type ReportFlags, statusOf } from "../reporting.js";

export async function run(path: string, flags: ReportFlags & { assignment?: string }): Promise<number> {
  const { grades: all, problems } = new ResultsFolder(path).readAll();
  for (const problem of problems) warn(problem);
  const grades = all.filter(({ assignment }) => assignment === (flags.assignment ?? assignment));
  if (flags.assignment !== undefined && grades.length === 0) {
    const known = unique(all.map(({ assignment }) => assignment));
    throw new UserError(`${path} holds no results for "${flags.assignment}". ${suggest(flags.assignment, known)}`);
  }
  const students = unique(grades.map(({ student }) => student)).length;
  await deliver(grades, flags, {
    heading: `Stored results of ${plural(students, "student")}: ${path}`,
    isClass: students !== 1,
  });
  return problems.length > 0 ? EXIT.couldNotGrade : statusOf(grades);
}
