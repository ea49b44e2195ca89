/** Markers' entries, as lines of JSON. Each change has a file of its own, which is never altered. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Entry } from "../../model/results/marking.js";
import { attempt } from "../../support/attempt.js";
import { decodeText } from "../../support/decode.js";
import { filesUnder } from "../../support/system/files.js";
import { isRecord, writeRecord } from "../../support/system/records.js";
import { fileNameFor } from "../results/folder.js";

const JOURNAL_VERSION = 1;
const JOURNAL = /\.jsonl$/i;
/** Both sides of a conflict in git are good entries. */
const NO_ENTRY = /^\s*$|^([<=>|])\1{6}/;

const name = z.string().min(1);
const texts = z.array(z.string());
const line = z.int().min(1);
const item = z.object({ id: name, text: z.string(), points: z.number() });
const mark = z.object({
  start: z.number(),
  typed: z.boolean().optional(),
  items: z.array(item),
  outOf: z.number(),
  work: z.string(),
});
const anchor = z.object({
  file: name,
  line,
  endLine: line,
  quote: texts.min(1),
  above: texts,
  below: texts,
  within: z.string().optional(),
  hasTwin: z.boolean().optional(),
});
const points = z.number().min(0);
const recipient = z.object({
  student: name,
  points,
  cost: points,
  earned: z.record(z.string(), z.number()),
  work: z.string(),
  anchor: anchor.optional(),
});
const stamp = { by: name, at: z.string(), id: name, after: texts };

/** An entry as a journal holds it, and as the marking page sends it. */
export const entryShape: z.ZodType<Entry> = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("item"),
    part: name,
    item,
    removed: z.literal(true).optional(),
    twins: texts.optional(),
    ...stamp,
  }),
  z.object({
    kind: z.literal("answer"),
    mistake: name,
    title: z.string(),
    hidden: z.literal(true).optional(),
    checks: texts,
    text: z.string(),
    upTo: points.or(z.literal("all")),
    students: z.array(recipient),
    leftOut: texts,
    ...stamp,
  }),
  z.object({
    kind: z.literal("direction"),
    part: name,
    direction: z.enum(["up", "down"]),
    ...stamp,
  }),
  z.object({ kind: z.literal("mark"), student: name, part: name, mark: mark.optional(), ...stamp }),
  z.object({
    kind: z.literal("comment"),
    student: name,
    text: z.string(),
    anchor: anchor.optional(),
    comment: name,
    ...stamp,
  }),
  z.object({ kind: z.literal("share"), markers: texts, students: texts, ...stamp }),
  z.object({ kind: z.literal("undo"), of: name, ...stamp }),
]);

export interface Journal {
  entries: Entry[];
  problems: string[];
}

/** Every journal in the folder, whatever a shared drive has renamed it to. `known` spares reading a change twice. */
export function readJournals(folder: string, known = new Map<string, Journal>()): Journal {
  const journals = filesUnder(folder)
    .filter(({ path }) => JOURNAL.test(path))
    .map(({ path, size, read }) => {
      const journal =
        known.get(`${size} ${path}`) ?? parseJournal(join(folder, path), decodeText(read()));
      if (isRecord(path) && journal.problems.length === 0) known.set(`${size} ${path}`, journal);
      return journal;
    });
  // An entry may be in several files: the one that it was written to, and a copy of that.
  const entries = new Map(
    journals.flatMap((each) => each.entries).map((entry) => [`${entry.id} ${entry.at}`, entry]),
  );
  return { entries: [...entries.values()], problems: journals.flatMap(({ problems }) => problems) };
}

/** Returns once the entry is on the disk. */
export function saveEntry(folder: string, entry: Entry): void {
  const time = entry.at.replace(/\D/g, "").slice(0, 17) || "0";
  writeRecord(join(folder, fileNameFor(entry.by), `${time}.jsonl`), lineOf(entry));
}

/**
 * Copies each journal into a file that is never altered. Within one folder, that keeps the growing files
 * of release 0.1 from being replaced by older copies of themselves.
 */
export function copyJournals(from: string, to: string): void {
  for (const { path, read } of filesUnder(from)) {
    if (!JOURNAL.test(path) || (isRecord(path) && existsSync(join(to, path)))) continue;
    const { entries } = parseJournal(path, decodeText(read()));
    if (entries.length > 0) writeRecord(join(to, path), entries.map(lineOf).join(""));
  }
}

function lineOf(entry: Entry): string {
  return `${JSON.stringify({ version: JOURNAL_VERSION, ...entry })}\n`;
}

function parseJournal(path: string, text: string): Journal {
  const journal: Journal = { entries: [], problems: [] };
  const lines = text.split("\n");
  // A growing file's last line, if it was cut short, was never reported as saved.
  if (!isRecord(path) && /^\{.*[^}\s]\s*$|^\{$/.test(lines.at(-1) ?? "")) lines.pop();
  for (const [index, line] of lines.entries()) {
    const entry = NO_ENTRY.test(line) ? undefined : readEntry(line);
    if (typeof entry === "string") journal.problems.push(`${path}:${index + 1}: ${entry}`);
    else if (entry) journal.entries.push(entry);
  }
  return journal;
}

function readEntry(line: string): Entry | string {
  const data = attempt(() => JSON.parse(line));
  if (data === undefined) return "this line is damaged, and is not JSON. Mend it or take it out.";
  if (data?.version > JOURNAL_VERSION)
    return "this was written by a newer release of grade. Upgrade to use it.";
  const parsed = entryShape.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return `this is not a marker's entry (at ${issue?.path.join(".") || "the top"}: ${issue?.message}).`;
}
