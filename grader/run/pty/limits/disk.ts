import { statfsSync } from "node:fs";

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
