import pLimit from "p-limit";
import { assignmentPath } from "../course/layout.js";
import { grade } from "../grade.js";
import { needsTypeCheck } from "../model/course/assignment.js";
import { UserError } from "../model/errors.js";
import type { Grade } from "../model/results/grade.js";
import type { Work } from "../model/work.js";
import type { GradeOptions } from "../pipeline/options.js";
import type { PtyExecutor } from "../run/pty/executor.js";
import { possibleDaysLate } from "../score/lateness.js";
import { assembleCopy, checkSize } from "../submissions/work-copy.js";
import { attempt } from "../support/attempt.js";
import { unique } from "../support/collections.js";
import { displayPath } from "../support/system/files.js";
import { withCommit } from "./deadlines/commit-date.js";
import type { ResultsFolder } from "./results/folder.js";
import { resultKey } from "./results/key.js";
import type { WorkWithOrigin } from "./results/same-names.js";
import type { GradingPlan } from "./results/storing.js";

export interface ClassOptions extends GradeOptions {
  executor: PtyExecutor;
  jobs: number;
  results?: ResultsFolder;
  onProgress?(done: number, total: number): void;
}

export interface ClassRun {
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
  const storing = results && (await import("./results/storing.js")).beginStoring(given, results);
  const placed = storing?.placed ?? given.map((work) => ({ work }));

  const plans = await pLimit(1).map(placed, (each) => planFor(each, options));
  for (const { work, reusable } of plans) if (!reusable) expectTypeCheck(work);

  const metFullDisk = new Set<GradingPlan>();
  const inTurn = pLimit(jobs);
  const carryOut = async (plan: GradingPlan): Promise<Grade> => {
    const onDiskFull = (): unknown => metFullDisk.add(plan);
    const own = { ...options, inTurn, onDiskFull };
    const result = await withCommit(plan.reusable ?? (await grade(plan.work, own)), plan.work, own);
    storing?.store(result, plan);
    return result;
  };
  let done = 0;
  const grades = await pLimit(jobs + WAITING).map(plans, (plan) =>
    carryOut(plan).finally(() => onProgress?.(++done, plans.length)),
  );
  // One at a time, so that whoever filled the disk cannot do it to the others again.
  for (const plan of plans.length > 1 ? [...metFullDisk] : [])
    grades[plans.indexOf(plan)] = await carryOut(plan);
  return {
    grades,
    reused: plans.filter(({ reusable }) => reusable).length,
    warnings: storing?.finish(plans, grades) ?? [],
  };
}

async function planFor(
  { work, origin }: WorkWithOrigin,
  options: ClassOptions,
): Promise<GradingPlan> {
  const stored = options.results?.find(work.assignment.id, work.submission.student);
  const good = stored?.result.score === null ? undefined : stored;
  // Work that cannot be read has no key. Grading it says why.
  const key = options.results ? await resultKey(work, options).catch(() => "") : "";
  const reusable =
    key !== "" && good?.key === key ? { ...good.result, stale: undefined } : undefined;
  return { work, origin, key, good, reusable };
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
