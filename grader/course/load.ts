import { type Assignment, testsStudents } from "../model/course/assignment.js";
import { CourseError, type CourseProblem } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import { unique } from "../support/collections.js";
import { once } from "../support/once.js";
import { displayPath } from "../support/system/files.js";
import { editionOf } from "./edition.js";
import {
  assignmentIds,
  assignmentPath,
  fixtureFolder,
  fixturePaths,
  helpersOf,
  knownId,
  referenceFiles,
  referenceFolder,
  startersOf,
} from "./layout.js";
import { readAssignment } from "./read/assignment.js";
import { readFixture } from "./read/fixture.js";
import { YamlFile } from "./yaml/yaml-file.js";

/** An assignment as far as it could be read, with all that is wrong with it. */
export interface Draft {
  assignment?: Assignment;
  /** Mistakes in the files. */
  problems: CourseProblem[];
  /** Parts whose points nothing could earn. An assignment that is still being written has these. */
  gaps: CourseProblem[];
}

/** Loads the course's assignments, or just some. A problem in any of them throws. */
export function loadCourse(course: string, only?: string[]): Assignment[] {
  const wholeCourse = wholeCourseOf(course);
  return finished(wantedIds(course, only).map((id) => readDraft(course, id, wholeCourse)));
}

/** The assignments that can be used, and what is wrong with each of the others, by its id. */
export interface Survey {
  sound: Assignment[];
  broken: Map<string, Draft>;
}

/** Without `withCases`, it reads enough to recognise work by, in a fraction of the time. */
export function surveyCourse(course: string, ids: string[], withCases: boolean): Survey {
  const survey: Survey = { sound: [], broken: new Map() };
  const wholeCourse = wholeCourseOf(course);
  for (const id of ids) {
    const brief = withCases ? undefined : readSpec(course, id, wholeCourse);
    // With a problem here, the fixtures' problems may as well be told in the same breath.
    const draft =
      brief?.spec.problems.length === 0
        ? { assignment: brief.assignment, problems: [], gaps: [] }
        : readDraft(course, id, wholeCourse);
    if (draft.assignment && problemsOf(draft).length === 0) survey.sound.push(draft.assignment);
    else survey.broken.set(id, draft);
  }
  return survey;
}

/** Those that the user named, or else all of them. */
export function wantedIds(course: string, only?: string[]): string[] {
  return only === undefined ? assignmentIds(course) : unique(only.map((id) => knownId(course, id)));
}

export function readYamlFile(path: string): YamlFile {
  return new YamlFile(path);
}

export function problemsOf({ problems, gaps }: Draft): CourseProblem[] {
  return [...problems, ...gaps];
}

export function loadAssignment(course: string, id: string): Assignment {
  return loadCourse(course, [id])[0] as Assignment;
}

/** Loads an assignment to work on it, and so lets its gaps pass. */
export function loadUnfinished(course: string, id: string): Assignment {
  return finished([{ ...readDraft(course, knownId(course, id)), gaps: [] }])[0] as Assignment;
}

export function readDraft(
  course: string,
  id: string,
  wholeCourse: Assignment["wholeCourse"] = wholeCourseOf(course),
): Draft {
  const { spec, assignment } = readSpec(course, id, wholeCourse);
  const fixtures = fixturePaths(course, id).map((path) => new YamlFile(path));
  for (const fixture of fixtures) readFixture(fixture, assignment);
  const problems = [spec, ...fixtures].flatMap((file) => file.problems);
  if (!assignment) return { problems, gaps: [] };

  // Students' tests are run on the reference, which then decides points too.
  const reference = (): StoredFile[] =>
    testsStudents(assignment) ? referenceFiles(course, id) : [];
  assignment.edition = once(() => editionOf([spec, ...fixtures], assignment, reference()));
  const order = assignment.parts.map((part) => part.id);
  assignment.cases.sort((a, b) => order.indexOf(a.part) - order.indexOf(b.part));
  // A fixture that could not be read may be what a part lacks.
  const unread = fixtures.some((fixture) => fixture.unreadable);
  return { assignment, problems, gaps: unread ? [] : findGaps(spec, assignment) };
}

/** Read only once some file's name is in doubt, since most work is named as it should be. */
function wholeCourseOf(course: string): Assignment["wholeCourse"] {
  const wholeCourse = once((): Assignment[] =>
    assignmentIds(course).flatMap((id) => readSpec(course, id, wholeCourse).assignment ?? []),
  );
  return wholeCourse;
}

/** The assignment without its cases. */
function readSpec(
  course: string,
  id: string,
  wholeCourse: Assignment["wholeCourse"],
): { spec: YamlFile; assignment?: Assignment } {
  const spec = new YamlFile(assignmentPath(course, id));
  const files = { helpers: helpersOf(course, id), starters: startersOf(course, id) };
  const edition = (): string => editionOf([spec], files);
  const reference = {
    referenceFiles: () => referenceFiles(course, id),
    referenceFolder: () => displayPath(referenceFolder(course, id)),
  };
  const identity = { id, course, edition, wholeCourse, ...files, ...reference };
  return { spec, assignment: readAssignment(spec, identity) };
}

function finished(drafts: Draft[]): Assignment[] {
  const problems = drafts.flatMap(problemsOf);
  if (problems.length > 0) throw new CourseError(problems);
  return drafts.flatMap((draft) => draft.assignment ?? []);
}

function findGaps(spec: YamlFile, assignment: Assignment): CourseProblem[] {
  const checks = [...assignment.cases, ...assignment.sourceChecks, ...assignment.withheld];
  const folder = displayPath(fixtureFolder(assignment.course, assignment.id));
  return assignment.parts.flatMap((part, index) => {
    const own = checks.filter((check) => check.part === part.id);
    if (part.kind === "manual" || own.some((check) => check.weight > 0 || part.points === 0))
      return [];
    const message =
      own.length === 0
        ? `The part "${part.id}" has no checks. Add ${folder}/${part.id}.yaml, or mark it "manual: true".`
        : `Every check of the part "${part.id}" has weight 0, so nothing can earn its points.`;
    return [{ at: spec.placeOf(["parts", index]), message }];
  });
}
