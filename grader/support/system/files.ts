import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative } from "node:path";
import { DiskFull, UserError } from "../../model/errors.js";
import type { StoredFile } from "../../model/files.js";
import { attempt } from "../attempt.js";

/**
 * Every file under one of the course's own folders, in a fixed order. A missing folder has none.
 */
export function filesUnder(folder: string, prefix = ""): StoredFile[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules")
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      // Another process's draft can go between the listing and this.
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return [];
      if (stats.isDirectory()) return filesUnder(path, `${prefix}${name}/`);
      return [{ path: prefix + name, size: stats.size, read: () => readFileSync(path) }];
    });
}

export function isFolder(path: string | Buffer): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function writeWithFolders(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  } catch (error) {
    throw namingFullDisk(error, path);
  }
}

/** The system's own error names no path. */
export function namingFullDisk(error: unknown, path: string): unknown {
  const isFull = /^(ENOSPC|EDQUOT)$/.test((error as NodeJS.ErrnoException).code ?? "");
  return isFull ? new DiskFull(path) : error;
}

/** A folder of our own under the temporary one. */
export function makeTemporaryFolder(): string {
  try {
    return realpathSync(mkdtempSync(join(tmpdir(), "grade-")));
  } catch (error) {
    throw namingFullDisk(error, tmpdir());
  }
}

/**
 * A reader sees the old content or the new, never a part. With `flush`, it returns once that is on
 * the disk. The package `atomically` would not do: on a full disk it puts half a file in place.
 */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { flush = false } = {},
): void {
  let draft: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Such as /dev/stdout, which must not be replaced.
    if (existing && !existing.isFile()) {
      writeFileSync(path, content);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    mkdirSync(dirname(target), { recursive: true });
    draft = `${target}.${process.pid}.tmp`;
    writeFileSync(draft, content, { flush });
    if (existing) chmodSync(draft, existing.mode);
    renameSync(draft, target);
    // Not every file system can flush a folder.
    if (flush) attempt(() => flushFolder(dirname(target)));
  } catch (error) {
    attempt(() => draft && rmSync(draft));
    throw namingFolder(error, dirname(path));
  }
}

const WRITE_FAILURES: Record<string, string> = {
  EROFS: "it is on a read-only file system",
  EACCES: "you have no permission to write there",
  EPERM: "it is read-only, or a file in it is locked",
  EBUSY: "another program has a file in it open",
  ENOTDIR: "a file stands where a folder should be",
  EEXIST: "a file stands where a folder should be",
};

/** The system's own error names a temporary file, and gives its cause as a code. */
export function namingFolder(error: unknown, folder: string): unknown {
  const cause = WRITE_FAILURES[(error as NodeJS.ErrnoException).code ?? ""];
  return cause
    ? new UserError(`Nothing can be written in the folder ${folder}: ${cause}.`)
    : namingFullDisk(error, folder);
}

function flushFolder(folder: string): void {
  const descriptor = openSync(folder, "r");
  attempt(() => fsyncSync(descriptor));
  closeSync(descriptor);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith("../") && !isAbsolute(way);
}

/** A path as the user would type it from the current folder. */
export function displayPath(path: string): string {
  return isInside(process.cwd(), path) ? relative(process.cwd(), path) || "." : path;
}
