/** Times from Moodle's worksheet are kept, so that every later report agrees with the sheet. */

import { join } from "node:path";
import * as z from "zod";
import type { Grade } from "../../model/results/grade.js";
import type { HandIn } from "../../model/submission.js";
import { workDigestOf } from "../../score/marking/marked.js";
import { readRecords, writeRecord } from "../../support/system/records.js";
import { nowAfter } from "../../support/time/times.js";
import type { ResultsFolder } from "../results/folder.js";

const time = z.iso.datetime({ offset: true }).optional();
const handInShape = z.object({
  submittedAt: time,
  due: time,
  late: z.boolean().optional(),
  /** The digest of the source that the time was given for. */
  work: z.string().optional(),
});
const recordShape = z.object({
  version: z.literal(1),
  /** When the worksheet was read. Release 0.1 kept one file, with no time. */
  at: z.string().default(""),
  students: z.array(z.tuple([z.string(), handInShape])),
});

type KeptHandIn = z.infer<typeof handInShape>;

export function readTimes(results: ResultsFolder, assignment: string): Map<string, KeptHandIn> {
  return new Map(worksheetsOf(results, assignment).flatMap(({ students }) => students));
}

/** A worksheet may hold only one group's rows, so the others' times stay. */
export function keepTimes(
  results: ResultsFolder,
  grades: Grade[],
  times: Map<string, HandIn>,
): void {
  const [{ assignment = "" } = {}] = grades;
  const kept = readTimes(results, assignment);
  const textOf = ({ submittedAt, due, late, work }: KeptHandIn = {}): string =>
    JSON.stringify([submittedAt, due, late, work]);
  const students = grades.flatMap((grade) => {
    const { student } = grade;
    const handIn = { ...times.get(student), work: workDigestOf(grade) };
    return times.has(student) && textOf(handIn) !== textOf(kept.get(student))
      ? [[student, handIn]]
      : [];
  });
  if (students.length === 0) return;
  const at = nowAfter(worksheetsOf(results, assignment).map((each) => each.at));
  writeRecord(
    join(results.journalsPath(assignment), "moodle-times.json"),
    `${JSON.stringify({ version: 1, at, students }, null, 1)}\n`,
  );
}

/** Oldest first. */
function worksheetsOf(results: ResultsFolder, assignment: string): z.infer<typeof recordShape>[] {
  const folder = results.journalsPath(assignment);
  const remedy = "Delete it, and fill in the worksheet again.";
  const records = readRecords(folder, /^moodle-times.*\.json$/, recordShape, remedy);
  return records.sort((a, b) => a.at.localeCompare(b.at));
}
