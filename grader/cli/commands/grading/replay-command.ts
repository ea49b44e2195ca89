import { respell } from "../../../model/dialect.js";
import type { Work } from "../../../model/work.js";
import type { ReplayCommand } from "../../../report/terminal/student.js";
import { isArchive } from "../../../submissions/archive.js";
import { shellWord } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";

/** Gives the shortest `grade replay` command that would find a case again. */
export function replayCommand(byStudent: Map<string, Work[]>, flags: CourseFlags): ReplayCommand {
  return (grade, caseId) => {
    const own = byStudent.get(grade.student) ?? [];
    const work = own.find(({ assignment }) => assignment.id === grade.assignment);
    const testCase = work?.assignment.cases.find(({ id }) => id === caseId);
    if (!work || !testCase) return undefined;
    const { lms, history, location } = work.submission;
    if (lms || history || isArchive(location)) return undefined;
    const cases = own.flatMap(({ assignment }) => assignment.cases);
    const count = (key: "name" | "id"): number =>
      cases.filter((other) => other[key] === testCase[key]).length;
    return [
      "grade",
      "replay",
      location,
      (count("name") === 1 ? "" : `${testCase.part}/`) + respell(testCase.name, work),
      ...(count("id") > 1 || flags.assignment !== undefined ? ["-a", grade.assignment] : []),
      ...(flags.course === undefined ? [] : ["--course", flags.course]),
      ...(testCase.hidden ? ["--show-hidden"] : []),
    ]
      .map(shellWord)
      .join(" ");
  };
}
