import { join } from "node:path";
import { validate } from "../../../author/validate/validate.js";
import { assignmentIds, findCourse, knownId } from "../../../course/layout.js";
import { editorSchemas } from "../../../course/write/editor-schemas.js";
import { CourseError } from "../../../model/errors.js";
import { writeAtomically } from "../../../support/system/files.js";
import { plural } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, printLines, warn } from "../../output.js";

export async function run(
  id: string | undefined,
  flags: CourseFlags & { writeSchemas?: boolean },
): Promise<number> {
  const course = findCourse(flags.course);
  if (flags.writeSchemas)
    for (const { path, read } of editorSchemas()) writeAtomically(join(course, path), read());
  let status: number = EXIT.ok;
  for (const each of id === undefined ? assignmentIds(course) : [knownId(course, id)]) {
    const { assignment, problems } = await validate(course, each, languagesFor(flags));
    if (assignment && problems.length === 0) {
      const checks = `${plural(assignment.cases.length, "case")} and ${plural(assignment.sourceChecks.length, "check")} on the source`;
      printLines([`✓ ${each}: ${checks}. The reference passes them all, repeatably.`]);
    } else {
      warn(
        `${new CourseError(problems).message}\n✗ ${each}: ${plural(problems.length, "problem")}`,
      );
      status = EXIT.couldNotGrade;
    }
  }
  return status;
}
