import { join } from "node:path";
import { validate, withUncheckedLines } from "../../../author/validate/validate.js";
import { assignmentIds, findCourse, knownId } from "../../../course/layout.js";
import { editorSchemas } from "../../../course/write/editor-schemas.js";
import { CourseError } from "../../../model/errors.js";
import { formatPlace } from "../../../model/source/place.js";
import { writeAtomically } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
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
      const { cases, suites, sourceChecks } = assignment;
      const checks = listOf([
        plural(cases.length, "case"),
        ...(suites.length > 0 ? [plural(suites.length, "suite")] : []),
        `${plural(sourceChecks.length, "check")} on the source`,
      ]);
      printLines([
        `✓ ${each}: ${checks}. The reference passes them all, repeatably.`,
        ...withUncheckedLines(assignment).map(
          ({ definedAt, name }) =>
            `${formatPlace(definedAt)}: Note: "${name}" has lines before a read, and "ignore: [prompts]" leaves them unchecked. To check them, use !contains.`,
        ),
      ]);
    } else {
      warn(
        `${new CourseError(problems).message}\n✗ ${each}: ${plural(problems.length, "problem")}`,
      );
      status = EXIT.couldNotGrade;
    }
  }
  return status;
}
