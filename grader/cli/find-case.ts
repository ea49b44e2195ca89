import { rosterOf } from "../class/roster.js";
import type { Assignment } from "../model/course/assignment.js";
import { type Case, isTest } from "../model/course/case.js";
import { respell } from "../model/dialect.js";
import { UserError } from "../model/errors.js";
import type { InspectionNeeds } from "../model/language.js";
import type { Submission } from "../model/submission.js";
import type { Work } from "../model/work.js";
import { withTests } from "../pipeline/suites/list-tests.js";
import type { ReplayCommand } from "../report/terminal/student.js";
import { type RunnableWork, withRunnable } from "../run/prepare.js";
import { isArchive } from "../submissions/archive.js";
import { readPath } from "../submissions/read-folder.js";
import { assembleCopy, checkSize } from "../submissions/work-copy.js";
import { nearest, shellWord } from "../support/words.js";
import { assignmentsFor, type CourseFlags } from "./course.js";
import { languagesFor, warmUpFor } from "./languages.js";
import { executorFor, type SandboxFlags } from "./sandboxing.js";

export interface CaseFlags extends CourseFlags, SandboxFlags {
  showHidden?: boolean;
}

/** Gets one student's work ready to run one case, which its reader may see. */
export async function withCase<Result>(
  path: string,
  name: string,
  flags: CaseFlags,
  needs: Partial<InspectionNeeds>,
  use: (runnable: RunnableWork, testCase: Case) => Promise<Result>,
): Promise<Result> {
  warmUpFor([path], flags);
  const works = workOf(readPath(path), assignmentsFor(flags), flags);
  const executor = await executorFor([{ kind: "student", location: path }], flags);
  const listed = await Promise.all(
    works.map((each) => withTests(each, executor).catch(() => each)),
  );
  const { work, testCase } = findCase(listed, name);
  if (needs.trials && isTest(testCase))
    throw new UserError(
      `"${testCase.name}" runs under a test framework, so it has no trace. grade replay shows how it goes.`,
    );
  if (testCase.hidden && !flags.showHidden)
    throw new UserError(
      `"${testCase.name}" is a hidden case, so it is not shown. Instructors can add --show-hidden.`,
    );
  const refusal = checkSize(work);
  if (refusal) throw new UserError(refusal.message);
  if (work.doubt) throw new UserError(`${work.doubt.cause} Name the file itself.`);

  const options = { ...needs, executor, typeCheck: false };
  return withRunnable(work, assembleCopy(work), options, (runnable) => use(runnable, testCase));
}

/** One student's work on each assignment that they attempted. To have none is an error. */
export function workOf(submission: Submission, among: Assignment[], flags: CourseFlags): Work[] {
  const { location } = submission;
  const reading = { kind: "student" as const, location, submissions: [submission] };
  return rosterOf([reading], among, languagesFor(flags), flags.assignment?.length === 1);
}

/** By id, else by name, else by any piece of the id. */
function findCase(works: Work[], text: string): { work: Work; testCase: Case } {
  const all = works.flatMap((work) =>
    work.assignment.cases.map((testCase) => {
      const spellings = (name: string): string[] => [name, respell(name, work)];
      return { work, testCase, names: spellings(testCase.name), ids: spellings(testCase.id) };
    }),
  );
  const wanted = text.toLowerCase();
  const matches =
    [
      all.filter(({ testCase, names }) =>
        names.some((name) => `${testCase.part}/${name}` === text),
      ),
      all.filter(({ names }) => names.some((name) => name.toLowerCase() === wanted)),
      all.filter(({ ids }) => ids.some((id) => id.toLowerCase().includes(wanted))),
    ].find((found) => found.length > 0) ?? [];
  if (matches[0] && matches.length === 1) return matches[0];

  const withheld = works
    .flatMap(({ assignment }) => assignment.withheld)
    .find(({ id }) => id.toLowerCase().includes(wanted));
  if (matches.length === 0 && withheld)
    throw new UserError(`"${withheld.name}" is a hidden case, which only your instructor has.`);
  if (matches.length === 0) {
    const names = all.map(({ testCase }) => testCase.name);
    const guess = nearest(text, names);
    throw new UserError(
      `There is no case "${text}". ${guess ? `Did you mean "${guess}"?` : "grade --verbose lists them."}`,
    );
  }
  const choices = matches.map(
    ({ work, testCase }) =>
      `  ${testCase.part}/${respell(testCase.name, work)}${works.length > 1 ? `   (-a ${work.assignment.id})` : ""}`,
  );
  throw new UserError([`Several cases match "${text}":`, ...choices].join("\n"));
}

/** Gives the shortest `grade replay` command that would find a case again. */
export function replayCommand(byStudent: Map<string, Work[]>, flags: CourseFlags): ReplayCommand {
  return (grade, caseId) => {
    const own = byStudent.get(grade.student) ?? [];
    const work = own.find(({ assignment }) => assignment.id === grade.assignment);
    const testCase = work?.assignment.cases.find(({ id }) => id === caseId);
    if (!work || !testCase) return undefined;
    const { lms, history, location } = work.submission;
    if (lms || history || isArchive(location)) return undefined;
    const cases = own.flatMap(({ assignment }) => assignment.cases);
    const count = (key: "name" | "id"): number =>
      cases.filter((other) => other[key] === testCase[key]).length;
    return [
      "grade",
      "replay",
      location,
      (count("name") === 1 ? "" : `${testCase.part}/`) + respell(testCase.name, work),
      ...(count("id") > 1 || flags.assignment !== undefined ? ["-a", grade.assignment] : []),
      ...(flags.course === undefined ? [] : ["--course", flags.course]),
      ...(testCase.hidden ? ["--show-hidden"] : []),
    ]
      .map(shellWord)
      .join(" ");
  };
}
