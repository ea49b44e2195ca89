/**
 * A course as files to hand on. It is built from a list of what belongs, so that no note or
 * solution goes by accident.
 */

import { relative } from "node:path";
import { stringify } from "yaml";
import {
  commonFolder,
  fixtureFolder,
  furtherCasesPath,
  referenceFolder,
  specFolder,
} from "../../course/course-files.js";
import { courseOnDisk } from "../../course/layout.js";
import type { AssignmentData } from "../../course/read/assignment-schema.js";
import { defaultsIn, withDefaults } from "../../course/read/course-defaults.js";
import { specFilesOf } from "../../course/read-course.js";
import { caseFields } from "../../course/write/case-fields.js";
import { type Fields, indentRest, listItem } from "../../course/yaml/text.js";
import type { Assignment } from "../../model/course/assignment.js";
import { type Case, type Check, isTest } from "../../model/course/case.js";
import type { StoredFile } from "../../model/files.js";
import { groupBy } from "../../support/collections.js";
import { textFile } from "../../support/content.js";
import { filesUnder } from "../../support/system/files.js";
import { suiteFiles } from "./suite-files.js";

const FOR_STUDENTS = /^([^/]+\/)?handout\.md$|^[^/]+\/(starter|provided)\//i;

/**
 * With `withhold`, only the name and the weight remain of each hidden case, and of each check on
 * students' tests. Without it, the reference comes too.
 */
export function courseFiles(assignments: Assignment[], withhold: boolean): StoredFile[] {
  const course = assignments[0]?.course ?? "";
  const chosenIn = (folder: string): StoredFile[] =>
    filesUnder(folder)
      .filter(({ path }) => FOR_STUDENTS.test(path))
      .map((file) => ({ ...file, path: `${relative(course, folder)}/${file.path}` }));
  return [
    ...chosenIn(commonFolder(course)),
    ...assignments.flatMap((assignment) => [
      ...chosenIn(specFolder(course, assignment.id)),
      rubricOf(assignment, withhold),
      ...(withhold ? [] : referenceOf(assignment)),
      ...furtherCasesOf(assignment),
      ...suiteFiles(assignment),
      ...fixturesOf(assignment, withhold),
    ]),
  ];
}

/**
 * Written afresh, since the instructor's comments are not for students. `untested` describes the
 * reference.
 */
function rubricOf(
  { course, id, limits, oldestRuntime }: Assignment,
  withhold: boolean,
): StoredFile {
  const { own, course: shared } = specFilesOf(courseOnDisk(course), id);
  const whole = withDefaults(own.document.toJS(), defaultsIn(shared));
  const { untested: _untested, ...data } = whole as AssignmentData;
  // As a number, 3.10 would come back as 3.1.
  Object.assign(data, oldestRuntime);
  for (const check of data.parts.flatMap(({ checks = [] }) => checks))
    if (withhold && check.rule === "tests" && check.against !== "own") check.withheld = true;
  return textFile(`${specFolder("", id)}/assignment.yaml`, stringify({ ...data, limits }));
}

function referenceOf({ id, referenceFiles }: Assignment): StoredFile[] {
  return referenceFiles().map((file) => ({
    ...file,
    path: `${referenceFolder("", id)}/${file.path}`,
  }));
}

function furtherCasesOf(assignment: Assignment): StoredFile[] {
  const cases = assignment.furtherCases();
  const items = cases.map((each) => listItem(caseFields(each, assignment))).join("");
  const text = `part: ${JSON.stringify(cases[0]?.part)}\ncases:\n  ${indentRest(items, 2)}`;
  return cases.length === 0 ? [] : [textFile(furtherCasesPath("", assignment.id), text)];
}

function fixturesOf(assignment: Assignment, withhold: boolean): StoredFile[] {
  const withheld = ({ name, weight }: Check): Fields => ({ name, weight, withheld: true });
  const fieldsOf = (check: Case | Check): Fields =>
    "steps" in check && !(withhold && check.hidden)
      ? caseFields(check, assignment)
      : withheld(check);
  const checks = [...assignment.cases.filter((each) => !isTest(each)), ...assignment.withheld];
  return [...groupBy(checks, ({ part }) => part)].map(([part, own]) => {
    const items = own.map((check) => listItem(fieldsOf(check))).join("");
    const path = `${fixtureFolder("", assignment.id)}/${part}.yaml`;
    return textFile(path, `cases:\n  ${indentRest(items, 2)}`);
  });
}
