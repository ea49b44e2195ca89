/** From a course's files to its assignments. It needs no Node: `load.ts` gives it the disk. */

import type { Assignment } from "../model/course/assignment.js";
import { CourseError, type CourseProblem } from "../model/errors.js";
import type { StoredFile } from "../model/files.js";
import { once } from "../support/once.js";
import {
  assignmentIdsIn,
  assignmentPathIn,
  type CourseFiles,
  fixtureFolder,
  fixturePathsIn,
  listedCourse,
} from "./course-files.js";
import { editionOf } from "./edition.js";
import { readAssignment } from "./read/assignment.js";
import { readFixture } from "./read/fixture.js";
import { fixtureSchema } from "./read/fixture-schema.js";
import { YamlFile } from "./yaml/yaml-file.js";

/** An assignment as far as it could be read, with all that is wrong with it. */
export interface Draft {
  assignment?: Assignment;
  /** Mistakes in the files. */
  problems: CourseProblem[];
  /** Parts whose points nothing could earn. An assignment that is still being written has these. */
  gaps: CourseProblem[];
}

/** `builtIn` holds the grader's own `specs/_common/`. A problem in any assignment throws. */
export function readCourse(files: StoredFile[], builtIn: StoredFile[] = []): Assignment[] {
  const course = listedCourse(files, listedCourse(builtIn));
  return finished(readDrafts(course, assignmentIdsIn(course)));
}

/** Without `withCases`, it reads enough to recognise work by, in a fraction of the time. */
export function readDrafts(course: CourseFiles, ids: string[], withCases = true): Draft[] {
  const specOf = (id: string): YamlFile => YamlFile.from(course, assignmentPathIn(course, id));
  // Read only once some file's name is in doubt, since most work is named as it should be.
  const wholeCourse = once((): Assignment[] =>
    assignmentIdsIn(course).flatMap((id) => readAssignment(specOf(id), id, wholeCourse) ?? []),
  );
  return ids.map((id): Draft => {
    const spec = specOf(id);
    const assignment = readAssignment(spec, id, wholeCourse);
    // With a problem here, the fixtures' problems may as well be told in the same breath.
    if (!withCases && spec.problems.length === 0) return { assignment, problems: [], gaps: [] };
    const fixtures = fixturePathsIn(course, id).map((path) => YamlFile.from(course, path));
    let isAllRead = true;
    for (const fixture of fixtures) {
      const data = fixture.read(fixtureSchema);
      if (!data) isAllRead = false;
      else if (assignment) readFixture(fixture, data, assignment);
    }
    const problems = [spec, ...fixtures].flatMap((file) => file.problems);
    if (!assignment) return { problems, gaps: [] };

    assignment.edition = once(() => editionOf([spec, ...fixtures], assignment));
    const order = assignment.parts.map((part) => part.id);
    assignment.cases.sort((a, b) => order.indexOf(a.part) - order.indexOf(b.part));
    // A fixture that could not be read may be what a part lacks.
    return { assignment, problems, gaps: isAllRead ? findGaps(spec, assignment) : [] };
  });
}

export function problemsOf({ problems, gaps }: Draft): CourseProblem[] {
  return [...problems, ...gaps];
}

/** A problem in any of them throws. */
export function finished(drafts: Draft[]): Assignment[] {
  const problems = drafts.flatMap(problemsOf);
  if (problems.length > 0) throw new CourseError(problems);
  return drafts.flatMap((draft) => draft.assignment ?? []);
}

function findGaps(spec: YamlFile, assignment: Assignment): CourseProblem[] {
  const checks = [...assignment.cases, ...assignment.sourceChecks, ...assignment.withheld];
  const folder = spec.course.displayPath(fixtureFolder(assignment.course, assignment.id));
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
