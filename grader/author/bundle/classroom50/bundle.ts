import { readFileSync } from "node:fs";
import { BUNDLED_COURSE } from "../../../course/layout.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { builtFile } from "../../../support/system/installation.js";
import { courseFiles, packageNameFor } from "../course-files.js";
import { packGrader } from "../grader-package.js";
import type { BundledPackages } from "../packages.js";

/** The files of one assignment's autograder. Anyone can read them, so they are what students get. */
export async function classroom50Bundle(
  assignment: Assignment,
  { npm, pip }: BundledPackages,
): Promise<Record<string, string | Uint8Array>> {
  const name = packageNameFor(assignment.course);
  const settings = { package: name, course: BUNDLED_COURSE, assignment: assignment.id, pip };
  return {
    "autograder.py": readFileSync(builtFile("autograder.py")),
    "bundle.json": `${JSON.stringify(settings, null, 2)}\n`,
    "grader.tgz": await packGrader(name, courseFiles([assignment], true), npm),
  };
}
