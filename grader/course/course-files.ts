/** A course's files, on a disk or not, and where each kind of them lives. */

import { normalize } from "pathe";
import type { Helper } from "../model/course/assignment.js";
import type { StoredFile } from "../model/files.js";
import { unique } from "../support/collections.js";

/** Every path that it is given starts with its `folder`. A folder that is missing holds nothing. */
export interface CourseFiles {
  folder: string;
  /** Of the files and folders directly in it, sorted. */
  namesIn(folder: string): string[];
  /** By their paths from that folder, without the hidden ones. */
  filesUnder(folder: string): StoredFile[];
  /** Throws if there is no such file. */
  read(path: string): Uint8Array;
  /** As a message names it. */
  displayPath(path: string): string;
  /** The grader's own course, whose common helpers every course gets. */
  builtIn?: CourseFiles;
}

const RUBRIC = /^assignment\.ya?ml$/i;

/** The files have paths from the top of the course, such as `specs/hello/assignment.yaml`. */
export function listedCourse(files: StoredFile[], builtIn?: CourseFiles): CourseFiles {
  // The order of a walk of the disk, on which an edition depends.
  const keyOf = ({ path }: StoredFile): string => path.replaceAll("/", "\0");
  const sorted = files.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const under = (folder: string): StoredFile[] =>
    sorted
      .filter(({ path }) => path.startsWith(`${folder}/`))
      .map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
  return {
    folder: "",
    namesIn: (folder) => unique(under(folder).map(({ path }) => path.replace(/\/.*/s, ""))),
    filesUnder: (folder) =>
      under(folder).filter(({ path }) => !/(^|\/)(\.|node_modules(\/|$))/.test(path)),
    read(path) {
      const file = byPath.get(normalize(path));
      if (!file) throw new Error(`There is no file ${path}.`);
      return file.read();
    },
    displayPath: normalize,
    builtIn,
  };
}

export function specFolder(course: string, id: string): string {
  return inside(course, `specs/${id}`);
}

export function commonFolder(course: string): string {
  return specFolder(course, "_common");
}

export function fixtureFolder(course: string, id: string): string {
  return inside(course, `fixtures/${id}`);
}

export function referenceFolder(course: string, id: string): string {
  return inside(course, `reference/${id}`);
}

export function furtherCasesPath(course: string, id: string): string {
  return `${specFolder(course, id)}/further-cases.yaml`;
}

export function providedFolder(spec: string, language: string): string {
  return `${spec}/${language}/provided`;
}

export function starterFolder(course: string, id: string, language: string): string {
  return `${specFolder(course, id)}/${language}/starter`;
}

export function assignmentIdsIn({ folder, namesIn }: CourseFiles): string[] {
  return namesIn(inside(folder, "specs")).filter((id) =>
    namesIn(specFolder(folder, id)).some((name) => RUBRIC.test(name)),
  );
}

export function assignmentPathIn({ folder, namesIn }: CourseFiles, id: string): string {
  const spec = specFolder(folder, id);
  return `${spec}/${namesIn(spec).find((name) => RUBRIC.test(name)) ?? "assignment.yaml"}`;
}

export function courseDefaultsPathIn({ folder, namesIn }: CourseFiles): string | undefined {
  const name = namesIn(inside(folder, "specs")).find((each) => /^course\.ya?ml$/i.test(each));
  return name && inside(folder, `specs/${name}`);
}

export function fixturePathsIn({ folder, filesUnder }: CourseFiles, id: string): string[] {
  const fixtures = fixtureFolder(folder, id);
  return filesUnder(fixtures).flatMap(({ path }) =>
    /\.ya?ml$/i.test(path) ? `${fixtures}/${path}` : [],
  );
}

export function referenceFilesIn({ folder, filesUnder }: CourseFiles, id: string): StoredFile[] {
  return filesUnder(referenceFolder(folder, id)).filter(
    ({ path }) => !path.includes("__pycache__/"),
  );
}

/** By language. The assignment's own helpers win over the course's, and those over the grader's. */
export function helpersIn(course: CourseFiles, id: string): Record<string, Helper[]> {
  const helpers: Record<string, Helper[]> = {};
  const lay = ({ namesIn, filesUnder }: CourseFiles, spec: string, fallback: boolean): void => {
    for (const language of namesIn(spec)) {
      const files = filesUnder(providedFolder(spec, language));
      const kept = (helpers[language] ?? []).filter(
        (lower) => !files.some(({ path }) => path === lower.path),
      );
      helpers[language] = [...kept, ...files.map((file) => ({ ...file, fallback }))];
    }
  };
  if (course.builtIn) lay(course.builtIn, commonFolder(course.builtIn.folder), true);
  lay(course, commonFolder(course.folder), false);
  lay(course, specFolder(course.folder, id), false);
  return withFiles(Object.entries(helpers));
}

/** By language. */
export function startersIn(course: CourseFiles, id: string): Record<string, StoredFile[]> {
  const { folder, namesIn, filesUnder } = course;
  return withFiles(
    namesIn(specFolder(folder, id)).map((name) => [
      name,
      filesUnder(starterFolder(folder, id, name)),
    ]),
  );
}

function withFiles<File>(languages: [string, File[]][]): Record<string, File[]> {
  return Object.fromEntries(languages.filter(([, files]) => files.length > 0));
}

/** Not `pathe`'s `join`, which would change a backslash in the name of a folder on the disk. */
function inside(folder: string, path: string): string {
  return folder.replace(/[^/]$/, "$&/") + path;
}
