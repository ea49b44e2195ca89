/** Finds the part, the name and the fixture for a new case, and writes it there. */

import { existsSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { fixtureFolder, fixturePathsIn } from "../../course/course-files.js";
import { courseOnDisk } from "../../course/layout.js";
import { readYamlFile } from "../../course/load.js";
import { caseFields } from "../../course/write/case-fields.js";
import { withCaseAdded } from "../../course/write/edit-fixture.js";
import { FIXTURE_SCHEMA_LINE, SCHEMA_FOLDER } from "../../course/write/editor-schemas.js";
import { valueText } from "../../course/write/values.js";
import { flowValue } from "../../course/yaml/text.js";
import { YamlFile } from "../../course/yaml/yaml-file.js";
import type { Assignment } from "../../model/course/assignment.js";
import { type ByLanguage, type Case, calledName, type Step } from "../../model/course/case.js";
import { checkId } from "../../model/course/check-id.js";
import { UserError } from "../../model/errors.js";
import { INTERRUPT, typedIn } from "../../model/running/dialogue.js";
import { encodeLike } from "../../support/decode.js";
import { displayPath, writeAtomically } from "../../support/system/files.js";
import { listOf, shorten, suggest } from "../../support/words.js";

type Defaults = Record<string, unknown>;

const USUAL_PART = "main";

/**
 * The part that was asked for, else that of the cases most like this one, else the only one there
 * could be.
 */
export function choosePart({ parts, cases }: Assignment, testCase: Case, wanted?: string): string {
  const ids = parts.filter(({ kind }) => kind !== "manual").map(({ id }) => id);
  if (wanted !== undefined && !ids.includes(wanted))
    throw new UserError(`There is no automatic part "${wanted}". ${suggest(wanted, ids)}`);
  const fold = (name = USUAL_PART): string => name.toLowerCase().replace(/[-_]/g, "");
  const similar = cases.find(
    (other) =>
      other.file === testCase.file &&
      other.steps[0].action.kind === testCase.steps[0].action.kind &&
      calledName(other) === calledName(testCase),
  );
  const chosen =
    wanted ??
    similar?.part ??
    ids.find((id) => fold(id) === fold(calledName(testCase))) ??
    (ids.length === 1 ? ids[0] : undefined);
  if (chosen === undefined)
    throw new UserError(`Say which part the case is for with --part: ${listOf(ids, "or")}.`);
  return chosen;
}

/** The file that a part is about, by its cases, its checks or its name. */
export function fileOfPart(
  { cases, sourceChecks, files }: Assignment,
  part: string | undefined,
): string | undefined {
  const own = [...cases, ...sourceChecks].find(
    (check) => check.part === part && check.file !== undefined,
  );
  const fold = (name = ""): string => name.replace(/.*\/|[-_]/g, "").toLowerCase();
  const named = files.find(({ name }) => fold(name) === fold(part));
  return own && !files.some(({ name, isTests }) => isTests && name === own.file)
    ? own.file
    : named?.name;
}

/** An existing case that does and expects the same. */
export function twinOf(assignment: Assignment, testCase: Case): Case | undefined {
  const essence = (each: Case): string => {
    const steps = each.steps.map((step) =>
      step.action.kind === "call" ? { ...step, action: { ...step.action, labels: [] } } : step,
    ) as Case["steps"];
    const unnamed = { name: "", weight: 1, hint: undefined, hidden: false, slips: true };
    return flowValue(caseFields({ ...each, ...unnamed, steps }, assignment));
  };
  return assignment.cases.find((other) => essence(other) === essence(testCase));
}

/**
 * Appends the case to a fixture of its part, and to `assignment`. With a `suffix`, to a file of
 * that name alone.
 */
export function saveCase(assignment: Assignment, unnamed: Case, suffix?: string): Case {
  const name = freeName(assignment, unnamed);
  const file = fixtureFor(assignment, unnamed, suffix);
  const defaults = file.document.toJS() as Defaults;
  const fields = caseFields({ ...unnamed, name }, assignment);
  if (defaults.call !== undefined) fields.call = undefined;
  if (defaults.file !== undefined)
    fields.file = defaults.file === unnamed.file ? undefined : unnamed.file;

  const edited = withCaseAdded(file, fields);
  writeFixture(edited);
  const { cases } = edited.document.toJS() as { cases: unknown[] };
  const definedAt = edited.placeOf(["cases", cases.length - 1]);
  const saved = { ...unnamed, name, id: checkId(unnamed.part, name), definedAt };
  assignment.cases.push(saved);
  return saved;
}

export function writeFixture({ path, text }: YamlFile): void {
  writeAtomically(path, existsSync(path) ? encodeLike(readFileSync(path), text) : text);
}

/** A file of the part whose defaults suit the case, else a new one. */
function fixtureFor({ course, id }: Assignment, testCase: Case, suffix?: string): YamlFile {
  const { part } = testCase;
  const stemOf = (path: string): string => basename(path, extname(path)).toLowerCase();
  const suits = (file: YamlFile): boolean => {
    const stem = stemOf(file.path);
    const defaults = file.document.toJS() as Defaults;
    const { part: own = stem, call } = defaults;
    const neutral = ["part", "cases", "call", "file", "hint", "slips", "within"];
    return (
      (suffix === undefined ? !stem.endsWith("-filled") : stem === `${part}-${suffix}`) &&
      own === part &&
      (call === undefined || (call === calledName(testCase) && testCase.steps.length === 1)) &&
      "cases" in defaults &&
      Object.entries(defaults).every(([key, value]) => neutral.includes(key) || value === false) &&
      defaults.within === testCase.steps[0].within
    );
  };
  const paths = fixturePathsIn(courseOnDisk(course), id).sort((a, b) => a.length - b.length);
  const existing = paths.map((path) => readYamlFile(path)).find(suits);
  if (existing) return existing;

  const stems = suffix === undefined ? [part, `${part}-recorded`] : [`${part}-${suffix}`];
  const stem = stems.find((candidate) => !paths.some((path) => stemOf(path) === candidate));
  const path = join(fixtureFolder(course, id), `${stem ?? stems.at(-1)}.yaml`);
  if (stem === undefined)
    throw new UserError(
      `${displayPath(path)}: its defaults do not suit the new case. Rename it, and try again.`,
    );
  const schema = existsSync(join(course, SCHEMA_FOLDER)) ? FIXTURE_SCHEMA_LINE : "";
  return new YamlFile(path, `${schema}${stem === part ? "" : `part: ${part}\n`}cases:\n`);
}

/** Names a new case by what it does, and apart from the other checks of its part. */
function freeName(assignment: Assignment, testCase: Case): string {
  const base = testCase.name || describe(testCase);
  for (let number = 1; ; number++) {
    const name = number === 1 ? base : `${base} ${number}`;
    if (!isNameTaken(assignment, { ...testCase, name })) return name;
  }
}

export function isNameTaken({ cases, sourceChecks }: Assignment, { part, name }: Case): boolean {
  return [...cases, ...sourceChecks].some((check) => check.part === part && check.name === name);
}

/** A hidden case's name is shown to students, so it must not give its input away. */
function describe({ steps, hidden }: Case): string {
  const { action, transcript } = steps.at(-1) as Step;
  if (hidden) return "a hidden case";
  if (action.kind === "call")
    return `${action.name}(${shorten(action.args.map(valueText).join(", "), 50)})`;
  if (action.kind === "run") return shorten(firstText(action.source), 60);
  if (action.kind === "program" && action.argv.length > 0)
    return shorten(`with ${action.argv.join(" ")}`, 60);
  const answers = typedIn(transcript).filter((typed) => typed !== INTERRUPT);
  const inputs = answers.map((typed) => typed.trim() || "nothing");
  return inputs.length === 0 ? "a run" : shorten(`answers ${inputs.join(", ")}`, 60);
}

function firstText(source: ByLanguage): string {
  const text = typeof source === "string" ? source : (Object.values(source)[0] ?? "");
  return text.trim().replace(/\s*\n\s*/g, "; ");
}
