import { availableParallelism } from "node:os";
import { dirname, relative } from "node:path";
import { gradeAll } from "../../../class/grade-all.js";
import { gradesIn, ResultsFolder } from "../../../class/results/folder.js";
import { isOfEdition } from "../../../class/results/staleness.js";
import { UserError } from "../../../model/errors.js";
import type { Grade } from "../../../model/results/grade.js";
import type { Work } from "../../../model/work.js";
import { withTests } from "../../../pipeline/suites/list-tests.js";
import type { Executor } from "../../../run/executor.js";
import { Standby } from "../../../run/standby.js";
import { matchingChecks } from "../../../score/narrow.js";
import type { Reading } from "../../../submissions/discover.js";
import { groupBy, unique } from "../../../support/collections.js";
import { plural, suggest } from "../../../support/words.js";
import { OpenCourse } from "../../course.js";
import { replayCommand } from "../../find-case.js";
import { EXIT, warn } from "../../output.js";
import { progressBar } from "../../progress.js";
import { checkReportFlags, reportGrades, statusOf, warnOfStale } from "../../reporting.js";
import { executorFor, type SandboxFlags } from "../../sandboxing.js";
import { findWork, type WorkFlags } from "./find-work.js";

interface GradeFlags extends WorkFlags, SandboxFlags {
  only?: string;
  quick?: boolean;
  watch?: boolean;
  isolate?: boolean;
}

export async function run(given: string[], flags: GradeFlags): Promise<number> {
  const paths = given.length > 0 ? unique(given) : ["."];
  const course = new OpenCourse(flags);
  await checkReportFlags(flags);
  let executor: ReturnType<typeof executorFor> | undefined;
  const standby = flags.watch ? new Standby() : undefined;

  const gradeAndReport = async (
    quick = flags.quick,
    beforeReport = () => true,
  ): Promise<Grade[]> => {
    const results = flags.results === undefined ? undefined : new ResultsFolder(flags.results);
    const { readings, roster } = await findWork(paths, course.withoutCases, flags, results);
    executor ??= executorFor(readings, flags);
    const works = await narrowed(course.withCases(roster), flags.only, await executor);
    const isClass = readings.length > 1 || readings.some(({ kind }) => kind === "class");
    const progress = isClass ? progressBar("Grading") : undefined;
    const { grades, reused, warnings } = await gradeAll(works, {
      only: flags.only,
      quick,
      isolate: flags.isolate,
      executor: await executor,
      // One more than the cores, since each job spends part of its time waiting.
      jobs: flags.jobs ?? availableParallelism() + 1,
      results,
      standby: isClass ? undefined : standby,
      onProgress: progress?.show,
    }).finally(progress?.clear);
    if (!beforeReport()) return grades;
    for (const warning of warnings) warn(warning);
    if (reused > 0)
      warn(
        `Reused ${reused} of ${plural(works.length, "result")} from ${flags.results}, since nothing that they depend on has changed.`,
      );
    const timed =
      flags.gradebook === undefined
        ? grades
        : (await import("../../gradebook.js")).withWorksheetTimes(grades, flags, results);
    const byStudent = groupBy(works, ({ submission }) => submission.student);
    await reportGrades(results ? await withManualMarks(results, timed, works) : timed, flags, {
      heading: headingOf(readings),
      isClass,
      replay: replayCommand(byStudent, flags),
      folderOf: ({ student }) => folderOf(byStudent.get(student)?.[0]),
    });
    return grades;
  };

  if (flags.watch) return (await import("./watch.js")).watch(paths, gradeAndReport, flags);
  const status = statusOf(await gradeAndReport());
  return course.leftWorkOut ? EXIT.couldNotGrade : status;
}

async function withManualMarks(
  results: ResultsFolder,
  grades: Grade[],
  works: Work[],
): Promise<Grade[]> {
  const { applyMarks } = await import("../../../class/marks/marks.js");
  const { extendMarksSheets } = await import("../../../class/sheets/marks-sheet.js");
  const { stored, problems } = results.readAll();
  for (const problem of problems) warn(problem);
  const assignments = unique(works.map(({ assignment }) => assignment));
  const behind = stored.filter((each) =>
    assignments.some(
      (assignment) => assignment.id === each.result.assignment && !isOfEdition(each, assignment),
    ),
  );
  warnOfStale(
    behind.map(({ result }) => ({ ...result, stale: true, staleBecause: "course-changed" })),
  );
  const all = gradesIn(stored);
  extendMarksSheets(results, all);
  return applyMarks(results, grades, all, warn);
}

function folderOf(work: Work | undefined): string {
  const { location = ".", chosen } = work?.submission ?? {};
  return relative(".", chosen === undefined ? location : dirname(location));
}

function headingOf(readings: Reading[]): string {
  const students = readings.flatMap(({ submissions }) => submissions).length;
  const [first] = readings;
  if (readings.length > 1) return `${plural(students, "student")}, from ${readings.length} paths`;
  return `${first?.kind === "class" ? `A class of ${plural(students, "student")}` : "One student"}: ${first?.location}`;
}

async function narrowed(
  works: Work[],
  only: string | undefined,
  executor: Executor,
): Promise<Work[]> {
  if (only === undefined) return works;
  const assignments = unique(works.map(({ assignment }) => assignment));
  const matches = await Promise.all(
    works.map((work) =>
      withTests(work, executor).then(
        ({ assignment }) => matchingChecks(assignment, only).length > 0,
        // Why its tests cannot be listed will be its result.
        () => true,
      ),
    ),
  );
  if (matches.includes(true)) return works.filter((_, index) => matches[index]);
  const parts = assignments.flatMap((assignment) =>
    assignment.parts.filter(({ kind }) => kind !== "manual"),
  );
  throw new UserError(
    `No check matches "${only}". ${suggest(only, unique(parts.map(({ id }) => id)))}`,
  );
}
