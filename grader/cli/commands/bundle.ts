import { courseFiles, packageNameFor } from "../../author/course-files.js";
import { graderPackage, packTarball } from "../../author/grader-package.js";
import { findCourse } from "../../course/layout.js";
import { sum } from "../../support/collections.js";
import { writeAtomically } from "../../support/files.js";
import { plural, shellWord } from "../../support/words.js";
import { assignmentsFor, type CourseFlags } from "../find-work.js";
import { EXIT, printLines } from "../output.js";

interface BundleFlags extends CourseFlags {
  output?: string;
}

export async function run(_audience: "students", flags: BundleFlags): Promise<number> {
  const assignments = assignmentsFor(flags);
  const name = packageNameFor(findCourse(flags.course));
  const path = flags.output ?? `${name}.tgz`;
  writeAtomically(path, await packTarball(graderPackage(name, courseFiles(assignments, true))));
  const hidden = sum(assignments, ({ cases }) => cases.filter((testCase) => testCase.hidden).length);
  printLines([
    `Wrote ${path}: ${plural(assignments.length, "assignment")}, without the references and ${plural(hidden, "hidden case")}.`,
    `Students install it with: npm install -g ${shellWord(/^[./]/.test(path) ? path : `./${path}`)}`,
  ]);
  return EXIT.ok;
}
