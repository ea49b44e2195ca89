import { basename, join } from "node:path";
import { classroom50Bundle } from "../../../author/bundle/classroom50/bundle.js";
import { courseFiles, packageNameFor } from "../../../author/bundle/course-files.js";
import { graderPackage, packTarball } from "../../../author/bundle/grader-package.js";
import { gradescopeBundle } from "../../../author/bundle/gradescope/bundle.js";
import { installCommands } from "../../../author/bundle/install-commands.js";
import { packagesToBundle } from "../../../author/bundle/packages.js";
import { findCourse } from "../../../course/layout.js";
import { loadCourse } from "../../../course/load.js";
import type { Assignment } from "../../../model/course/assignment.js";
import { isReleased } from "../../../model/course/assignment.js";
import { UserError } from "../../../model/errors.js";
import { sum } from "../../../support/collections.js";
import { writeAtomically } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
import { type CourseFlags, notYetOut } from "../../course.js";
import { languagesFor } from "../../languages.js";
import { EXIT, printLines } from "../../output.js";

interface BundleFlags extends CourseFlags {
  output?: string;
  unreleased?: boolean;
}

const BUNDLERS = { students: forStudents, gradescope: forGradescope, classroom50: forClassroom50 };

export async function run(audience: keyof typeof BUNDLERS, flags: BundleFlags): Promise<number> {
  const all = loadCourse(findCourse(flags.course), flags.assignment);
  // Students never see Gradescope's.
  const early =
    audience === "gradescope" || flags.unreleased ? [] : all.filter((each) => !isReleased(each));
  const left = early.map(notYetOut);
  if (early.length === all.length || (early.length > 0 && flags.assignment))
    throw new UserError([...left, "To bundle it all the same, add --unreleased."].join("\n"));
  const lines = await BUNDLERS[audience](
    all.filter((each) => !early.includes(each)),
    flags,
  );
  printLines([...lines, ...left.map((line) => `Left out: ${line}`)]);
  return EXIT.ok;
}

function onlyOne([assignment, ...others]: Assignment[]): Assignment {
  if (assignment && others.length === 0) return assignment;
  const ids = [assignment, ...others].flatMap((each) => each?.id ?? []);
  throw new UserError(`An autograder is for one assignment. Choose with -a: ${listOf(ids, "or")}.`);
}

async function forClassroom50(assignments: Assignment[], flags: BundleFlags): Promise<string[]> {
  const assignment = onlyOne(assignments);
  const { output = join("autograders", assignment.id) } = flags;
  const files = await classroom50Bundle(
    assignment,
    await packagesToBundle(assignments, languagesFor(flags), false),
  );
  for (const [name, content] of Object.entries(files)) writeAtomically(join(output, name), content);
  return [
    `Wrote ${output}/, with no hidden case and no reference.`,
    "Commit it to your classroom50 repository as <classroom>/autograders/<assignment>/.",
  ];
}

async function forStudents(assignments: Assignment[], flags: BundleFlags): Promise<string[]> {
  const name = packageNameFor(findCourse(flags.course));
  const path = flags.output ?? `${name}.tgz`;
  const { npm, pip } = await packagesToBundle(assignments, languagesFor(flags), false);
  writeAtomically(
    path,
    await packTarball(graderPackage(name, courseFiles(assignments, true), npm)),
  );
  const hidden = sum(
    assignments,
    ({ cases }) => cases.filter((testCase) => testCase.hidden).length,
  );
  return [
    `Wrote ${path}: ${plural(assignments.length, "assignment")}, without the references and ${plural(hidden, "hidden case")}.`,
    "Students install it with:",
    ...installCommands(name, basename(path)).map((command) => `  ${command}`),
    ...(pip.length > 0
      ? [`For Python they also run: python3 -m pip install ${pip.join(" ")}`]
      : []),
  ];
}

async function forGradescope(assignments: Assignment[], flags: BundleFlags): Promise<string[]> {
  const { output = "autograder.zip" } = flags;
  const assignment = onlyOne(assignments);
  writeAtomically(
    output,
    await gradescopeBundle(
      assignment,
      await packagesToBundle(assignments, languagesFor(flags), true),
    ),
  );
  const points = sum(assignment.parts, (part) => (part.kind === "automatic" ? part.points : 0));
  return [
    `Wrote ${output}. Upload it to Gradescope, with ${points} autograder points.`,
    "It holds the hidden cases, so keep it from students.",
  ];
}
