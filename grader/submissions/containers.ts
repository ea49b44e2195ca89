import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf, UserError } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import type { Submission } from "../model/submission.js";
import { isFolder } from "../support/system/files.js";
import { isArchive, isPacked } from "./archive.js";
import { type DiskEntry, entriesOf, onDisk, realPath } from "./disk-entry.js";
import { asSubmission, byTopName, type Listing, stepsOf, topNames } from "./listing.js";
import { looksLikeExport, readExport } from "./lms/export.js";
import { listFolder, readFolder } from "./read-folder.js";
import { readZip } from "./read-zip.js";

/** The ways in which a folder or a zip could be read. Each is worked out only if asked for. */
export interface Container {
  asExport?(): Submission[];
  whole(): Submission;
  /** A student for each folder in it, and for each archive beside them. */
  children(): Submission[];
  /** The files at its top, which belong to none of those. */
  loose(): StoredFile[];
}

const MOST_EXPORT_BYTES = 2 ** 30;

/** Nothing, for a path that is neither. `exclude` holds the real paths of our own output. */
export async function containerAt(
  location: string,
  exclude: string[],
): Promise<Container | undefined> {
  if (isFolder(onDisk(location))) return inFolder(location, exclude);
  return isArchive(location) ? inArchive(location) : undefined;
}

function inFolder(location: string, exclude: string[]): Container {
  const entries = entriesOf(realPath(onDisk(location))).filter(
    ({ path }) => !exclude.includes(path.toString()),
  );
  const namesOf = (some: DiskEntry[]): string[] =>
    some.map(({ name, path }) => name + (isFolder(path) ? "/" : ""));
  // Unpacking often adds one folder around an export.
  const mayBeWrapped = entries.length === 1 && !looksLikeExport(namesOf(entries));
  const wrapper = mayBeWrapped ? entries.find(({ kind }) => kind.isDirectory()) : undefined;
  const exported = wrapper
    ? topNames(listFolder(wrapper.path, { depth: 0, shared: true }))
    : namesOf(entries);

  const child = ({ name, path, kind }: DiskEntry): Submission[] => {
    const own = join(location, name);
    if (isFolder(path)) return [asSubmission(name, own, listFolder(path))];
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined && kind.isSymbolicLink())
      return [{ student: name, location: own, files: [], refused: [name] }];
    return packedStudent({ path: name, size: size ?? 0, read: () => readFileSync(path) }, own);
  };
  const asExport = (): Submission[] =>
    readExport(
      listFolder(wrapper?.path ?? onDisk(location), { exclude, shared: true }),
      join(location, wrapper?.name ?? ""),
    );
  return {
    asExport: looksLikeExport(exported) ? asExport : undefined,
    whole: () => readFolder(location, { exclude }),
    children: () => entries.flatMap(child),
    loose: () => listFolder(onDisk(location), { exclude, depth: 0 }).files,
  };
}

async function inArchive(location: string): Promise<Container> {
  const size = statSync(onDisk(location), { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new UserError(`${location}: there is no such file or folder.`);
  if (size > MOST_EXPORT_BYTES)
    throw new UserError(`${location} is over 1 GB. Unpack it, and grade the folder.`);
  const all = await readZip(readFileSync(onDisk(location))).catch((error: unknown) => {
    throw new UserError(`${location} cannot be opened: ${messageOf(error)}`);
  });
  const [only, ...others] = topNames(all);
  const wrapped = only?.endsWith("/") && others.length === 0 && !looksLikeExport([only]);
  const listing = (wrapped && byTopName(all).get(only ?? "")) || all;
  const child = ([name, own]: [string, Listing]): Submission[] => {
    if (stepsOf(name) === undefined) return [];
    if (name.endsWith("/")) return [asSubmission(name.slice(0, -1), location, own)];
    return own.files.flatMap((file) => packedStudent(file, location));
  };
  return {
    asExport: looksLikeExport(topNames(listing)) ? () => readExport(listing, location) : undefined,
    whole: () => asSubmission(basename(location).slice(0, -".zip".length), location, all),
    children: () => [...byTopName(listing)].flatMap(child),
    loose: () => listing.files.filter(({ path }) => !path.includes("/")),
  };
}

function packedStudent(file: StoredFile, location: string): Submission[] {
  const student = file.path.replace(/(\.tar)?\.\w+$/i, "");
  return isPacked(file.path) ? [{ student, location, files: [file], refused: [] }] : [];
}
