/**
 * A course as files to hand on. It is built from a list of what belongs, so that no note or
 * solution goes by accident.
 */

import { relative } from "node:path";
import { stringify } from "yaml";
import {
  commonFolder,
  fixtureFolder,
  referenceFolder,
  specFolder,
} from "../../course/course-files.js";
import { assignmentPath } from "../../course/layout.js";
import { readYamlFile } from "../../course/load.js";
import { caseFields } from "../../course/write/case-fields.js";
import { type Fields, indentRest, listItem } from "../../course/yaml/text.js";
import { type Assignment, testsStudents } from "../../model/course/assignment.js";
import type { Case, Check } from "../../model/course/case.js";
import type { StoredFile } from "../../model/files.js";
import { groupBy } from "../../support/collections.js";
import { textFile } from "../../support/content.js";
import { filesUnder } from "../../support/system/files.js";

const FOR_STUDENTS = /^([^/]+\/)?handout\.md$|^[^/]+\/(starter|provided)\//i;

/**
 * With `withhold`, only the name and the weight remain of each hidden case, and of each check on
 * students' tests. Without it, such a check brings the reference that it needs.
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
      ...(withhold || !testsStudents(assignment) ? [] : referenceOf(assignment)),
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
  const { untested: _untested, ...data } = readYamlFile(assignmentPath(course, id)).document.toJS();
  // As a number, 3.10 would come back as 3.1.
  Object.assign(data, oldestRuntime);
  const checks = data.parts.flatMap((part: { checks?: unknown[] }) => part.checks ?? []);
  for (const check of checks) if (withhold && check.rule === "tests") check.withheld = true;
  return textFile(`${specFolder("", id)}/assignment.yaml`, stringify({ ...data, limits }));
}

function referenceOf({ id, referenceFiles }: Assignment): StoredFile[] {
  return referenceFiles().map((file) => ({
    ...file,
    path: `${referenceFolder("", id)}/${file.path}`,
  }));
}

function fixturesOf(assignment: Assignment, withhold: boolean): StoredFile[] {
  const withheld = ({ name, weight }: Check): Fields => ({ name, weight, withheld: true });
  const fieldsOf = (check: Case | Check): Fields =>
    "steps" in check && !(withhold && check.hidden)
      ? caseFields(check, assignment)
      : withheld(check);
  const checks = [...assignment.cases, ...assignment.withheld];
  return [...groupBy(checks, ({ part }) => part)].map(([part, own]) => {
    const items = own.map((check) => listItem(fieldsOf(check))).join("");
    const path = `${fixtureFolder("", assignment.id)}/${part}.yaml`;
    return textFile(path, `cases:\n  ${indentRest(items, 2)}`);
  });
}
