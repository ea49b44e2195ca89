/** Decides whether a path holds one student's work or a class's. */
import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Assignment } from "../model/assignment.js";
import { UserError } from "../model/errors.js";
import type { Language } from "../model/language.js";
import type { Submission } from "../model/submission.js";
import { isFolder } from "../support/files.js";
import { entriesOf, readFolder, readPath } from "./read-folder.js";
import { recognise } from "./recognise.js";

export interface Reading {
  kind: "student" | "class";
  location: string;
  submissions: Submission[];
}

export interface Discovery {
  assignments: Assignment[];
  languages: Language[];
  /** The user's own word on which it is. */
  force?: Reading["kind"];
  /** Real paths of our own output, which is nobody's work. */
  exclude?: string[];
}

export function discover(location: string, { assignments, languages, force, exclude = [] }: Discovery): Reading {
  const asStudent = (): Reading => ({ kind: "student", location, submissions: [readPath(location, exclude)] });
  if (!isFolder(location) && force === "class")
    throw new UserError(`${location}: a class is a folder, and this is not one.`);
  if (!isFolder(location) || force === "student") return asStudent();

  const folders = entriesOf(location).map(({ name }) => join(location, name));
  const submissions = folders
    .filter((path) => isFolder(path) && !exclude.includes(realpathSync(path)))
    .map((path) => readFolder(path));
  if (force === "class") return { kind: "class", location, submissions };

  const attempted = new Set<string>();
  const repeats = (submission: Submission): boolean =>
    recognise(submission, assignments, languages).some(
      ({ assignment }) => attempted.has(assignment.id) || !attempted.add(assignment.id),
    );
  if (!submissions.some(repeats)) return asStudent();

  const [loose] = recognise(readFolder(location, { depth: 0 }), assignments, languages);
  if (!loose) return { kind: "class", location, submissions };
  const file = Object.values(loose.candidates).flat()[0];
  throw new UserError(
    `${location} could be a class, since several of its folders hold work, or one student's, since it holds ${file} itself.\nSay which with --class or --student.`,
  );
}
