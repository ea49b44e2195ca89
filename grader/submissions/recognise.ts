import type { Assignment } from "../model/course/assignment.js";
import type { Language } from "../model/language.js";
import type { Submission } from "../model/submission.js";
import type { Work } from "../model/work.js";
import { textFile } from "../support/content.js";
import { listOf } from "../support/words.js";
import { chooseWork } from "./choose/choose.js";
import { parseName } from "./choose/likeness.js";

/** The assignments that work may be for, and the languages that it may be in. */
export interface Catalogue {
  assignments: Assignment[];
  languages: Language[];
}

/** The assignments that a submission holds work for, told from its file names. */
export function recognise(
  submission: Submission,
  assignments: Assignment[],
  languages: Language[],
): Work[] {
  const links = { ...submission, files: submission.refused.map((path) => textFile(path, "")) };
  return assignments.flatMap((assignment) => {
    const work = chooseWork(submission, assignment, languages);
    if (work || submission.chosen !== undefined) return work ?? [];
    // A link of the right name is an attempt, though it is never followed.
    const linked = chooseWork(links, assignment, languages);
    return linked ? emptyWork(submission, assignment, linked.language) : [];
  });
}

/** Work for an assignment that the user asked for. One named file counts whatever it is called. */
export function recogniseAs(
  submission: Submission,
  assignment: Assignment,
  languages: Language[],
): Work | undefined {
  const [found] = recognise(submission, [assignment], languages);
  const { chosen } = submission;
  if (chosen === undefined) return found;
  if (found) return { ...found, guessed: false };
  const language = languages.find(({ extensions }) =>
    extensions.includes(parseName(chosen).extension),
  );
  if (!language) return undefined;
  const [first, ...rest] = assignment.files;
  const others = chooseWork({ ...submission, chosen: undefined }, { ...assignment, files: rest }, [
    language,
  ]);
  const paths = { ...others?.paths, [first?.name ?? ""]: chosen };
  return { ...emptyWork(submission, assignment, language), paths };
}

export function emptyWork(
  submission: Submission,
  assignment: Assignment,
  language: Language,
): Work {
  return { submission, assignment, language, paths: {}, notes: [], rivals: [] };
}

/** The sentence that says what would have counted as work. */
export function lookedFor(assignments: Assignment[], languages: Language[]): string {
  const lines = assignments.map(({ id, files }) => {
    const names = files.map(({ name, also }) =>
      also.length > 0 ? `${name} (or ${also.join(", ")})` : name,
    );
    return `  ${id}: ${names.join(", ")}`;
  });
  const extensions = languages.flatMap((language) => language.extensions);
  return [`Looked for these files, ending in ${listOf(extensions, "or")}:`, ...lines].join("\n");
}
