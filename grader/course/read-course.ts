/** From a course's files to its assignments. It needs no Node: `load.ts` gives it the disk. */

import type { Assignment } from "../model/course/assignment.js";
import { CourseError, type CourseProblem } from "../model/errors.js";
import { once } from "../support/once.js";
import {
  assignmentIdsIn,
  assignmentPathIn,
  type CourseFiles,
  courseDefaultsPathIn,
  fixtureFolder,
  fixturePathsIn,
} from "./course-files.js";
import { editionOf } from "./edition.js";
import { readAssignment } from "./read/assignment.js";
import { fileWith, type SpecFiles, specFilesIn } from "./read/course-defaults.js";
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

/** A problem in any assignment throws. */
export function readCourse(
  course: CourseFiles,
  ids = assignmentIdsIn(course),
  withCases = true,
): Assignment[] {
  return finished(readDrafts(course, ids, withCases));
}

/** Without `withCases`, it reads enough to recognise work by, in a fraction of the time. */
export function readDrafts(course: CourseFiles, ids: string[], withCases = true): Draft[] {
  const specOf = (id: string): SpecFiles => specFilesOf(course, id);
  // Read only once some file's name is in doubt, since most work is named as it should be.
  const wholeCourse = once((): Assignment[] =>
    assignmentIdsIn(course).flatMap((id) => readAssignment(specOf(id), id, wholeCourse) ?? []),
  );
  return ids.map((id): Draft => {
    const spec = specOf(id);
    const assignment = readAssignment(spec, id, wholeCourse);
    // With a problem here, the fixtures' problems may as well be told in the same breath.
    const specFiles = specFilesIn(spec);
    if (!withCases && specFiles.every(({ problems }) => problems.length === 0))
      return { assignment, problems: [], gaps: [] };
    const fixtures = fixturePathsIn(course, id).map((path) => YamlFile.from(course, path));
    let isAllRead = true;
    for (const fixture of fixtures) {
      const data = fixture.read(fixtureSchema);
      if (!data) isAllRead = false;
      else if (assignment) readFixture(fixture, data, assignment);
    }
    const problems = [...specFiles, ...fixtures].flatMap((file) => file.problems);
    if (!assignment) return { problems, gaps: [] };

    assignment.edition = once(() => editionOf([...specFiles, ...fixtures], assignment));
    const order = assignment.parts.map((part) => part.id);
    assignment.cases.sort((a, b) => order.indexOf(a.part) - order.indexOf(b.part));
    // A fixture that could not be read may be what a part lacks.
    return {
      assignment,
      problems,
      gaps: isAllRead ? findGaps(fileWith(spec, "parts"), assignment) : [],
    };
  });
}

export function specFilesOf(course: CourseFiles, id: string): SpecFiles {
  const defaults = courseDefaultsPathIn(course);
  return {
    own: YamlFile.from(course, assignmentPathIn(course, id)),
    course: defaults === undefined ? undefined : YamlFile.from(course, defaults),
  };
}

export function problemsOf({ problems, gaps }: Draft): CourseProblem[] {
  return [...problems, ...gaps];
}

/** A problem in any of them throws. */
export function finished(drafts: Draft[]): Assignment[] {
  // Each assignment has those of `course.yaml`.
  const problems = [
    ...new Map(drafts.flatMap(problemsOf).map((each) => [JSON.stringify(each), each])).values(),
  ];
  if (problems.length > 0) throw new CourseError(problems);
  return drafts.flatMap((draft) => draft.assignment ?? []);
}

function findGaps(spec: YamlFile, assignment: Assignment): CourseProblem[] {
  const checks = [
    ...assignment.cases,
    ...assignment.suites,
    ...assignment.sourceChecks,
    ...assignment.withheld,
  ];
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
