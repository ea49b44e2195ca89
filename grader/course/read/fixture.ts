import { basename, dirname, parse } from "pathe";
import type { Assignment } from "../../model/course/assignment.js";
import type { Case } from "../../model/course/case.js";
import { checkId } from "../../model/course/check-id.js";
import { shorten, suggest } from "../../support/words.js";
import { type CourseFiles, furtherCasesPath } from "../course-files.js";
import { YamlFile } from "../yaml/yaml-file.js";
import { type FixtureContext, readCase } from "./cases/case.js";
import { CaseKeys } from "./cases/case-keys.js";
import { readPairs } from "./cases/pairs.js";
import { readSuite } from "./cases/suite.js";
import { type FixtureData, fixtureSchema } from "./fixture-schema.js";

/** Adds a fixture's cases to the assignment. Problems stay on the file. */
export function readFixture(file: YamlFile, data: FixtureData, assignment: Assignment): void {
  const {
    cases,
    part: _part,
    pairs,
    suite,
    framework,
    unskip,
    tests,
    except,
    listed,
    ...defaults
  } = data;
  const part = partOf(file, data, assignment);
  const context: FixtureContext = { assignment, part, defaults: { path: [], data: defaults } };
  checkSources(file, data);
  const taken = new Set(
    [...assignment.cases, ...assignment.sourceChecks, ...assignment.withheld].map(({ id }) => id),
  );
  const isTaken = (name: string): boolean => taken.has(checkId(part, name));
  const used = new Set<string>();
  const lastNumbers = new Map<string | undefined, number>();

  for (const [index, own] of cases?.entries() ?? []) {
    const keys = new CaseKeys(file, { path: ["cases", index], data: own }, [context.defaults]);
    const testCase = readCase(keys, nameOf(keys, isTaken, lastNumbers), context);
    taken.add(testCase.id);
    for (const key of Object.keys(keys.data.steps ? defaults : keys.data)) used.add(key);
    if (keys.data.withheld) {
      const { id, name, weight, hidden, hint, definedAt } = testCase;
      assignment.withheld.push({ id, name, part, weight, hidden, hint, definedAt });
    } else assignment.cases.push(testCase);
  }
  // A default that nothing takes would be a check that is never made.
  for (const key of cases?.length && !pairs ? ["returns", "message"] : [])
    if (key in defaults && !used.has(key))
      file.reportKey(
        [key],
        `No case of this file can use "${key}". See that they have the "call", "run" or "throws" that it needs.`,
      );
  for (const pair of pairs === undefined ? [] : readPairs(file, pairs, tests, context)) {
    if (isTaken(pair.name))
      file.report(["pairs"], `This part already has a check named "${pair.name}".`);
    assignment.cases.push(pair);
  }
  if (suite !== undefined) assignment.suites.push(readSuite(file, suite, data, context));
}

/** A file that cannot be read is passed over, since no point depends on it. */
export function readFurtherCases(course: CourseFiles, assignment: Assignment): Case[] {
  const path = furtherCasesPath(course.folder, assignment.id);
  if (!course.namesIn(dirname(path)).includes(basename(path))) return [];
  const file = YamlFile.from(course, path);
  const data = file.read(fixtureSchema);
  const holder: Assignment = { ...assignment, cases: [], suites: [], withheld: [] };
  if (data) readFixture(file, data, holder);
  return data && file.problems.length === 0 ? holder.cases : [];
}

function checkSources(file: YamlFile, data: FixtureData): void {
  const { cases, pairs, suite } = data;
  const refuse = (keys: (keyof FixtureData)[], reason: string): void => {
    for (const key of keys)
      if (data[key] !== undefined) file.reportKey([key], `"${key}" ${reason}.`);
  };
  if (
    cases === undefined &&
    pairs === undefined &&
    suite === undefined &&
    file.problems.length === 0
  )
    file.report([], '"cases" is missing. A fixture needs that, a "suite" or "pairs".');
  if (suite === undefined) refuse(["framework", "unskip", "except", "listed"], 'needs a "suite"');
  else refuse(["pairs"], 'cannot go with a "suite". Give it a fixture of its own');
  if (suite === undefined && pairs === undefined) refuse(["tests"], 'needs a "suite" or "pairs"');
  const settings = ["name", "weight", "hint", "hidden"];
  for (const [index, own] of ((suite ?? pairs) && cases?.entries()) || [])
    if (Object.keys(own).every((key) => settings.includes(key)))
      file.report(
        ["cases", index],
        `This case runs nothing of its own. To set a test's weight, hint or hidden, write tests: { "${own.name}": { … } }.`,
      );
}

function partOf(file: YamlFile, data: FixtureData, assignment: Assignment): string {
  const id = data.part ?? parse(file.path).name.toLowerCase();
  const part = assignment.parts.find((candidate) => candidate.id === id);
  if (part?.kind === "manual")
    file.report(["part"], `The part "${id}" is marked by hand, so it cannot have cases.`);
  if (part) return id;
  const known = assignment.parts.filter(({ kind }) => kind !== "manual").map((other) => other.id);
  const problem =
    data.part === undefined
      ? `This file has no "part:", and no part is named "${id}" like the file.`
      : `The assignment has no part "${id}".`;
  file.report(["part"], `${problem} ${suggest(id, known)}`);
  return id;
}

/** Cases with the same default name are numbered, from where that name last left off. */
function nameOf(
  keys: CaseKeys,
  isTaken: (name: string) => boolean,
  lastNumbers: Map<string | undefined, number>,
): string {
  const { file, path, data, own } = keys;
  if (own.data.name !== undefined) {
    if (isTaken(own.data.name))
      file.report([...path, "name"], `This part already has a check named "${own.data.name}".`);
    return own.data.name;
  }
  if ((data.hidden || data.withheld) && data.name === undefined)
    file.report(path, "A hidden case needs a name, since that is all that a student sees of it.");
  const base = data.name ?? actionText(keys);
  for (let number = lastNumbers.get(base) ?? 1; ; number++) {
    lastNumbers.set(base, number);
    const name = base === undefined ? `run ${number}` : number === 1 ? base : `${base} ${number}`;
    if (!isTaken(name)) return name;
  }
}

/** From the plain data, so that no id depends on how a type is spelt. */
function actionText(keys: CaseKeys): string | undefined {
  const { call, run, steps, args = [] } = keys.data;
  if (typeof run === "string") return shorten(run.trim().replace(/\s*\n\s*/g, "; "), 70);
  if (call === undefined || steps) return undefined;
  const labels = keys.file.keysAt(keys.pathOf("args"));
  const values = Array.isArray(args) ? args : labels.map((label) => args[label] ?? null);
  return `${call}(${shorten(values.map((value) => JSON.stringify(value)).join(", "), 60)})`;
}
