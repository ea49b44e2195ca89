/** Grades source text that a test holds in memory. The programs still run on real ptys. */

import { basename, join } from "node:path";
import { loadAssignment, loadAssignments } from "../course/load.js";
import { grade } from "../grade.js";
import { createLanguages } from "../languages/index.js";
import type { Assignment } from "../model/course/assignment.js";
import type { Grade } from "../model/results/grade.js";
import type { Work } from "../model/work.js";
import type { GradeOptions } from "../pipeline/options.js";
import { ptyExecutor } from "../run/pty/executor.js";
import { readFolder } from "../submissions/read-folder.js";
import { recognise } from "../submissions/recognise.js";
import { textFile } from "../support/content.js";
import { filesUnder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";
import { folderWith } from "./folders.js";
import { needs } from "./needs.js";

export type Files = Record<string, string>;
export type Edit = [from: string | RegExp, to: string];

export const languages = createLanguages();
export const executor = ptyExecutor();

const loaded = new Map<string, Assignment>();

export function builtIn(id: string): Assignment {
  const assignment = loaded.get(id) ?? loadAssignment(packageRoot, id);
  loaded.set(id, assignment);
  return assignment;
}

/** The files of a folder of the project. */
export function filesIn(folder: string): Files {
  return Object.fromEntries(
    filesUnder(join(packageRoot, folder)).map(({ path, read }) => [path, read().toString()]),
  );
}

/**
 * Makes each edit in the first file where it applies. An edit that applies nowhere is a broken
 * test.
 */
export function edited(files: Files, ...edits: Edit[]): Files {
  const result = { ...files };
  for (const [from, to] of edits) {
    const change = (text: string): string =>
      typeof from === "string" ? text.replace(from, () => to) : text.replace(from, to);
    const target = Object.entries(result).find(([, text]) => change(text) !== text);
    if (!target) throw new Error(`No file holds ${from}`);
    result[target[0]] = change(target[1]);
  }
  return result;
}

export function workFor(assignment: Assignment, files: Files): Work {
  const stored = Object.entries(files).map(([path, text]) => textFile(path, text));
  const [work] = recognise(
    { student: "sam", location: ".", files: stored, refused: [] },
    [assignment],
    languages,
  );
  if (!work) throw new Error(`These files are no work for ${assignment.id}`);
  if (work.language.id === "python") needs("python3");
  return work;
}

/** A sample's work on each built-in assignment. */
export function worksOf(student: string): Work[] {
  const submission = readFolder(`${packageRoot}/submissions/${student}`);
  const works = recognise(submission, loadAssignments(packageRoot), languages);
  if (works.some(({ language }) => language.id === "python")) needs("python3");
  return works;
}

export function gradeFiles(
  assignment: Assignment,
  files: Files,
  options?: Partial<GradeOptions>,
): Promise<Grade> {
  // The search for a fix takes time, so a test that wants it says so.
  return grade(workFor(assignment, files), { executor, quick: true, ...options });
}

/**
 * An assignment with one file, `program`, and one part, `main`, of 10 points. `part` adds keys to
 * that part.
 */
export function tinyAssignment(
  fixture: string,
  { rest = "", part = "", files = {} as Files } = {},
): Assignment {
  const course = folderWith({
    "specs/tiny/assignment.yaml": `version: 1\ntitle: Tiny\nfiles: [program]\nparts:\n  - { id: main, points: 10, ${part} }\n${rest}`,
    "fixtures/tiny/main.yaml": fixture,
    ...files,
  });
  return loadAssignment(course, "tiny");
}

export function failing({ parts }: Grade): string[] {
  return parts.flatMap(({ checks }) =>
    checks.filter(({ status }) => status !== "passed").map(({ id }) => id),
  );
}

export function codesOf({ findings }: Grade): string[] {
  return findings.map(({ code }) => code);
}

/** The files of the correct Python sample that belong to one assignment. */
export function pythonSolution(id: string): Files {
  const names = builtIn(id).files.map(({ name }) => `${name}.py`);
  return Object.fromEntries(
    Object.entries(filesIn("submissions/erin")).filter(([path]) => names.includes(basename(path))),
  );
}
