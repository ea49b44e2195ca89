import type { Assignment } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Work } from "../model/work.js";
import { recognise } from "../submissions/recognise.js";
import { skipFinder } from "../submissions/skipped.js";

/** The folder of a reference that holds its wrong versions. */
export const WRONG_FOLDER = "wrong";

/** An assignment's model solution in each language that it has one in, as work like any other. */
export function referenceWorks(assignment: Assignment, languages: Language[]): Work[] {
  const all = assignment.referenceFiles();
  const skippedAt = skipFinder(all.map(({ path }) => path));
  const submission = {
    student: assignment.id,
    location: assignment.referenceFolder(),
    files: all.filter(
      ({ path }) => !path.startsWith(`${WRONG_FOLDER}/`) && skippedAt(path.split("/")) < 0,
    ),
    refused: [],
  };
  return languages.flatMap((language) => recognise(submission, [assignment], [language]));
}

/** The first of them. */
export function referenceWork(assignment: Assignment, languages: Language[]): Work {
  const [work] = referenceWorks(assignment, languages);
  if (work) return work;
  const file = `${assignment.files[0]?.name}${languages[0]?.extensions[0]}`;
  throw new UserError(
    `"${assignment.id}" has no reference solution here. Looked for ${assignment.referenceFolder()}/${file}.`,
  );
}
