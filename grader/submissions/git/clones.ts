/** A folder of cloned repositories, or one of them. */

import { basename, join, resolve } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Submission } from "../../model/submission.js";
import { isFolder } from "../../support/system/files.js";
import type { Discovery, Reading } from "../discover.js";
import { entriesOf, onDisk, realPath } from "../disk-entry.js";
import { asSubmission, emptyListing } from "../listing.js";
import { Repository } from "./repository.js";

/** Its submissions have no files yet. `among` says that other paths were given too. */
export function findClones(
  location: string,
  { force, exclude = [] }: Pick<Discovery, "force" | "exclude">,
  among: boolean,
): Reading {
  if (!isFolder(location))
    throw new UserError(
      `${location}: --as-of reads a folder of cloned repositories, and this is no folder.`,
    );
  const cloneAt = (folder: string): Submission =>
    asSubmission(basename(resolve(folder)), folder, emptyListing());
  const children = entriesOf(realPath(onDisk(location)))
    .filter(({ path }) => isFolder(path) && !exclude.includes(path.toString()))
    .map(({ name }) => join(location, name));
  const isOwn = Repository.at(location) !== undefined;
  const isClass = children.filter((child) => Repository.at(child)).length > (isOwn ? 1 : 0);
  if (force ? force === "class" : isClass)
    return { kind: "class", location, submissions: children.map(cloneAt) };
  if (isOwn || among) return { kind: "student", location, submissions: [cloneAt(location)] };
  throw new UserError(
    `${location} is no git repository, and holds none. Leave out --as-of to grade the files on disk.`,
  );
}
