import { type Audience, writeBundle } from "../../../author/bundle/bundle.js";
import { findCourse } from "../../../course/layout.js";
import { loadAssignments } from "../../../course/load.js";
import { type Assignment, isReleased } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import { listOf } from "../../../support/words.js";
import { type CourseFlags, notYetOut } from "../../course.js";
import { languagesFor, languagesNamed } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";

export async function run(
  audience: Audience,
  flags: CourseFlags & { output?: string },
): Promise<number> {
  const all = loadAssignments(findCourse(flags.course), flags.assignment);
  // Students never see Gradescope's.
  const early =
    audience === "gradescope" || flags.unreleased ? [] : all.filter((each) => !isReleased(each));
  const left = early.map(notYetOut);
  if (early.length === all.length || (early.length > 0 && flags.assignment))
    throw new UserError([...left, "To bundle it all the same, add --unreleased."].join("\n"));
  const assignments = all.filter((each) => !early.includes(each)) as [Assignment, ...Assignment[]];
  const ids = assignments.map(({ id }) => id);
  if (audience !== "students" && audience !== "page" && ids.length > 1)
    throw new UserError(
      `An autograder is for one assignment. Choose with -a: ${listOf(ids, "or")}.`,
    );
  const lines = await writeBundle(audience, assignments, languagesFor(flags), {
    ...flags,
    languages: languagesNamed(flags),
  });
  printLines([...lines, ...left.map((line) => `Left out: ${line}`)]);
  return EXIT.ok;
}
