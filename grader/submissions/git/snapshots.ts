/** Follows the bytes of some files through every commit, whatever they were called at the time. */

import type { StoredFile } from "../../model/files.js";
import type { Snapshot } from "../../model/submission.js";
import { attempt } from "../../support/attempt.js";
import { sortedBy, unique } from "../../support/collections.js";
import { isoTime } from "../../support/time/times.js";
import { isArchive } from "../archive.js";
import { openZip } from "../open-archives.js";
import type { Commit } from "./graph.js";
import type { Repository } from "./repository.js";

/** Oldest first. `files` are those of the commit `graded`, and parents come first in `all`. */
export async function snapshotsOf(
  repository: Repository,
  all: Commit[],
  graded: Commit,
  files: StoredFile[],
): Promise<Snapshot[]> {
  const commits = all.filter(({ at }) => at <= graded.at);
  const wanted = new Set(files.map((file) => repository.blobOf(file)));
  const changes = repository.changesIn(commits);
  const zipped = new Map<string, string[]>();
  /** For each commit, the wanted blobs under each of its paths. */
  const trees = new Map<Commit | undefined, Map<string, string[]>>();
  const snapshots = new Map<Commit, Snapshot>();
  for (const commit of commits) {
    const tree = new Map(trees.get(commit.parents[0]));
    for (const [path, blob = ""] of changes.get(commit.id) ?? []) {
      if (blob && isArchive(path) && !zipped.has(blob))
        zipped.set(blob, await blobsInZip(repository, blob));
      const held = [blob, ...(zipped.get(blob) ?? [])].filter((each) => wanted.has(each));
      if (held.length > 0) tree.set(path, held);
      else tree.delete(path);
    }
    trees.set(commit, tree);
    const blobs = new Set([...tree.values()].flat());
    snapshots.set(commit, {
      at: isoTime(commit.at),
      writtenAt: isoTime(commit.writtenAt),
      parents: commit.parents.flatMap((parent) => snapshots.get(parent) ?? []),
      holds: (file) => blobs.has(repository.blobOf(file)),
      dropped: () =>
        repository.filesAt(commit).files.filter((file) => !wanted.has(repository.blobOf(file))),
    });
  }
  return sortedBy([...snapshots.values()], ({ at }) => [Date.parse(at)]);
}

async function blobsInZip(repository: Repository, blob: string): Promise<string[]> {
  const zip = repository.fileOf("work.zip", blob, repository.sizeOf(blob));
  const found = await openZip(zip, [zip]);
  if ("fault" in found) return [];
  // An old zip with a damaged entry holds the rest all the same.
  return unique(found.files.flatMap((file) => attempt(() => repository.blobOf(file)) ?? []));
}
