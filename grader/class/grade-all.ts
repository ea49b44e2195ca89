import pLimit from "p-limit";
import { assignmentPath } from "../course/layout.js";
import { grade } from "../grade.js";
import { needsTypeCheck } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { Grade } from "../model/results/grade.js";
import type { Work } from "../model/work.js";
import { possibleDaysLate } from "../score/lateness.js";
import { assembleCopy, checkSize } from "../submissions/work-copy.js";
import { attempt } from "../support/attempt.js";
import { unique } from "../support/collections.js";
import { displayPath } from "../support/system/files.js";
import { withCommit } from "./deadlines/commit-date.js";
import type { ResultsFolder } from "./results/folder.js";
import type { KeyOptions } from "./results/key.js";
import type { GradingTask } from "./results/storing.js";

interface ClassOptions extends KeyOptions {
  jobs: number;
  results?: ResultsFolder;
  onProgress?(done: number, total: number): void;
}

interface ClassRun {
  /** In the order of the work, however the jobs ran. */
  grades: Grade[];
  reused: number;
  warnings: string[];
}

/** How many may have run and still wait for a batch's type check. */
const WAITING = 100;

export async function gradeAll(given: Work[], options: ClassOptions): Promise<ClassRun> {
  const { jobs, results, onProgress } = options;
  // A runtime that is missing is the user's to mend, and is said once, before anyone is graded.
  for (const language of unique(given.map((work) => work.language))) await language.runtime();
  for (const work of given) checkTimeZone(work);
  const storing =
    results && (await (await import("./results/storing.js")).beginStoring(given, results, options));
  const tasks: GradingTask[] = storing?.tasks ?? given.map((work) => ({ work }));
  for (const { work, reusable } of tasks) if (!reusable) expectTypeCheck(work);

  const metFullDisk = new Set<GradingTask>();
  const inTurn = pLimit(jobs);
  const carryOut = async (task: GradingTask): Promise<Grade> => {
    const own = { ...options, inTurn, onDiskFull: () => metFullDisk.add(task) };
    const result = await withCommit(task.reusable ?? (await grade(task.work, own)), task.work, own);
    task.store?.(result);
    return result;
  };
  let done = 0;
  const grades = await pLimit(jobs + WAITING).map(tasks, (task) =>
    carryOut(task).finally(() => onProgress?.(++done, tasks.length)),
  );
  // One at a time, so that whoever filled the disk cannot do it to the others again.
  for (const task of tasks.length > 1 ? [...metFullDisk] : [])
    grades[tasks.indexOf(task)] = await carryOut(task);
  const reused = tasks.filter(({ reusable }) => reusable).length;
  return { grades, reused, warnings: storing?.finish(grades) ?? [] };
}

function checkTimeZone({ assignment, submission }: Work): void {
  if (possibleDaysLate({ latePolicy: assignment.late, lms: submission.lms }).length < 2) return;
  throw new UserError(
    `${displayPath(assignmentPath(assignment.course, assignment.id))}: "due" has no time zone, ` +
      `and that decides how late ${submission.student} is. Add a line such as "timeZone: America/New_York".`,
  );
}

function expectTypeCheck(work: Work): void {
  const isRun = !work.doubt && !checkSize(work);
  // A failure here meets the grading itself too, which reports it.
  if (isRun && needsTypeCheck(work.assignment))
    attempt(() => work.language.expectTypeCheck?.(() => assembleCopy(work)));
}
