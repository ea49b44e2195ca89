/** Writes a course for students, or one assignment for an autograder. */

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Zippable, zipSync } from "fflate";
import { BUNDLED_COURSE } from "../../course/layout.js";
import type { Assignment } from "../../model/course/assignment.js";
import type { Case } from "../../model/course/case.js";
import type { Language } from "../../model/language.js";
import { guidanceFor } from "../../pipeline/guidance.js";
import { referenceWorks } from "../../pipeline/reference.js";
import { withAllTests } from "../../pipeline/suites/list-tests.js";
import { OUR_ERROR } from "../../report/gradescope.js";
import { ptyExecutor } from "../../run/pty/executor.js";
import { sum, unique } from "../../support/collections.js";
import { writeAtomically } from "../../support/system/files.js";
import { builtFile } from "../../support/system/installation.js";
import { plural, withoutAccents } from "../../support/words.js";
import { courseFiles } from "./course-files.js";
import { packGrader } from "./grader-package.js";
import { installCommands } from "./install-commands.js";
import type { PageOptions } from "./page/write-page.js";

/** Of Gradescope's 768 MB, the grader and its compiler need the rest. */
const MOST_MEMORY_MB = 192;
const UNIX = 3;

const WRITERS = {
  students: writeStudentsBundle,
  gradescope: writeGradescopeBundle,
  classroom50: writeClassroom50Bundle,
};

export type Audience = keyof typeof WRITERS | "page";

/** Assignments, and the packages to install at the instructor's versions. */
interface BundleContents {
  assignments: [Assignment, ...Assignment[]];
  npm: Record<string, string>;
  /** As pip takes them. */
  pip: string[];
}

/** Gives the lines that say what it wrote, and what to do with it. */
export async function writeBundle(
  audience: Audience,
  given: BundleContents["assignments"],
  languages: Language[],
  options: PageOptions,
): Promise<string[]> {
  const withhold = audience !== "gradescope";
  const assignments = [...given] as typeof given;
  for (const [index, each] of given.entries()) {
    const listed = withhold ? await withAllTests(each, languages, ptyExecutor()) : each;
    const further = await furtherCasesOf(each, languages);
    assignments[index] = { ...listed, furtherCases: () => further };
  }
  if (audience === "page")
    return (await import("./page/write-page.js")).writePage(assignments, options);
  const bundled: BundleContents = { assignments, npm: {}, pip: [] };
  const runsTests = assignments
    .flatMap(({ sourceChecks }) => sourceChecks)
    .some((check) => check.rule === "tests" && (!withhold || check.against === "own"));
  const [{ course }] = assignments;
  for (const { id, installer, testing, findPackages } of languages) {
    const suites = assignments
      .flatMap((each) => each.suites)
      .filter(({ language }) => language === id);
    const names = [
      ...assignments.flatMap(({ packages }) => packages[id] ?? []),
      ...suites.flatMap((suite) => testing?.packagesFor(course, suite) ?? []),
      ...((runsTests && testing?.packagesFor(course)) || []),
    ];
    for (const name of unique(names)) {
      // This machine may not have it.
      const found = await findPackages?.([name], course).catch(() => undefined);
      const version = found?.versions[name];
      if (installer === "npm") bundled.npm[name] = version || "latest";
      else bundled.pip.push(version ? `${name}==${version}` : name);
    }
  }
  return WRITERS[audience](bundled, options.output);
}

async function furtherCasesOf(assignment: Assignment, languages: Language[]): Promise<Case[]> {
  const [reference] = referenceWorks(assignment, languages);
  return reference ? guidanceFor(reference, { executor: ptyExecutor() }).furtherCases() : [];
}

async function writeStudentsBundle(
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

/** Writes one assignment's autograder. It holds the hidden cases and the reference. */
async function writeGradescopeBundle(
  { assignments: [assignment], npm, pip }: BundleContents,
  path = "autograder.zip",
): Promise<string[]> {
  const memoryMb = Math.min(assignment.limits.memoryMb, MOST_MEMORY_MB);
  const limits = { ...assignment.limits, memoryMb };
  const course = courseFiles([{ ...assignment, limits }], false);
  const list = (lines: string[]): Uint8Array =>
    Buffer.from(lines.map((line) => `${line}\n`).join(""));
  const failure = {
    score: 0,
    output: OUR_ERROR,
    output_format: "text",
    extra_data: { graderError: true },
  };
  const script = (name: string): Zippable[string] => [
    readFileSync(builtFile(name)),
    { os: UNIX, attrs: 0o100755 << 16 },
  ];
  const zip = zipSync({
    "setup.sh": script("setup.sh"),
    run_autograder: script("run_autograder"),
    assignment: Buffer.from(assignment.id),
    "python-version": Buffer.from(assignment.oldestRuntime.python ?? ""),
    "npm-packages": list(Object.entries(npm).map(([name, version]) => `${name}@${version}`)),
    "requirements.txt": list(pip),
    "failure.json": Buffer.from(JSON.stringify(failure)),
    "grader.tgz": [await packGrader("grade", []), { level: 0 }],
    ...Object.fromEntries(course.map((file) => [`course/${file.path}`, file.read()])),
  });
  writeAtomically(path, zip);
  const points = sum(assignment.parts, (part) => (part.kind === "automatic" ? part.points : 0));
  return [
    `Wrote ${path}. Upload it to Gradescope, with ${points} autograder points.`,
    "It holds the hidden cases and the reference, so keep it from students.",
  ];
}

/** Writes one assignment's autograder. Anyone can read it, so it holds what students get. */
async function writeClassroom50Bundle(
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

function packageNameFor(course: string): string {
  const words = withoutAccents(basename(course)).match(/[a-z0-9]+/gi) ?? ["course"];
  return `grade-${words.join("-").toLowerCase()}`;
}
