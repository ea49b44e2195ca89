import {
  isNone,
  NO_WORK_YET,
  whyNoExtension,
  writeExtension,
} from "../../../class/deadlines/extensions.js";
import { applyMarks } from "../../../class/marks/marks.js";
import {
  assignmentsIn,
  gradesIn,
  ResultsFolder,
  type StoredResult,
} from "../../../class/results/folder.js";
import { withStaleness } from "../../../class/results/staleness.js";
import { type Named, namesInLms, studentFinder } from "../../../class/sheets/student-finder.js";
import { findCourse } from "../../../course/layout.js";
import { loadAssignment } from "../../../course/load.js";
import { UserError } from "../../../model/errors.js";
import type { Grade } from "../../../model/results/grade.js";
import { extensionOf } from "../../../score/lateness.js";
import { visible } from "../../../support/characters.js";
import { groupBy } from "../../../support/collections.js";
import { isFolder } from "../../../support/system/files.js";
import { showTime } from "../../../support/time/times.js";
import { readWrittenTime } from "../../../support/time/written-times.js";
import { listOf, nearest } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import { EXIT, printLines, warn } from "../../output.js";

interface ExtendFlags extends CourseFlags {
  new?: boolean;
}

export function run(path: string, name: string, given: string, flags: ExtendFlags): number {
  const results = new ResultsFolder(path);
  const stored = isFolder(path) ? results.readAll().stored : [];
  const known = assignmentsIn(stored);
  const ids = flags.assignment ?? (known.length === 1 ? known : []);
  if (ids.length === 0)
    throw new UserError(
      `Say which assignment with -a${known.length > 0 ? `: ${listOf(known, "or")}` : " <id>"}.`,
    );
  // All are checked before any is written.
  const grants = ids.map((id) => prepare(id, given.trim(), { results, stored, name, flags }));
  printLines(grants.flatMap((grant) => grant()).map(visible));
  return EXIT.ok;
}

interface ExtensionRequest {
  results: ResultsFolder;
  stored: StoredResult[];
  name: string;
  flags: ExtendFlags;
}

/** Gives what writes the extension, and says what it did. */
function prepare(wanted: string, given: string, request: ExtensionRequest): () => string[] {
  const { results, stored, flags } = request;
  const own = stored.filter(({ result }) => result.assignment === wanted);
  const grades = withStaleness(own, results, flags.course);
  const { id, late } = grades[0]
    ? { id: wanted, late: grades[0].latePolicy }
    : loadAssignment(findCourse(flags.course), wanted);
  if (!late)
    throw new UserError(
      `${id} has no "late" in its assignment.yaml, so there is no due date to move.`,
    );
  const who = findStudent(grades, request);
  const extension = extensionOf(given, { latePolicy: late, lms: who.lms });
  if (!extension) throw new UserError(whyNoExtension(given));
  const { due } = extension;
  if (due && late.due && Date.parse(due) < Date.parse(late.due))
    throw new UserError(`${showTime(due)} is before the due date of ${id}, ${showTime(late.due)}.`);

  const theirs = grades.filter(({ student }) => student === who.student);
  const marked = (): Grade | undefined => applyMarks(results, theirs, grades, warn)[0];
  const before = marked();
  return () => {
    // With its offset, a spreadsheet leaves a time as it is.
    const written = due && readWrittenTime(given) ? showTime(due) : given.replace(/^\+/, "");
    const reason = flags.new && !before ? NO_WORK_YET : undefined;
    const old = writeExtension(results, id, who, written, grades, reason);
    const longer = due ? `is now due at ${showTime(due)}` : `has ${given} more`;
    const now = isNone(given) ? "has no extension" : longer;
    return [
      `${who.student}, ${id}: ${now}${old ? `, in place of ${old}` : ""}.`,
      ...(isNone(given) && !before ? [] : effectsOf(before, marked())),
    ];
  };
}

function findStudent(grades: Grade[], { results, stored, name, flags }: ExtensionRequest): Named {
  const everyone = [...groupBy(gradesIn(stored), ({ student }) => student).values()];
  // A name from another assignment will do only if this one's names are of the same kind.
  const systems = new Set(grades.map(({ lms }) => lms?.system));
  const alike = everyone.map(([first]) => first).filter(({ lms }) => systems.has(lms?.system));
  const found = studentFinder(grades, namesInLms)(name) ?? studentFinder(alike)(name);
  if (found || flags.new || grades.length === 0) return found ?? { student: name };
  const guess = grades.find(({ student, lms }) => nearest(name, [student, lms?.name ?? student]));
  throw new UserError(
    `${results.path} has no one student "${name}".${guess ? ` Did you mean "${guess.student}"?` : ""}\n` +
      "For a student who has handed nothing in yet, add --new.",
  );
}

function effectsOf(before: Grade | undefined, after: Grade | undefined): string[] {
  if (!before || !after) return ["It will count when their work is graded."];
  if (after.staleBecause === "due-date-moved")
    return ["Their work was taken at the old due date. Grade it again with --as-of due."];
  const [old, now] = [before, after].map(({ late }) => late?.percent ?? 0);
  const lines = [
    `Their late penalty ${old === now ? `stays ${now}%` : `is ${now}%, and was ${old}%`}.`,
  ];
  if (before.total !== after.total)
    lines.push(`Their total is ${after.total}, and was ${before.total}.`);
  if (after.extension && after.lms?.late && !after.lms.submittedAt)
    lines.push(
      "The export does not say how late the work was. Check in the LMS that it met the new date.",
    );
  return lines;
}
