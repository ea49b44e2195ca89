import type { StoredFile } from "../model/files.js";
import type { Submission } from "../model/submission.js";
import { getOrInsert, unique } from "../support/collections.js";

/** What a folder or an archive holds, by relative paths. */
export interface Listing {
  files: StoredFile[];
  /** Links, and paths that would lead out of it. */
  refused: string[];
  /** Each ends in a slash. A folder may be all that there is of an empty submission. */
  folders: string[];
  /** Folders that could not be listed, and why. */
  unreadable: { path: string; message: string }[];
  /** Git submodules whose files are not here. */
  submodules: string[];
}

export function emptyListing(): Listing {
  return { files: [], refused: [], folders: [], unreadable: [], submodules: [] };
}

/** The steps of a path, with Windows' backslashes read as slashes. Nothing, if it leads outside. */
export function stepsOf(path: string): string[] | undefined {
  const steps = path.split(/[/\\]/).filter((step) => step !== "" && step !== ".");
  return /^([/\\]|[a-z]:[/\\])/i.test(path) || steps.includes("..") || path.includes("\0")
    ? undefined
    : steps;
}

/** Its top-level names. A folder's ends in a slash. */
export function topNames({ files, folders }: Listing): string[] {
  return unique([...files.map(({ path }) => path), ...folders].map(topNameOf));
}

export function topNameOf(path: string): string {
  return path.replace(/\/.*/s, "/");
}

/** Sorts a listing's entries by owner. `place` gives the owner of a path, and its new path. */
export function divide<Owner>(
  { files, refused, folders, unreadable }: Listing,
  place: (path: string) => [owner: Owner, path: string],
): Map<Owner, Listing> {
  const parts = new Map<Owner, Listing>();
  const move = (from: string, add: (part: Listing, path: string) => unknown): void => {
    const [owner, path] = place(from);
    add(getOrInsert(parts, owner, emptyListing), path);
  };
  for (const file of files)
    move(file.path, (part, path) => path && part.files.push({ ...file, path }));
  for (const link of refused) move(link, (part, path) => part.refused.push(path || link));
  for (const folder of folders) move(folder, (part, path) => path && part.folders.push(path));
  for (const { path: folder, message } of unreadable)
    move(folder, (part, path) => part.unreadable.push({ path, message }));
  return parts;
}

/** By top-level name. A folder gives its contents, and a file itself. */
export function byTopName(listing: Listing): Map<string, Listing> {
  return divide(listing, (path) => [topNameOf(path), path.slice(path.indexOf("/") + 1)]);
}

export function asSubmission(student: string, location: string, listing: Listing): Submission {
  const { refused, unreadable, submodules } = listing;
  const files = listing.files.map((file) => ({ ...file, path: withoutDrive(file.path) }));
  const problem = unreadable[0] && { fault: "ours" as const, message: unreadable[0].message };
  return { student, location, files, refused, submodules, ...(problem && { problem }) };
}

/** A top folder named `c:` becomes `c`, since `pathe` would take it for a drive. */
export function withoutDrive(path: string): string {
  return path.replace(/^([a-z]):\//i, "$1/");
}
