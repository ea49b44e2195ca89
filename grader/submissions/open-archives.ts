/** Replaces the zips in a submission by their files. */

import { messageOf } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import type { Submission } from "../model/submission.js";
import { sum } from "../support/collections.js";
import { code } from "../support/words.js";
import { isArchive, isPacked } from "./archive.js";
import { type Listing, withoutDrive } from "./listing.js";
import { readZip } from "./read-zip.js";
import { type Catalogue, recognise } from "./recognise.js";

type Problem = NonNullable<Submission["problem"]>;

/** For each zip that a student hands in, with all that it holds. */
const LIMITS = { megabytes: 50, packedMegabytes: 500, files: 10_000, depth: 2 };

/** Where there is work outside it, a zip that holds none is left shut, and can cost nothing. */
export async function withArchivesOpened(
  submission: Submission,
  { assignments, languages }: Catalogue,
): Promise<Submission> {
  const packed = submission.files.filter(({ path }) => isPacked(path));
  if (packed.length === 0) return submission;
  const opened = new Map<StoredFile, Listing>();
  let problem: Problem | undefined;
  for (const zip of packed.filter(({ path }) => isArchive(path))) {
    const found = await openZip(zip, submission.files);
    if ("fault" in found) problem ??= found;
    else opened.set(zip, found);
  }

  const holdsWork = (files: StoredFile[], refused: string[] = []): boolean =>
    recognise({ ...submission, files, refused }, assignments, languages).length > 0;
  const withWork = new Map([...opened].filter(([, { files }]) => holdsWork(files)));
  const hasWork = withWork.size > 0 || holdsWork(submission.files, submission.refused);
  const kept = hasWork ? withWork : opened;
  const outside = submission.files.filter((file) => !kept.has(file));
  return {
    ...submission,
    files: outside.concat([...kept.values()].flatMap(({ files }) => files)),
    refused: submission.refused.concat([...kept.values()].flatMap(({ refused }) => refused)),
    unopened: packed.filter((file) => !opened.has(file)).map(({ path }) => path),
    problem: submission.problem ?? (hasWork ? undefined : problem),
  };
}

export async function openZip(
  zip: StoredFile,
  beside: StoredFile[],
  depth = 1,
): Promise<Listing | Problem> {
  const listing = await listingOf(zip, depth);
  if ("fault" in listing) return listing;
  const { refused } = listing;
  const files = listing.files.filter(({ path }) => !isArchive(path));
  const problems: Problem[] = [];
  for (const inner of listing.files.filter(({ path }) => isArchive(path))) {
    const found = await openZip(inner, listing.files, depth + 1);
    if ("fault" in found) problems.push(found);
    files.push(...("fault" in found ? [inner] : found.files));
    refused.push(...("fault" in found ? [] : found.refused));
    const excess = excessOf(files, zip);
    if (excess) return excess;
  }
  if (problems[0] && problems.length === files.length) return problems[0];
  const prefix = folderFor(zip, beside);
  return { ...listing, files: files.map((file) => ({ ...file, path: prefix + file.path })) };
}

/** Where its files go: a folder of its name, with the extension where that is taken. */
function folderFor(zip: StoredFile, beside: StoredFile[]): string {
  // A lone archive is the submission itself, and reports need not mention it.
  if (beside.length === 1) return "";
  const asFolder = ({ path }: StoredFile): string =>
    withoutDrive(`${path.replace(/\.zip$/i, "")}/`);
  const isTaken = beside.some(
    (other) => other !== zip && asFolder(other).startsWith(asFolder(zip)),
  );
  return isTaken ? `${zip.path}/` : asFolder(zip);
}

async function listingOf(zip: StoredFile, depth: number): Promise<Listing | Problem> {
  if (depth > LIMITS.depth)
    return theirs(`It holds zip files more than ${LIMITS.depth} deep, so it was not opened.`);
  if (zip.size > LIMITS.packedMegabytes * 1e6)
    return theirs(`${code(zip.path)} is over ${LIMITS.packedMegabytes} MB, so it was not opened.`);
  try {
    const listing = await readZip(zip.read());
    return excessOf(listing.files, zip) ?? listing;
  } catch (error) {
    if (error instanceof Error && "syscall" in error)
      return { fault: "ours", message: error.message };
    return theirs(`${code(zip.path)} cannot be opened: ${messageOf(error)}`);
  }
}

function excessOf(files: StoredFile[], zip: StoredFile): Problem | undefined {
  if (files.length > LIMITS.files)
    return theirs(`${code(zip.path)} cannot be opened: it holds too many files.`);
  return sum(files, ({ size }) => size) > LIMITS.megabytes * 1e6
    ? theirs(`It unpacks to more than ${LIMITS.megabytes} MB, so it was not opened.`)
    : undefined;
}

function theirs(message: string): Problem {
  return { fault: "theirs", message };
}
