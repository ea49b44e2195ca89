import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUNDLED_COURSE } from "../../../course/layout.js";
import { writeAtomically } from "../../../support/system/files.js";
import { builtFile } from "../../../support/system/installation.js";
import { courseFiles, packageNameFor } from "../course-files.js";
import { packGrader } from "../grader-package.js";
import type { BundleContents } from "../packages.js";

/** Writes one assignment's autograder. Anyone can read it, so it holds what students get. */
export async function writeClassroom50Bundle(
  { assignments, npm, pip }: BundleContents,
  folder = join("autograders", assignments[0].id),
): Promise<string[]> {
  const [{ course, id }] = assignments;
  const name = packageNameFor(course);
  const settings = { package: name, course: BUNDLED_COURSE, assignment: id, pip };
  const grader = await packGrader(name, courseFiles(assignments, true), npm);
  writeAtomically(join(folder, "autograder.py"), readFileSync(builtFile("autograder.py")));
  writeAtomically(join(folder, "bundle.json"), `${JSON.stringify(settings, null, 2)}\n`);
  writeAtomically(join(folder, "grader.tgz"), grader);
  return [
    `Wrote ${folder}/, with no hidden case and no reference.`,
    "Commit it to your classroom50 repository as <classroom>/autograders/<assignment>/.",
  ];
}
