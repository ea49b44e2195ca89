import { parse } from "pathe";
import type { Assignment } from "../../model/course/assignment.js";
import type { Case, Check } from "../../model/course/case.js";
import { checkId } from "../../model/course/check-id.js";
import type { Literal } from "../../model/values/expected.js";
import { membersOf } from "../../model/values/value.js";
import { shorten, suggest } from "../../support/words.js";
import type { KeyPath, YamlFile } from "../yaml/yaml-file.js";
import { readGiven } from "./case-files.js";
import { checkHint, checkStubs, fileNamed } from "./cross-checks.js";
import type { CaseData, FixtureData } from "./fixture-schema.js";
import { readStep } from "./step.js";
import { readLiteral } from "./values.js";

const STEP_KEYS = [
  "run",
  "args",
  "argv",
  "import",
  "transcript",
  "returns",
  "throws",
  "message",
  "after",
  "exit",
  "writes",
] as const;

/** Adds a fixture's cases to the assignment. Problems stay on the file. */
export function readFixture(file: YamlFile, data: FixtureData, assignment: Assignment): void {
  const { cases, part: _part, ...defaults } = data;
  const part = partOf(file, data, assignment);
  const usualFile =
    fileNamed(file, ["file"], data.file, assignment) ?? assignment.files[0]?.name ?? "";
  checkHint(file, ["hint"], data.hint);
  const taken = new Set(
    [...assignment.cases, ...assignment.sourceChecks, ...assignment.withheld].map(({ id }) => id),
  );
  const isTaken = (name: string): boolean => taken.has(checkId(part, name));
  const lastNumbers = new Map<string | undefined, number>();

  cases?.forEach((own, index) => {
    const path = ["cases", index];
    const written = withDefaults(own, defaults);
    checkHint(file, [...path, "hint"], own.hint);
    const name = nameOf(file, path, written, isTaken, lastNumbers);
    const check: Check = {
      id: checkId(part, name),
      name,
      part,
      weight: written.weight ?? 1,
      hidden: written.hidden ?? written.withheld ?? false,
      hint: written.hint,
      definedAt: file.placeOf(path),
    };
    taken.add(check.id);
    const testCase: Case = {
      ...check,
      file: fileNamed(file, [...path, "file"], own.file, assignment) ?? usualFile,
      steps: stepsOf(file, path, written),
      stubs: readStubs(file, [...path, "stubs"], assignment),
      replace: written.replace ?? {},
      given: readGiven(file, [...path, "given"]),
      slips: written.slips ?? true,
      wildcards: written.wildcards ?? false,
    };
    if (written.withheld) assignment.withheld.push(check);
    else assignment.cases.push(testCase);
  });
}

/** A `call` that is only the default gives way to a `run`. */
function withDefaults(own: CaseData, defaults: CaseData): CaseData {
  return { ...defaults, ...(own.run !== undefined && { call: undefined }), ...own };
}

function stepsOf(file: YamlFile, path: KeyPath, written: CaseData): Case["steps"] {
  if (!written.steps) return [readStep(file, path, written)];
  for (const key of STEP_KEYS.filter((each) => written[each] !== undefined))
    file.reportKey([...path, key], `"${key}" cannot go with "steps". Put it in one of them.`);
  const { call, within } = written;
  return written.steps.map((own, index, all) => {
    const at = [...path, "steps", index];
    const step = withDefaults(own, { call, within });
    if (step.run === undefined && step.call === undefined)
      file.report(at, 'A step needs a "run" or a "call".');
    if (step.exit !== undefined && index < all.length - 1)
      file.reportKey([...at, "exit"], 'Only the last step can have "exit".');
    return readStep(file, at, step);
  }) as Case["steps"];
}

function readStubs(file: YamlFile, path: KeyPath, assignment: Assignment): Case["stubs"] {
  checkStubs(file, path, assignment);
  const resultsOf = (name: string): Literal[] =>
    membersOf<Literal>(readLiteral(file, file.nodeAt([...path, name]))).slice();
  return Object.fromEntries(file.keysAt(path).map((name) => [name, resultsOf(name)]));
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
  file: YamlFile,
  path: KeyPath,
  written: CaseData,
  isTaken: (name: string) => boolean,
  lastNumbers: Map<string | undefined, number>,
): string {
  if (written.name !== undefined) {
    if (isTaken(written.name))
      file.report([...path, "name"], `This part already has a check named "${written.name}".`);
    return written.name;
  }
  if (written.hidden || written.withheld)
    file.report(path, "A hidden case needs a name, since that is all that a student sees of it.");
  const base = actionText(file, path, written);
  for (let number = lastNumbers.get(base) ?? 1; ; number++) {
    lastNumbers.set(base, number);
    const name = base === undefined ? `run ${number}` : number === 1 ? base : `${base} ${number}`;
    if (!isTaken(name)) return name;
  }
}

/** From the plain data, so that no id depends on how a type is spelt. */
function actionText(
  file: YamlFile,
  path: KeyPath,
  { call, run, steps, args = [] }: CaseData,
): string | undefined {
  if (typeof run === "string") return shorten(run.trim().replace(/\s*\n\s*/g, "; "), 70);
  if (call === undefined || steps) return undefined;
  const labels = file.keysAt([...path, "args"]);
  const values = Array.isArray(args) ? args : labels.map((label) => args[label] ?? null);
  return `${call}(${shorten(values.map((value) => JSON.stringify(value)).join(", "), 60)})`;
}
