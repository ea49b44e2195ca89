import { writeClassroom50Bundle } from "../../../author/bundle/classroom50/bundle.js";
import { writeGradescopeBundle } from "../../../author/bundle/gradescope/bundle.js";
import { type BundleContents, bundleContents } from "../../../author/bundle/packages.js";
import { writeStudentsBundle } from "../../../author/bundle/students.js";
import { findCourse } from "../../../course/layout.js";
import { loadCourse } from "../../../course/load.js";
import { isReleased } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import { listOf } from "../../../support/words.js";
import { type CourseFlags, notYetOut } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";

/** Each gives the lines that say what it wrote, and what to do with it. */
const WRITERS = {
  students: writeStudentsBundle,
  gradescope: writeGradescopeBundle,
  classroom50: writeClassroom50Bundle,
};

export async function run(
  audience: keyof typeof WRITERS,
  flags: CourseFlags & { output?: string },
): Promise<number> {
  const all = loadCourse(findCourse(flags.course), flags.assignment);
  // Students never see Gradescope's.
  const early =
    audience === "gradescope" || flags.unreleased ? [] : all.filter((each) => !isReleased(each));
  const left = early.map(notYetOut);
  if (early.length === all.length || (early.length > 0 && flags.assignment))
    throw new UserError([...left, "To bundle it all the same, add --unreleased."].join("\n"));
  const assignments = all.filter((each) => !early.includes(each)) as BundleContents["assignments"];
  const ids = assignments.map(({ id }) => id);
  if (audience !== "students" && ids.length > 1)
    throw new UserError(
      `An autograder is for one assignment. Choose with -a: ${listOf(ids, "or")}.`,
    );
  const contents = await bundleContents(
    assignments,
    languagesFor(flags),
    audience === "gradescope",
  );
  const lines = await WRITERS[audience](contents, flags.output);
  printLines([...lines, ...left.map((line) => `Left out: ${line}`)]);
  return EXIT.ok;
}
