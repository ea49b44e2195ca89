import { join } from "node:path";
import type { Assignment } from "../model/course/assignment.js";
import type { StoredFile } from "../model/files.js";
import type { Language } from "../model/language.js";
import { textFile } from "../support/content.js";
import { filesUnder } from "../support/system/files.js";
import { specFolder } from "./course-files.js";

const HANDOUT = "handout.md";

/**
 * What a student begins with. A language's own handout wins over the assignment's, and a file with
 * no starter is empty.
 */
export function startingFiles(
  { course, id, files, helpers, starters }: Assignment,
  language: Language,
): StoredFile[] {
  const spec = specFolder(course, id);
  const handout = [join(spec, language.id), spec]
    .flatMap((folder) => filesUnder(folder))
    .find(({ path }) => path.toLowerCase() === HANDOUT);
  const starter = starters[language.id] ?? [];
  const blanks =
    starter.length > 0 ? [] : files.map(({ name }) => textFile(name + language.extensions[0], ""));
  return [...(handout ? [handout] : []), ...starter, ...blanks, ...(helpers[language.id] ?? [])];
}
