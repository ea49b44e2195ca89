/** Finds courses on the disk. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize, resolve } from "node:path";
import { UserError } from "../model/errors.js";
import { displayPath, filesUnder, isFolder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";
import { suggest } from "../support/words.js";
import { assignmentIdsIn, assignmentPathIn, type CourseFiles } from "./course-files.js";

export const BUNDLED_COURSE = "course";

export function courseOnDisk(folder: string): CourseFiles {
  const disk: CourseFiles = {
    folder,
    namesIn: (path) => (isFolder(path) ? readdirSync(path).sort() : []),
    filesUnder,
    read: (path) => readFileSync(normalize(path)),
    displayPath: (path) => displayPath(normalize(path)),
  };
  return { ...disk, builtIn: { ...disk, folder: packageRoot } };
}

/** The given course, else the nearest one at or above `from`, else the built-in one. */
export function findCourse(given: string | undefined, from: string = process.cwd()): string {
  if (given === undefined) return nearestCourse(from) ?? builtInCourse();
  if (assignmentIds(given).length > 0) return resolve(given);
  const cause = isFolder(given)
    ? "it has no specs/<id>/assignment.yaml"
    : "there is no such folder";
  throw new UserError(`${given} is not a course: ${cause}.`);
}

/** A students' package carries its instructor's course in place of the three assignments. */
export function builtInCourse(): string {
  const bundled = join(packageRoot, BUNDLED_COURSE);
  return isFolder(bundled) ? bundled : packageRoot;
}

export function nearestCourse(folder: string): string | undefined {
  if (assignmentIds(folder).length > 0) return folder;
  return dirname(folder) === folder ? undefined : nearestCourse(dirname(folder));
}

export function assignmentIds(course: string): string[] {
  return assignmentIdsIn(courseOnDisk(course));
}

/** The id as the course spells it. */
export function knownId(course: string, id: string): string {
  const ids = assignmentIds(course);
  const found =
    ids.find((known) => known === id) ??
    ids.find((known) => known.toLowerCase() === id.toLowerCase());
  if (found !== undefined) return found;
  const where =
    course === builtInCourse() ? "built in" : `in ${displayPath(join(course, "specs"))}`;
  throw new UserError(`There is no assignment "${id}" ${where}. ${suggest(id, ids)}`);
}

export function assignmentPath(course: string, id: string): string {
  return assignmentPathIn(courseOnDisk(course), id);
}
