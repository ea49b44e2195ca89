import { referenceFolder } from "../course/layout.js";
import type { Assignment } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Work } from "../model/work.js";
import { readFolder } from "../submissions/read-folder.js";
import { recognise } from "../submissions/recognise.js";
import { displayPath, isFolder } from "../support/system/files.js";

/** The folder of a reference that holds its wrong versions. */
export const WRONG_FOLDER = "wrong";

/** An assignment's model solution in each language that it has one in, as work like any other. */
export function referenceWorks(assignment: Assignment, languages: Language[]): Work[] {
  const folder = referenceFolder(assignment.course, assignment.id);
  if (!isFolder(folder)) return [];
  const whole = readFolder(folder);
  const submission = {
    ...whole,
    files: whole.files.filter(({ path }) => !path.startsWith(`${WRONG_FOLDER}/`)),
  };
  return languages.flatMap((language) => recognise(submission, [assignment], [language]));
}

/** The first of them. */
export function referenceWork(assignment: Assignment, languages: Language[]): Work {
  const [work] = referenceWorks(assignment, languages);
  if (work) return work;
  const folder = displayPath(referenceFolder(assignment.course, assignment.id));
  const file = `${assignment.files[0]?.name}${languages[0]?.extensions[0]}`;
  throw new UserError(
    `"${assignment.id}" has no reference solution here. Looked for ${folder}/${file}.`,
  );
}
