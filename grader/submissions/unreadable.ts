/** Files that a student may have meant as the work, and that are no source code. */

import { basename, parse } from "pathe";
import type { Assignment } from "../model/course/assignment.js";
import type { Language } from "../model/language.js";
import type { Submission } from "../model/submission.js";
import { code } from "../support/words.js";

const MOST_NAMED = 3;

const KINDS: [extensions: RegExp, kind: string][] = [
  [/^\.ipynb$/, "a notebook"],
  [/^\.(docx?|odt|rtf|pages|pdf|pptx?|gdoc)$/, "a document"],
  [/^\.(pyc|pyo|exe|class|jar)$/, "a compiled program"],
  [/^\.(png|jpe?g|gif|bmp|webp|heic|tiff?)$/, "a picture"],
  [/^\.(mp4|mov|webm)$/, "a video"],
  [/^\.(lnk|url|webloc)$/, "a shortcut"],
];

/** A sentence for each of the first few, for a submission in which no work was found. */
export function notesOnUnreadable(
  { files, chosen }: Submission,
  assignments: Assignment[],
  languages: Language[],
): string[] {
  const sourceExtensions = languages.flatMap(({ extensions }) => extensions);
  const wanted = assignments.flatMap((assignment) =>
    assignment.files.map(({ name }) => basename(name).toLowerCase()),
  );
  const paths =
    chosen === undefined
      ? files.filter((file) => !file.renamedByLms).map(({ path }) => path)
      : [chosen];
  const notes = paths.flatMap((path) => {
    const { base, ext } = parse(path.toLowerCase());
    const [, kind] = KINDS.find(([extensions]) => extensions.test(ext)) ?? [];
    if (kind) return `${code(path)} is ${kind}, and only source files can be graded.`;
    const hasTheName = wanted.includes(base.split(".")[0] ?? "") && !sourceExtensions.includes(ext);
    return hasTheName ? `${code(path)} does not end as a source file's name does.` : [];
  });
  return notes.slice(0, MOST_NAMED);
}
