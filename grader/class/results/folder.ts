/** `--results`: a file for each student and assignment. */

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import * as z from "zod";
import { messageOf, UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { attempt } from "../../support/attempt.js";
import { decodeText } from "../../support/decode.js";
import { filesUnder, isFolder, namingFolder, writeAtomically } from "../../support/system/files.js";
import { withoutAccents } from "../../support/words.js";

const RESULTS_VERSION = 1;

export interface StoredResult {
  /** Stands for everything that the grade depends on. */
  key: string;
  /** Of the assignment. The first release stored none of these three. */
  edition?: string;
  /** Relative to the results folder. Empty for the built-in course. */
  course?: string;
  /** Where the work was, relative to the results folder. Absent where an LMS says whose it is. */
  origin?: string;
  result: Grade;
}

const points = z.number().nullable();
const checkShape = z.looseObject({
  id: z.string(),
  status: z.string(),
  score: z.number(),
  maxScore: z.number(),
});

/** What reports rely on. Fields that a later release adds pass through. */
const storedShape = z.object({
  version: z.literal(RESULTS_VERSION),
  key: z.string(),
  edition: z.string().optional(),
  course: z.string().optional(),
  origin: z.string().optional(),
  result: z.looseObject({
    ...{
      student: z.string(),
      assignment: z.string(),
      title: z.string(),
      score: points,
      maxScore: z.number(),
    },
    parts: z.array(
      z.looseObject({
        id: z.string(),
        title: z.string(),
        score: points,
        maxScore: z.number(),
        checks: z.array(checkShape),
      }),
    ),
    findings: z.array(
      z.looseObject({ code: z.string(), message: z.string(), checks: z.array(z.string()) }),
    ),
  }),
});

class NewerVersion extends UserError {}

export class ResultsFolder {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
  }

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

  /** Every result that can be read, or one assignment's, and a message for each file that cannot. */
  readAll(assignment?: string): { stored: StoredResult[]; problems: string[] } {
    if (!isFolder(this.path)) throw new UserError(`${this.path}: there is no such folder.`);
    const stored: StoredResult[] = [];
    const problems: string[] = [];
    const folder = assignment === undefined ? "" : `${fileNameFor(assignment)}/`;
    const names = filesUnder(join(this.path, folder), folder).filter((file) =>
      /^[^/]+\/[^/]+\.json$/.test(file.path),
    );
    for (const path of names.map((file) => join(this.path, file.path))) {
      try {
        stored.push(this.readInPlace(path));
      } catch (error) {
        problems.push(messageOf(error));
      }
    }
    return { stored, problems };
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

  marksPath(assignment: string): string {
    return this.sheetPath(assignment, "marks.csv");
  }

  extensionsPath(assignment: string): string {
    return this.sheetPath(assignment, "extensions.csv");
  }

  /** The folder of the markers' own files. */
  journalsPath(assignment: string): string {
    return join(this.folderOf(assignment), "marks");
  }

  /** The folder of records by which a copy is noticed, and a merge knows what is newer. */
  historyPath(assignment: string, of: "marks" | "extensions" | "results"): string {
    return join(this.folderOf(assignment), "history", of);
  }

  /** In whatever letter case it was saved. */
  private sheetPath(assignment: string, name: string): string {
    const folder = this.folderOf(assignment);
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

/** Safe on any file system, and distinct for distinct names even where letter case is not. */
export function fileNameFor(name: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,80}$/.test(name)) return name;
  const readable = withoutAccents(name)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
  return `${readable.slice(0, 60) || "student"}.${createHash("sha256").update(name).digest("hex").slice(0, 10)}`;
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
