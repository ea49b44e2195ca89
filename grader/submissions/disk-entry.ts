/** Folders and files by the bytes of their names, which need not be UTF-8. */

import { type Dirent, existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { decodeName } from "../support/decode.js";
import { isSkipped } from "./skipped.js";

export interface DiskEntry {
  /** As text: in Windows-1252 where it is not UTF-8. */
  name: string;
  path: Buffer;
  kind: Pick<Dirent, "isDirectory" | "isSymbolicLink">;
}

/** In a fixed order, without what is skipped. */
export function entriesOf(folder: Buffer): DiskEntry[] {
  // Latin-1 keeps every byte.
  const found = readdirSync(folder, { withFileTypes: true, encoding: "latin1" });
  const holds = (name: string): boolean => found.some((entry) => entry.name === name);
  return found
    .filter(({ name }) => !isSkipped(name, holds))
    .map((entry): DiskEntry => {
      const bytes = Buffer.from(entry.name, "latin1");
      const name = decodeName(bytes);
      return { name, path: Buffer.concat([folder, Buffer.from("/"), bytes]), kind: entry };
    })
    .sort((a, b) => Buffer.compare(a.path, b.path));
}

/** Node replaces the bytes of an argument that are not UTF-8, so such a path is looked up again. */
export function onDisk(location: string): Buffer {
  if (!location.includes("\uFFFD") || existsSync(location)) return Buffer.from(location);
  const parent = onDisk(dirname(location));
  const alike = (existsSync(parent) ? entriesOf(parent) : []).filter(
    ({ path }) => basename(path.toString()) === basename(location),
  );
  return alike.length === 1 && alike[0] ? alike[0].path : Buffer.from(location);
}

export function realPath(path: Buffer): Buffer {
  return realpathSync.native(path, "buffer");
}
