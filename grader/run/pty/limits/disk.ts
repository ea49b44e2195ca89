/** How much a program has written, and whether the disk has been full while it ran. */
import { lstatSync, readdirSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../../support/attempt.js";

export interface DiskUse {
  bytes: number;
  entries: number;
}

/** A file system refuses writes a little before it is quite full. */
const NEARLY_FULL = { bytes: 256 * 1024, entries: 8 };

let sightings = 0;

/**
 * Counts the times that any job has found the temporary disk full. Every job looks before it frees
 * space, so a program that met a full disk sees this number change, whoever filled it.
 */
export function fullDiskSightings(folder: string): number {
  const { bavail, bsize, blocks, files, ffree } = statfsSync(folder);
  // A file system with no such limit gives a total of 0.
  if (
    (blocks > 0 && bavail * bsize < NEARLY_FULL.bytes) ||
    (files > 0 && ffree < NEARLY_FULL.entries)
  )
    sightings++;
  return sightings;
}

/** It stops counting once it has passed `mostEntries`. */
export function diskUseOf(root: string, mostEntries: number): DiskUse {
  const use = { bytes: 0, entries: 0 };
  const folders = [root];
  for (const folder of folders) {
    const names = attempt(() => readdirSync(folder)) ?? [];
    use.entries += names.length;
    if (use.entries > mostEntries) break;
    for (const path of names.map((name) => join(folder, name))) {
      const stats = attempt(() => lstatSync(path));
      if (stats?.isDirectory()) folders.push(path);
      else use.bytes += stats?.size ?? 0;
    }
  }
  return use;
}
