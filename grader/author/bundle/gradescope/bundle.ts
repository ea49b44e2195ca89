import { readFileSync } from "node:fs";
import { type Zippable, zipSync } from "fflate";
import { OUR_ERROR } from "../../../report/gradescope.js";
import { sum } from "../../../support/collections.js";
import { writeAtomically } from "../../../support/system/files.js";
import { builtFile } from "../../../support/system/installation.js";
import { courseFiles } from "../course-files.js";
import { packGrader } from "../grader-package.js";
import type { BundleContents } from "../packages.js";

/** Of Gradescope's 768 MB, the grader and its compiler need the rest. */
const MOST_MEMORY_MB = 192;
const UNIX = 3;

/** Writes one assignment's autograder. It holds the hidden cases. */
export async function writeGradescopeBundle(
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
    "It holds the hidden cases, so keep it from students.",
  ];
}
