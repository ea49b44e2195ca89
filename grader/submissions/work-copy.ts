import { basename, dirname, join } from "pathe";
import type { AssignmentFile, Helper } from "../model/course/assignment.js";
import type { StoredFile, WorkCopy } from "../model/files.js";
import type { Language } from "../model/language.js";
import type { Finding } from "../model/results/finding.js";
import type { Work } from "../model/work.js";
import { sum, unique } from "../support/collections.js";
import { decodeText } from "../support/decode.js";
import { code, listOf } from "../support/words.js";
import { isPacked } from "./archive.js";
import { likenessOf, parseName, restoreName, withSmallExtension } from "./choose/likeness.js";

/**
 * Lays the course's helpers beside each assignment file, and over any copy that the student handed
 * in.
 */
export function assembleCopy(work: Work): WorkCopy {
  const { assignment, language } = work;
  // What the student's own runs left behind must not pass for a case's input or output.
  const ofCases = new Set(
    assignment.cases
      .flatMap(({ given, steps }) => [given, ...steps.map(({ writes }) => writes)])
      .flatMap((named) => Object.keys(named)),
  );
  const isLeftOver = ({ path }: StoredFile): boolean =>
    path.split("/").some((_, start, steps) => ofCases.has(steps.slice(start).join("/")));
  const own = filesToCopy(work).filter((file) => isSource(file, language) || !isLeftOver(file));
  const files = new Map<string, WorkCopy["files"][number]>();
  const add = (file: StoredFile, path: string): unknown =>
    files.set(path, { ...file, path, provided: false });
  for (const file of own)
    add(file, isSource(file, language) ? withSmallExtension(file.path) : file.path);

  const entries: Record<string, string> = {};
  for (const wanted of assignment.files) {
    const file = own.find(({ path }) => path === work.paths[wanted.name]);
    if (!file) continue;
    const path = entryPath(file.path, wanted, work);
    // An import of this name must not find a file that was passed over.
    for (const extension of language.extensions) files.delete(path.replace(/\.\w+$/, extension));
    add(file, path);
    entries[wanted.name] = path;
  }

  const homes = Object.values(entries).map((path) => dirname(path));
  for (const helper of assignment.helpers[language.id] ?? []) {
    const copies = own.filter((file) => isCopyOf(helper, file, language));
    if (
      helper.fallback &&
      copies.some((copy) => decodeText(copy.read()) !== decodeText(helper.read()))
    )
      continue;
    for (const copy of copies) files.delete(copy.path);
    const places = [
      ...homes.map((home) => join(home, helper.path)),
      ...copies.map((copy) => join(dirname(copy.path), basename(helper.path))),
    ];
    for (const path of unique(places)) files.set(path, { ...helper, path, provided: true });
  }
  // Programs run from the top of the copy, and their authors may have run them from their folder.
  const folders = new Set([...files.keys()].flatMap(foldersAbove));
  const home = Object.values(entries)[0]?.replace(/[^/]*$/, "") ?? "";
  const data = [...files.values()].filter((file) => !isSource(file, language));
  for (const file of data.filter(({ path }) => path.startsWith(home))) {
    const path = file.path.slice(home.length);
    const [top = ""] = path.split("/");
    if (files.has(top) || files.has(path) || folders.has(path)) continue;
    files.set(path, { ...file, path });
    for (const folder of foldersAbove(path)) folders.add(folder);
  }
  return { files: [...files.values()], entries };
}

/** Says why a submission is refused, if it is past the assignment's limits. */
export function checkSize(work: Work): Finding | undefined {
  const { submissionMb, submissionFiles } = work.assignment.limits;
  const { problem } = work.submission;
  if (problem?.fault === "theirs")
    return { code: "too-large", message: problem.message, checks: [] };
  const files = filesToCopy(work);
  const excess =
    files.length > submissionFiles
      ? `more than ${submissionFiles} files`
      : sum(files, ({ size }) => size) > submissionMb * 1e6 && `more than ${submissionMb} MB`;
  if (!excess) return undefined;
  return {
    code: "too-large",
    message: `The submission holds ${excess}, so it was not run.`,
    advice: "Hand in only the files of the assignment.",
    checks: [],
  };
}

/** Says so, if the submission holds none of the assignment's files. */
export function checkPresence({ submission, assignment, paths }: Work): Finding | undefined {
  if (Object.keys(paths).length > 0) return undefined;
  const [link] = submission.refused;
  if (link !== undefined)
    return {
      code: "missing-file",
      message: `No work was found, and ${code(link)} was refused: it is a link, or leads out of the submission.`,
      checks: [],
    };
  const wanted = assignment.files.map(({ name }) => code(name));
  const held = submission.files.slice(0, 5).map(({ path }) => code(path));
  if (submission.files.length > held.length) held.push("more");
  return {
    code: "missing-file",
    message: `No work was found: there is no file named ${listOf(wanted, "or")}.`,
    advice: held.length > 0 ? `The submission holds ${listOf(held)}.` : undefined,
    checks: [],
  };
}

/** A near name gives way to the assignment's own, which is what the other files import. */
function entryPath(path: string, wanted: AssignmentFile, { submission }: Work): string {
  const { stem, extension } = parseName(path);
  const keepsName = path === submission.chosen || likenessOf(stem, wanted, []) === "exact";
  return keepsName ? restoreName(path) : join(dirname(path), basename(wanted.name) + extension);
}

/** `a` and `a/b`, for `a/b/c`. */
function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** The neighbours of one named file may be a whole Downloads folder, so few of them count. */
function filesToCopy({ submission, language }: Work): StoredFile[] {
  const { files, chosen } = submission;
  if (chosen === undefined) return files.filter(({ path }) => !isPacked(path));
  const data = files.filter(
    (file) => !isSource(file, language) && /\.(txt|json|csv)$/i.test(file.path) && file.size < 1e6,
  );
  return [...files.filter((file) => isSource(file, language)), ...data.slice(0, 10)];
}

function isSource({ path }: StoredFile, { extensions }: Language): boolean {
  return extensions.includes(parseName(path).extension);
}

function isCopyOf(helper: Helper, file: StoredFile, language: Language): boolean {
  const [theirs, ours] = [parseName(file.path), parseName(helper.path)];
  const bothSource = isSource(file, language) && isSource(helper, language);
  return theirs.stem === ours.stem && (bothSource || theirs.extension === ours.extension);
}
