import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Assignment } from "../../model/course/assignment.js";
import type { Work } from "../../model/work.js";
import type { GradeOptions } from "../../pipeline/options.js";
import { checkRequirements } from "../../run/prepare.js";
import type { PtyExecutor } from "../../run/pty/executor.js";
import { assembleCopy, checkSize } from "../../submissions/work-copy.js";
import { getOrInsert } from "../../support/collections.js";
import { builtFile } from "../../support/system/installation.js";

export type KeyOptions = GradeOptions & { executor: PtyExecutor };

const assignmentKeys = new WeakMap<Assignment, string>();

/** Changes when the work, the course, the grader or an option does. Paths and times play no part. */
export async function resultKey(
  work: Work,
  { isolate = false, quick = false, executor }: KeyOptions,
): Promise<string> {
  const { assignment, submission, language, paths, notes } = work;
  const settings = [
    getOrInsert(assignmentKeys, assignment, () => assignmentKey(assignment)),
    await language.runtime(),
    (await checkRequirements(work))?.versions,
    isolate,
    quick,
    executor.isSandboxed,
  ];
  const { refused, problem, absence, submodules, lms, sharedName } = submission;
  const choice = [paths, notes, work.doubt, refused, problem, absence, submodules, checkSize(work)];
  const owner = [lms, sharedName];
  const hash = createHash("sha256").update(JSON.stringify([settings, choice, owner]));
  const readings = [work, ...work.rivals.map((rival) => ({ ...work, ...rival }))];
  const runnable = readings.filter((reading) => !checkSize(reading));
  for (const { path, size, read } of runnable.flatMap((reading) => assembleCopy(reading).files))
    hash.update(`${path}\0${size}\0`).update(read());
  return hash.digest("hex");
}

function assignmentKey(assignment: Assignment): string {
  // The helpers are part of the work copy, and the starters of the edition.
  const { course: _course, helpers: _helpers, starters: _starters, ...rules } = assignment;
  const content = JSON.stringify(rules, (name, value) =>
    name === "definedAt" ? undefined : value,
  );
  // The search for a fix draws on these.
  const guidance = [
    assignment
      .referenceFiles()
      .map(({ path, read }) => [path, createHash("sha256").update(read()).digest("hex")]),
    assignment.furtherCases().map(({ steps }) => steps),
  ];
  return createHash("sha256")
    .update(readFileSync(builtFile("build-id")))
    .update(content)
    .update(assignment.edition())
    .update(JSON.stringify(guidance))
    .digest("hex");
}
