import { join } from "node:path";
import { referenceFolder } from "../course/course-files.js";
import type { Assignment } from "../model/course/assignment.js";
import { CourseError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Place } from "../model/source/place.js";
import { referenceWork } from "../pipeline/reference.js";
import { withTests } from "../pipeline/suites/list-tests.js";
import { type PrepareOptions, type RunnableWork, withRunnable } from "../run/prepare.js";
import { ptyExecutor } from "../run/pty/executor.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { displayPath } from "../support/system/files.js";

/** Has the reference ready to run for as long as `use` needs it. */
export async function withReference<Result>(
  assignment: Assignment,
  languages: Language[],
  use: (reference: RunnableWork) => Promise<Result>,
  options: Partial<PrepareOptions> & { withTests?: boolean } = {},
): Promise<Result> {
  const all = { executor: ptyExecutor(), ...options, typeCheck: false };
  const own = referenceWork(assignment, languages);
  const work = options.withTests ? await withTests(own, all.executor) : own;
  return withRunnable(work, assembleCopy(work), all, (runnable) => {
    const { diagnostics } = runnable.inspection.partialOutline;
    const broken = diagnostics.find(({ kind }) => kind === "syntax");
    if (!broken) return use(runnable);
    throw new CourseError([{ at: inReference(assignment, broken.at), message: broken.message }]);
  });
}

/** A place in the reference, by the path that the user would type. */
export function inReference({ course, id }: Assignment, at: Place): Place {
  return { ...at, file: displayPath(join(referenceFolder(course, id), at.file)) };
}
