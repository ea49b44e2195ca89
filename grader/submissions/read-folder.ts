import { lstatSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { messageOf, UserError } from "../model/errors.js";
import type { Submission } from "../model/submission.js";
import { attempt } from "../support/attempt.js";
import { isInside } from "../support/system/files.js";
import { type DiskEntry, entriesOf, onDisk, realPath } from "./disk-entry.js";
import { asSubmission, emptyListing, type Listing, stepsOf } from "./listing.js";
import { isSkipped } from "./skipped.js";

interface Walk {
  depth?: number;
  /** Real paths of our own output, which is nobody's work. */
  exclude?: string[];
  /** It holds many students' files, so no link is safe and no size is too large. */
  shared?: boolean;
}

/** Listing stops here, which is past any limit that an assignment may set. */
const MOST_LISTED = 10_001;

/** A student's folder. No content is read until it is needed. */
export function readFolder(location: string, walk: Walk = {}): Submission {
  return asSubmission(basename(resolve(location)), location, listFolder(onDisk(location), walk));
}

/** One named file is graded with its neighbours at hand, since it may import them. */
export function readPath(location: string, exclude: string[] = []): Submission {
  const stats = statSync(onDisk(location), { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${location}: there is no such file or folder.`);
  if (stats.isDirectory()) return readFolder(location, { exclude });
  const real = realPath(onDisk(location)).toString();
  const chosen = stepsOf(basename(real))?.join("/");
  return { ...readFolder(dirname(real), { depth: 0, exclude }), location, chosen };
}

export function listFolder(
  folder: Buffer,
  { depth = Number.POSITIVE_INFINITY, exclude = [], shared = false }: Walk = {},
): Listing {
  const root = realPath(folder);
  const listing = emptyListing();
  const isRefused = ({ path, kind }: DiskEntry): boolean =>
    kind.isSymbolicLink() &&
    (shared || !isInside(root.toString("latin1"), realPath(path).toString("latin1")));
  // Shallow folders first, so that the work itself is listed before the cap is met.
  const pending = [{ prefix: "", disk: root }];
  for (const { prefix, disk } of pending) {
    const entries = entriesOrNone(disk, prefix, listing);
    if (entries.length === 0 && submodulesOf(root).includes(prefix.slice(0, -1)))
      listing.submodules.push(prefix.slice(0, -1));
    for (const entry of entries) {
      if (!shared && listing.files.length + pending.length > MOST_LISTED) return listing;
      if (exclude.includes(entry.path.toString())) continue;
      const steps = stepsOf(prefix + entry.name.replace(/^\\+/, ""));
      const path = steps?.join("/");
      if (!steps || !path) listing.refused.push(prefix + entry.name);
      else if (entry.kind.isDirectory()) {
        listing.folders.push(`${path}/`);
        if (steps.length <= depth) pending.push({ prefix: `${path}/`, disk: entry.path });
      } else if (!steps.some((step) => isSkipped(step))) {
        const stats = attempt(() => (isRefused(entry) ? undefined : statSync(entry.path)));
        if (!stats) listing.refused.push(path);
        else if (stats.isFile())
          listing.files.push({ path, size: stats.size, read: () => readFileSync(entry.path) });
      }
    }
  }
  return listing;
}

/** A plain clone leaves an empty folder for each. */
function submodulesOf(root: Buffer): string[] {
  const path = Buffer.concat([root, Buffer.from("/.gitmodules")]);
  const text = attempt(() => lstatSync(path).isFile() && readFileSync(path, "utf8")) || "";
  return [...text.matchAll(/^\s*path\s*=\s*(.*\S)/gm)].map(([, folder = ""]) => folder);
}

/** One folder that cannot be opened must not stop a whole class. */
function entriesOrNone(folder: Buffer, path: string, listing: Listing): DiskEntry[] {
  try {
    return entriesOf(folder);
  } catch (error) {
    listing.unreadable.push({ path, message: messageOf(error) });
    return [];
  }
}
