import { join } from "node:path";
import type { Assignment } from "../model/course/assignment.js";
import type { StoredFile } from "../model/files.js";
import type { Language } from "../model/language.js";
import { textFile } from "../support/content.js";
import { filesUnder } from "../support/system/files.js";
import { specFolder } from "./course-files.js";

const HANDOUT = "handout.md";

/** What a student begins with. */
export function startingFiles(assignment: Assignment, language: Language): StoredFile[] {
  const handout = handoutOf(assignment, language);
  const helpers = assignment.helpers[language.id] ?? [];
  return [...(handout ? [handout] : []), ...starterOf(assignment, language), ...helpers];
}

/** A language's own wins over the assignment's. */
export function handoutOf({ course, id }: Assignment, language: Language): StoredFile | undefined {
  const spec = specFolder(course, id);
  return [join(spec, language.id), spec]
    .flatMap((folder) => filesUnder(folder))
    .find(({ path }) => path.toLowerCase() === HANDOUT);
}

/** With none in this language, each of the assignment's files is empty. */
export function starterOf({ files, starters }: Assignment, language: Language): StoredFile[] {
  return (
    starters[language.id] ?? files.map(({ name }) => textFile(name + language.extensions[0], ""))
  );
}
