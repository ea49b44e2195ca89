import { basename, join } from "node:path";
import { classroom50Bundle } from "../../../author/bundle/classroom50/bundle.js";
import { courseFiles, packageNameFor } from "../../../author/bundle/course-files.js";
import { packGrader } from "../../../author/bundle/grader-package.js";
import { gradescopeBundle } from "../../../author/bundle/gradescope/bundle.js";
import { installCommands } from "../../../author/bundle/install-commands.js";
import { type BundledPackages, packagesToBundle } from "../../../author/bundle/packages.js";
import { findCourse } from "../../../course/layout.js";
import { loadCourse } from "../../../course/load.js";
import { type Assignment, isReleased } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import { sum } from "../../../support/collections.js";
import { writeAtomically } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
import { type CourseFlags, notYetOut } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";

interface Bundle {
  assignments: [Assignment, ...Assignment[]];
  packages: BundledPackages;
}

const BUNDLERS = { students: forStudents, gradescope: forGradescope, classroom50: forClassroom50 };

export async function run(
  audience: keyof typeof BUNDLERS,
  flags: CourseFlags & { output?: string },
): Promise<number> {
  const all = loadCourse(findCourse(flags.course), flags.assignment);
  // Students never see Gradescope's.
  const early =
    audience === "gradescope" || flags.unreleased ? [] : all.filter((each) => !isReleased(each));
  const left = early.map(notYetOut);
  if (early.length === all.length || (early.length > 0 && flags.assignment))
    throw new UserError([...left, "To bundle it all the same, add --unreleased."].join("\n"));
  const assignments = all.filter((each) => !early.includes(each)) as Bundle["assignments"];
  const ids = assignments.map(({ id }) => id);
  if (audience !== "students" && ids.length > 1)
    throw new UserError(
      `An autograder is for one assignment. Choose with -a: ${listOf(ids, "or")}.`,
    );
  const packages = await packagesToBundle(
    assignments,
    languagesFor(flags),
    audience === "gradescope",
  );
  const lines = await BUNDLERS[audience]({ assignments, packages }, flags.output);
  printLines([...lines, ...left.map((line) => `Left out: ${line}`)]);
  return EXIT.ok;
}

async function forClassroom50(
  { assignments, packages }: Bundle,
  given?: string,
): Promise<string[]> {
  const output = given ?? join("autograders", assignments[0].id);
  const files = await classroom50Bundle(assignments[0], packages);
  for (const [name, content] of Object.entries(files)) writeAtomically(join(output, name), content);
  return [
    `Wrote ${output}/, with no hidden case and no reference.`,
    "Commit it to your classroom50 repository as <classroom>/autograders/<assignment>/.",
  ];
}

async function forStudents({ assignments, packages }: Bundle, given?: string): Promise<string[]> {
  const name = packageNameFor(assignments[0].course);
  const { npm, pip } = packages;
  const path = given ?? `${name}.tgz`;
  writeAtomically(path, await packGrader(name, courseFiles(assignments, true), npm));
  const hidden = assignments.flatMap(({ cases }) => cases).filter((each) => each.hidden).length;
  return [
    `Wrote ${path}: ${plural(assignments.length, "assignment")}, without the references and ${plural(hidden, "hidden case")}.`,
    "Students install it with:",
    ...installCommands(name, basename(path)).map((command) => `  ${command}`),
    ...(pip.length > 0
      ? [`For Python they also run: python3 -m pip install ${pip.join(" ")}`]
      : []),
  ];
}

async function forGradescope({ assignments, packages }: Bundle, given?: string): Promise<string[]> {
  const [assignment] = assignments;
  const output = given ?? "autograder.zip";
  writeAtomically(output, await gradescopeBundle(assignment, packages));
  const points = sum(assignment.parts, (part) => (part.kind === "automatic" ? part.points : 0));
  return [
    `Wrote ${output}. Upload it to Gradescope, with ${points} autograder points.`,
    "It holds the hidden cases, so keep it from students.",
  ];
}
