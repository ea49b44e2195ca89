/** `--results`: a file for each student and assignment. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import * as z from "zod";
import { messageOf, UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { attempt } from "../../support/attempt.js";
import { unique } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { filesUnder, isFolder, namingFolder, writeAtomically } from "../../support/system/files.js";
import { suggest, withoutAccents } from "../../support/words.js";

const RESULTS_VERSION = 1;

const points = { score: z.number().nullable(), maxScore: z.number() };
const check = z.looseObject({ id: z.string(), status: z.string(), ...points, score: z.number() });
const part = z.looseObject({
  id: z.string(),
  title: z.string(),
  ...points,
  checks: z.array(check),
});

/** What reports rely on. Fields that a later release adds pass through. */
const storedShape = z.object({
  version: z.literal(RESULTS_VERSION),
  /** Stands for everything that the grade depends on. */
  key: z.string(),
  /** Of the assignment. The first release stored none of these three. */
  edition: z.string().optional(),
  /** Relative to the results folder. Empty for the built-in course. */
  course: z.string().optional(),
  /** Where the work was, relative to the results folder. Absent where an LMS says whose it is. */
  origin: z.string().optional(),
  result: z.looseObject({
    student: z.string(),
    assignment: z.string(),
    title: z.string(),
    ...points,
    parts: z.array(part),
    findings: z.array(
      z.looseObject({ code: z.string(), message: z.string(), checks: z.array(z.string()) }),
    ),
  }),
});

export type StoredResult = Omit<z.infer<typeof storedShape>, "version" | "result"> & {
  result: Grade;
};

interface FolderContents {
  stored: StoredResult[];
  /** A message for each file that cannot be read. */
  problems: string[];
}

/** The two sheets that the staff edit. */
export type SheetKind = "marks" | "extensions";

class NewerVersion extends UserError {}

export class ResultsFolder {
  constructor(readonly path: string) {}

