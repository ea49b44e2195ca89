import { basename } from "node:path";
import { writeAtomically } from "../../support/system/files.js";
import { plural } from "../../support/words.js";
import { courseFiles, packageNameFor } from "./course-files.js";
import { packGrader } from "./grader-package.js";
import { installCommands } from "./install-commands.js";
import type { BundleContents } from "./packages.js";

export async function writeStudentsBundle(
  { assignments, npm, pip }: BundleContents,
  given?: string,
): Promise<string[]> {
  const name = packageNameFor(assignments[0].course);
  const path = given ?? `${name}.tgz`;
  writeAtomically(path, await packGrader(name, courseFiles(assignments, true), npm));
  const hidden = assignments.flatMap(({ cases }) => cases).filter((each) => each.hidden).length;
  const lines = [
    `Wrote ${path}: ${plural(assignments.length, "assignment")}, without the references and ${plural(hidden, "hidden case")}.`,
    "Students install it with:",
    ...installCommands(name, basename(path)).map((command) => `  ${command}`),
  ];
  if (pip.length > 0)
    lines.push(`For Python they also run: python3 -m pip install ${pip.join(" ")}`);
  return lines;
}
