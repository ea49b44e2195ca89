import { referenceFolder } from "../course/layout.js";
import type { Assignment } from "../model/assignment.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Work } from "../model/submission.js";
import { readFolder } from "../submissions/read-folder.js";
import { recognise } from "../submissions/recognise.js";
import { displayPath, isFolder } from "../support/files.js";

/** An assignment's model solution, as work that can be run and graded like any other. */
export function referenceWork(assignment: Assignment, languages: Language[]): Work {
  const folder = referenceFolder(assignment.course, assignment.id);
  const [work] = isFolder(folder) ? recognise(readFolder(folder), [assignment], languages) : [];
  if (work) return work;
  const file = `${assignment.files[0]?.name}${languages[0]?.extensions[0]}`;
  throw new UserError(`"${assignment.id}" has no reference solution here. Looked for ${displayPath(folder)}/${file}.`);
}