  /** Results hold what hidden cases found, so the folder is its owner's alone. */
  create(): void {
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
    } catch (error) {
      throw namingFolder(error, this.path);
    }
  }

  /** A damaged file counts as none, and is written afresh. */
  find(assignment: string, student: string): StoredResult | undefined {
    const path = this.pathOf(assignment, student);
    try {
      return existsSync(path) ? readStored(path) : undefined;
    } catch (error) {
      if (error instanceof NewerVersion) throw error;
      return undefined;
    }
  }

  store({ key, edition, course, origin, result }: StoredResult): void {
    const stored = { version: RESULTS_VERSION, key, edition, course, origin, result };
    const text = JSON.stringify(stored, null, 1);
    writeAtomically(this.pathOf(result.assignment, result.student), `${text}\n`);
  }

  /** Every result, or one assignment's. */
  readAll(assignment?: string): FolderContents {
    if (!isFolder(this.path)) throw new UserError(`${this.path}: there is no such folder.`);
    const contents: FolderContents = { stored: [], problems: [] };
    const folder = assignment === undefined ? "" : `${fileNameFor(assignment)}/`;
    for (const { path } of filesUnder(join(this.path, folder), folder)) {
      try {
        if (/^[^/]+\/[^/]+\.json$/.test(path))
          contents.stored.push(this.readInPlace(join(this.path, path)));
      } catch (error) {
        contents.problems.push(messageOf(error));
      }
    }
    return contents;
  }

  /** Those that have a result. It reads only one of each. */
  assignments(): { id: string; title: string }[] {
    const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder).sort()) ?? [];
    return namesIn(this.path).flatMap((folder) => {
      for (const name of namesIn(join(this.path, folder)).filter((each) =>
        each.endsWith(".json"),
      )) {
        const { result } = attempt(() => readStored(join(this.path, folder, name))) ?? {};
        if (result && fileNameFor(result.assignment) === folder)
          return { id: result.assignment, title: result.title };
      }
      return [];
    });
  }

  /** What a command on stored results starts from. It throws where that would be nothing. */
  readWanted(assignments?: string[]): FolderContents {
    const { path } = this;
    const { stored: all, problems } = this.readAll();
    if (all.length + problems.length === 0)
      throw new UserError(
        `${path} holds no results. Make some with: grade <class> --results ${path}`,
      );
    const known = assignmentsIn(all);
    const lacking = assignments?.find((id) => !known.includes(id));
    const stored = all.filter(({ result }) => (assignments ?? known).includes(result.assignment));
    if (lacking === undefined) return { stored, problems };
    const lack = `${path} holds no results for "${lacking}". ${suggest(lacking, known)}`;
    throw new UserError([...problems, lack].join("\n"));
  }

  /** A path as a stored result holds it. */
  relativePath(path: string): string {
    return relative(realpathSync(this.path), attempt(() => realpathSync(path)) ?? resolve(path));
  }

  absolutePath(stored: string): string {
    return resolve(realpathSync(this.path), stored);
  }

  folderOf(assignment: string): string {
    return join(this.path, fileNameFor(assignment));
  }

  /** The folder of the markers' own files. */
  journalsPath(assignment: string): string {
    return join(this.folderOf(assignment), "marks");
  }

  /** The folder of records by which a copy is noticed, and a merge knows what is newer. */
  historyPath(assignment: string, of: SheetKind | "results"): string {
    return join(this.folderOf(assignment), "history", of);
  }

  /** In whatever letter case it was saved. */
  sheetPath(assignment: string, kind: SheetKind): string {
    const [folder, name] = [this.folderOf(assignment), `${kind}.csv`];
    const saved = existsSync(join(folder, name))
      ? name
      : attempt(() => readdirSync(folder))?.find((each) => each.toLowerCase() === name);
    return join(folder, saved ?? name);
  }

  private readInPlace(path: string): StoredResult {
    const stored = readStored(path);
    const { assignment, student } = stored.result;
    const expected = this.pathOf(assignment, student);
    if (expected === path || !existsSync(expected)) return stored;
    throw new UserError(
      `${path}: this is a second result for ${student}, and was passed over. Keep one, as ${expected}.`,
    );
  }

  pathOf(assignment: string, student: string): string {
    return join(this.folderOf(assignment), `${fileNameFor(student)}.json`);
  }
}

export function gradesIn(stored: StoredResult[]): Grade[] {
  return stored.map(({ result }) => result);
}

export function assignmentsIn(stored: StoredResult[]): string[] {
  return unique(stored.map(({ result }) => result.assignment));
}

/** Tells one student's result for one assignment from all the others in a folder. */
export function resultId({ assignment, student }: Pick<Grade, "assignment" | "student">): string {
  return `${assignment}\0${student}`;
}

/** Safe on any file system, and distinct for distinct names even where letter case is not. */
export function fileNameFor(name: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,80}$/.test(name)) return name;
  return `${plainName(name).toLowerCase().slice(0, 60)}.${createHash("sha256").update(name).digest("hex").slice(0, 10)}`;
}

/** Letters, digits and dashes alone, since Canvas and Moodle split a name at its underscores. */
export function plainName(name: string): string {
  const words = withoutAccents(name).match(/[a-z0-9]+/gi);
  return words?.join("-") ?? "student";
}

function readStored(path: string): StoredResult {
  let data: { version?: unknown } | null;
  try {
    data = JSON.parse(decodeText(readFileSync(path)));
  } catch (error) {
    throw new UserError(
      `${path}: this result is damaged (${messageOf(error)}). Grade the class again to replace it.`,
    );
  }
  if (typeof data?.version === "number" && data.version > RESULTS_VERSION) {
    throw new NewerVersion(
      `${path}: this result was written by a newer release of grade. Upgrade to use it.`,
    );
  }
  const [issue] = storedShape.safeParse(data).error?.issues ?? [];
  if (issue)
    throw new UserError(
      `${path}: this is not a result of grade's (at ${issue.path.join(".") || "the top"}: ${issue.message}).`,
    );
  return data as StoredResult;
}
