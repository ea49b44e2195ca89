import { readFileSync } from "node:fs";
import { type Zippable, zipSync } from "fflate";
import type { Assignment } from "../../../model/course/assignment.js";
import { OUR_ERROR } from "../../../report/gradescope.js";
import { builtFile } from "../../../support/system/installation.js";
import { courseFiles } from "../course-files.js";
import { packGrader } from "../grader-package.js";
import type { BundledPackages } from "../packages.js";

/** Of Gradescope's 768 MB, the grader and its compiler need the rest. */
const MOST_MEMORY_MB = 192;
const UNIX = 3;

/** An `autograder.zip` for one assignment. It holds the hidden cases. */
export async function gradescopeBundle(
  assignment: Assignment,
  { npm, pip }: BundledPackages,
): Promise<Uint8Array> {
  const memoryMb = Math.min(assignment.limits.memoryMb, MOST_MEMORY_MB);
  const course = courseFiles(
    [{ ...assignment, limits: { ...assignment.limits, memoryMb } }],
    false,
  );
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
  return zipSync({
    "setup.sh": script("setup.sh"),
    run_autograder: script("run_autograder"),
    assignment: Buffer.from(assignment.id),
    "python-version": Buffer.from(assignment.oldestRuntime.python ?? ""),
    "npm-packages": list(Object.entries(npm).map(([name, version]) => `${name}@${version}`)),
    "requirements.txt": list(pip),
    "failure.json": Buffer.from(JSON.stringify(failure)),
    "grader.tgz": [await packGrader("grade", []), { level: 0 }],
    ...Object.fromEntries(course.map(({ path, read }) => [`course/${path}`, read()])),
  });
}
