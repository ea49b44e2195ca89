/** Decides whether a path holds one student's work or a class's. */

import { UserError } from "../model/errors.js";
import type { Submission } from "../model/submission.js";
import type { Work } from "../model/work.js";
import { groupBy } from "../support/collections.js";
import { containerAt } from "./containers.js";
import { withArchivesOpened } from "./open-archives.js";
import { readPath } from "./read-folder.js";
import { type Catalogue, recognise } from "./recognise.js";

export interface Reading {
  kind: "student" | "class";
  location: string;
  submissions: Submission[];
  /** Files at the top of a class that look like work, and are nobody's. */
  looseFiles?: string[];
}

export interface Discovery extends Catalogue {
  /** The user's own word on which it is. */
  force?: Reading["kind"];
  /** Real paths of our own output, which is nobody's work. */
  exclude?: string[];
}

/** Folders that one student keeps versions in, and that no student is called. */
const VERSION_FOLDER = /^(src|dist|build|old|backup|final|starter|draft)$/i;

/** A Python environment of the instructor's, among the students' folders. */
const ENVIRONMENT = "venv";

export async function discover(location: string, discovery: Discovery): Promise<Reading> {
  const { assignments, languages, force, exclude = [] } = discovery;
  const workIn = (submission: Submission): Work[] => recognise(submission, assignments, languages);
  const read = async (kind: Reading["kind"], submissions: Submission[]): Promise<Reading> => {
    const opened: Submission[] = [];
    for (const each of submissions) opened.push(await withArchivesOpened(each, discovery));
    return { kind, location, submissions: opened };
  };

  const container = await containerAt(location, exclude);
  if (!container && force === "class")
    throw new UserError(`${location}: a class is a folder or a zip, and this is neither.`);
  if (!container) return { kind: "student", location, submissions: [readPath(location, exclude)] };
  if (force === "student") return read("student", [container.whole()]);

  if (container.asExport) return read("class", container.asExport());

  const students = container.children().filter(({ student }) => student !== ENVIRONMENT);
  const asClass = await read("class", students);
  if (force !== "class" && !showsAClass(asClass.submissions.flatMap(workIn)))
    return read("student", [container.whole()]);

  const looseFiles = container.loose().flatMap((file) => {
    const works = workIn({ student: "", location, files: [file], refused: [] });
    const isSure = works.some(({ notes }) => notes.length === 0);
    return works.length > 0 ? { path: file.path, isSure } : [];
  });
  const loose = force === "class" ? undefined : looseFiles.find(({ isSure }) => isSure);
  if (!loose) return { ...asClass, looseFiles: looseFiles.map(({ path }) => path) };
  throw new UserError(
    `${location} could be a class, since several of its folders hold work, or one student's, ` +
      `since it holds ${loose.path} itself.\nSay which with --class or --student.`,
  );
}

/** Several folders hold the same assignment. One loose name beside one sure one is not enough. */
function showsAClass(works: Work[]): boolean {
  const counted = works.filter(({ submission }) => !VERSION_FOLDER.test(submission.student));
  return [...groupBy(counted, ({ assignment }) => assignment).values()].some((same) => {
    // A folder and the zip that was made of it are one student's.
    const [first, second, third] = groupBy(same, ({ submission }) => submission.student).values();
    return third !== undefined || (second && !first?.[0].guessed === !second[0].guessed);
  });
}
