import { basename, dirname, resolve } from "pathe";
import type { Assignment, AssignmentFile } from "../../model/course/assignment.js";
import type { StoredFile } from "../../model/files.js";
import type { Language } from "../../model/language.js";
import type { Submission } from "../../model/submission.js";
import { attempt } from "../../support/attempt.js";
import { getOrInsert } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { type Likeness, likenessOf, parseName } from "./likeness.js";

/** A file that could be one of an assignment's. */
export interface Candidate {
  path: string;
  language: Language;
  likeness: Likeness;
  /** Equal for copies, however their editors saved them. */
  content: string;
  /** Present when the student wrote nothing in it. */
  blank?: "the untouched starter" | "empty";
}

const LARGEST_COMPARED = 2_000_000;
const texts = new WeakMap<StoredFile["read"], string | undefined>();

export function candidatesFor(
  submission: Submission,
  assignment: Assignment,
  wanted: AssignmentFile,
  languages: Language[],
): Candidate[] {
  const extensions = languages.flatMap((language) => language.extensions);
  const starters = Object.values(assignment.starters).flat();
  const named = submission.files.flatMap((file): Candidate | [] => {
    const { stem, extension } = parseName(file.path);
    const language = languages.find((each) => each.extensions.includes(extension));
    const likeness = language && likenessOf(stem, wanted, extensions);
    if (!language || !likeness) return [];
    if (likeness !== "exact" && (file.renamedByLms || isSpokenFor(stem, assignment))) return [];

    const text = textOf(file);
    const isStarter = starters.some((starter) => isSameButForLayout(textOf(starter), text));
    const blank = text === "" ? "empty" : isStarter ? "the untouched starter" : undefined;
    return { path: file.path, language, likeness, content: text ?? `\0${file.path}`, blank };
  });
  return wanted.name.includes("/") ? inFolderOf(wanted, named, submission, assignment) : named;
}

/**
 * Where a folder qualifies the name. An upload may have lost its folders, but not gained another's.
 */
function inFolderOf(
  wanted: AssignmentFile,
  named: Candidate[],
  { location }: Submission,
  { wholeCourse }: Assignment,
): Candidate[] {
  const fold = (name: string): string =>
    name
      .toLowerCase()
      .replace(/\.zip$|[-_ ]/g, "")
      .replace(/(?<!\d)0+(?=\d)/g, "");
  const folderOf = ({ name }: AssignmentFile): string => fold(basename(dirname(name)));
  const foldersOf = ({ path }: Candidate): string[] =>
    dirname(resolve(location, path)).split("/").map(fold);
  const own = named.filter((candidate) => foldersOf(candidate).includes(folderOf(wanted)));
  if (own.length > 0 || named.length === 0) return own;

  const others = wholeCourse()
    .flatMap(({ files }) => files)
    .filter(({ name }) => name !== wanted.name);
  const isAnothers = (folder: string): boolean =>
    others.some((other) => folderOf(other) === folder) ||
    folder.replace(/\d+/g, "0") === folderOf(wanted).replace(/\d+/g, "0");
  const isShared = others.some(({ name }) => basename(name) === basename(wanted.name));
  return named
    .filter((candidate) => !foldersOf(candidate).some(isAnothers))
    .map((candidate) => (isShared ? { ...candidate, likeness: "similar" } : candidate));
}

/** The name of any assignment's file or helper is no near name of another. */
function isSpokenFor(stem: string, { wholeCourse }: Assignment): boolean {
  return wholeCourse().some(({ files, helpers }) => {
    const provided = Object.values(helpers).flat();
    return (
      files.some((file) => likenessOf(stem, file, []) === "exact") ||
      provided.some(({ path }) => parseName(path).stem === stem)
    );
  });
}

/** Nothing, if it is too large or cannot be read. Grading meets the same failure, and reports it. */
function textOf({ size, read }: StoredFile): string | undefined {
  if (size > LARGEST_COMPARED) return undefined;
  return getOrInsert(texts, read, () => attempt(() => decodeText(read()).trimEnd()));
}

/** An editor may change the layout on its own. */
function isSameButForLayout(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.replace(/\s+/g, "") === b?.replace(/\s+/g, "");
}
