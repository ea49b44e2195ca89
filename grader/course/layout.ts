/** Where things live in a course folder. */

import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Helper } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import { displayPath, filesUnder, isFolder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";
import { suggest } from "../support/words.js";

const COMMON = "_common";
export const BUNDLED_COURSE = "course";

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
  return isFolder(join(packageRoot, BUNDLED_COURSE))
    ? join(packageRoot, BUNDLED_COURSE)
    : packageRoot;
}

export function nearestCourse(folder: string): string | undefined {
  if (assignmentIds(folder).length > 0) return folder;
  return dirname(folder) === folder ? undefined : nearestCourse(dirname(folder));
}

export function assignmentIds(course: string): string[] {
  return subfolders(join(course, "specs")).filter((id) => existsSync(assignmentPath(course, id)));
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

export function specFolder(course: string, id: string): string {
  return join(course, "specs", id);
}

export function commonFolder(course: string): string {
  return specFolder(course, COMMON);
}

export function assignmentPath(course: string, id: string): string {
  const folder = specFolder(course, id);
  const saved = isFolder(folder)
    ? readdirSync(folder).find((name) => /^assignment\.ya?ml$/i.test(name))
    : undefined;
  return join(folder, saved ?? "assignment.yaml");
}

export function fixtureFolder(course: string, id: string): string {
  return join(course, "fixtures", id);
}

export function fixturePaths(course: string, id: string): string[] {
  const folder = fixtureFolder(course, id);
  return filesUnder(folder).flatMap(({ path }) =>
    /\.ya?ml$/i.test(path) ? join(folder, path) : [],
  );
}

export function referenceFolder(course: string, id: string): string {
  return join(course, "reference", id);
}

export function referenceFiles(course: string, id: string): StoredFile[] {
  return filesUnder(referenceFolder(course, id)).filter(
    ({ path }) => !path.includes("__pycache__/"),
  );
}

export function providedFolder(spec: string, language: string): string {
  return join(spec, language, "provided");
}

export function starterFolder(course: string, id: string, language: string): string {
  return join(specFolder(course, id), language, "starter");
}

/** By language. The assignment's own helpers win over the course's, and those over the grader's. */
export function helpersOf(course: string, id: string): Record<string, Helper[]> {
  const layers = [commonFolder(packageRoot), commonFolder(course), specFolder(course, id)];
  const helpers: Record<string, Helper[]> = {};
  layers.forEach((layer, index) => {
    for (const language of subfolders(layer)) {
      const files: StoredFile[] = filesUnder(providedFolder(layer, language));
      const kept = (helpers[language] ?? []).filter(
        (lower) => !files.some(({ path }) => path === lower.path),
      );
      helpers[language] = [...kept, ...files.map((file) => ({ ...file, fallback: index === 0 }))];
    }
  });
  return helpers;
}

/** By language. */
export function startersOf(course: string, id: string): Record<string, StoredFile[]> {
  const languages = subfolders(specFolder(course, id));
  return Object.fromEntries(
    languages.map((language) => [language, filesUnder(starterFolder(course, id, language))]),
  );
}

function subfolders(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => isFolder(join(folder, name)))
    .sort();
}
