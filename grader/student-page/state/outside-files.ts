/** Files from the student's own editor: chosen, dropped, or in a folder that is watched. */

import { unzipSync } from "fflate";
import { UserError } from "../../model/errors.js";
import { isArchive } from "../../submissions/archive.js";
import { isSkipped, skipFinder } from "../../submissions/skipped.js";
import { sum } from "../../support/collections.js";
import type { HandedFile } from "../workers/grader.js";

export interface ListedFile {
  path: string;
  file: File;
}

/** Far past what an assignment allows. */
const LIMITS = { files: 2000, megabytes: 50 };

/** With each zip opened, and without what tools leave behind. */
export async function readFiles(listed: ListedFile[]): Promise<HandedFile[]> {
  const wanted = withoutClutter(listed);
  checkSizes(wanted.map(({ file }) => file.size));
  const files: HandedFile[] = [];
  for (const { path, file } of wanted) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    // Beside other files, a zip is more likely an old copy than the work.
    files.push(
      ...(isArchive(path) && wanted.length === 1 ? unzip(path, bytes) : [{ path, bytes }]),
    );
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export async function listFolder(folder: FileSystemDirectoryHandle): Promise<ListedFile[]> {
  const listed: ListedFile[] = [];
  const pending = [{ prefix: "", folder }];
  for (const { prefix, folder } of pending) {
    const entries: (FileSystemDirectoryHandle | FileSystemFileHandle)[] = [];
    for await (const entry of folder.values()) entries.push(entry);
    const isBeside = (name: string): boolean => entries.some((entry) => entry.name === name);
    for (const entry of entries.filter(({ name }) => !isSkipped(name, isBeside))) {
      const path = prefix + entry.name;
      if (entry.kind === "file") listed.push({ path, file: await entry.getFile() });
      else pending.push({ prefix: `${path}/`, folder: entry });
      if (listed.length + pending.length > LIMITS.files) throw tooMuch();
    }
  }
  return listed;
}

/** Changes with each save. */
export function stampOf(listed: ListedFile[]): string {
  return JSON.stringify(
    listed.map(({ path, file }) => [path, file.size, file.lastModified]).sort(),
  );
}

function unzip(path: string, bytes: Uint8Array): HandedFile[] {
  const sizes: number[] = [];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (name.endsWith("/") || name.split("/").some((step) => isSkipped(step))) return false;
    checkSizes(sizes.concat(originalSize));
    return sizes.push(originalSize) > 0;
  };
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([name, content]) => ({
      path: name.replaceAll("\\", "/"),
      bytes: content,
    }));
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`${path} is damaged, or is not a zip.`);
  }
}

function withoutClutter(listed: ListedFile[]): ListedFile[] {
  const skippedAt = skipFinder(listed.map(({ path }) => path));
  return listed.filter(({ path }) => skippedAt(path.split("/")) < 0);
}

function checkSizes(sizes: number[]): void {
  if (sizes.length > LIMITS.files || sum(sizes, Number) > LIMITS.megabytes * 1e6) throw tooMuch();
}

function tooMuch(): UserError {
  return new UserError(
    `That is more than ${LIMITS.files} files or ${LIMITS.megabytes} MB. Choose only your work for the assignment.`,
  );
}
