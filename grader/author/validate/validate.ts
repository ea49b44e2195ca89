/** Everything that can be wrong with an assignment, found at once. */

import { posix } from "node:path";
import { assignmentPath } from "../../course/layout.js";
import { readDraft } from "../../course/load.js";
import type { Assignment, Helper } from "../../model/course/assignment.js";
import {
  type ByLanguage,
  type Case,
  type Check,
  ignoredIn,
  inLanguage,
  missingText,
  type Step,
} from "../../model/course/case.js";
import { CourseError, type CourseProblem, UserError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import { referenceWork, referenceWorks } from "../../pipeline/reference.js";
import { displayPath } from "../../support/system/files.js";
import { suggest } from "../../support/words.js";
import { withReference } from "../reference.js";
import { referenceProblems, starterProblems, unrepeatable } from "./solutions.js";

export async function validate(
  course: string,
  id: string,
  languages: Language[],
): Promise<{ assignment?: Assignment; problems: CourseProblem[] }> {
  const { assignment: whole, problems: written, gaps } = readDraft(course, id);
  const problems = [...written, ...gaps];
  if (!whole) return { problems };

  // A course may offer a language that this machine cannot run. Its helpers are then left
  // unchecked.
  const runs = await Promise.allSettled(languages.map((language) => language.runtime()));
  const available = languages.filter((_, index) => runs[index]?.status === "fulfilled");
  const references = referenceWorks(whole, languages).map(({ language }) => language);
  const offered = languages.filter(
    (each) => references.includes(each) || whole.starters[each.id]?.length,
  );
  problems.push(
    ...missingTexts(whole, offered),
    ...(await unknownStubs(without(whole, problems), available)),
  );

  const assignment = without(whole, problems);
  // With no reference at all, the default language says where one was looked for.
  for (const language of references.length > 0 ? references : languages.slice(0, 1)) {
    const name = references.length > 1 ? `The ${language.id} reference` : "The reference";
    problems.push(...(await problemsOfReference(assignment, language, name)));
  }
  for (const language of available)
    problems.push(...(await starterProblems(without(whole, problems), language)));
  const distinct = [...new Map(problems.map((each) => [JSON.stringify(each), each])).values()];
  distinct.sort((a, b) => a.at.file.localeCompare(b.at.file, "en") || a.at.line - b.at.line);
  return { assignment: whole, problems: distinct };
}

/** Cases that state whole lines before a read, which `ignore: [prompts]` leaves unchecked. */
export function withUncheckedLines(assignment: Assignment): Case[] {
  const statesLines = ({ transcript }: Step): boolean =>
    transcript
      .slice(0, transcript.findLastIndex(({ typed }) => typed !== undefined) + 1)
      .some(({ text, typed }) => typed === undefined && text.trim() !== "");
  return assignment.cases.filter(
    (each) => ignoredIn(each, assignment).includes("prompts") && each.steps.some(statesLines),
  );
}

async function problemsOfReference(
  assignment: Assignment,
  language: Language,
  name: string,
): Promise<CourseProblem[]> {
  try {
    const unsteady = await withReference(assignment, [language], unrepeatable);
    const work = referenceWork(without(assignment, unsteady), [language]);
    return [...unsteady, ...(await referenceProblems(work, name))];
  } catch (error) {
    if (error instanceof CourseError) return error.problems;
    if (!(error instanceof UserError)) throw error;
    const file = displayPath(assignmentPath(assignment.course, assignment.id));
    return [{ at: { file, line: 1, column: 1 }, message: error.message }];
  }
}

/** Leaves out the checks that a problem stands in, since running them would show the same again. */
function without(assignment: Assignment, problems: CourseProblem[]): Assignment {
  const checks: Check[] = [...assignment.cases, ...assignment.suites, ...assignment.sourceChecks];
  const spoilt = problems.flatMap(({ at }) => {
    const inFile = checks
      .filter(({ definedAt }) => definedAt.file === at.file)
      .sort((a, b) => a.definedAt.line - b.definedAt.line);
    return inFile.findLast(({ definedAt }) => definedAt.line <= at.line) ?? inFile;
  });
  const sound = (check: Check): boolean => !spoilt.includes(check);
  return {
    ...assignment,
    cases: assignment.cases.filter(sound),
    suites: assignment.suites.filter(sound),
    sourceChecks: assignment.sourceChecks.filter(sound),
  };
}

/** Each text that is given by language must be there for every language that the course offers. */
function missingTexts({ cases, sourceChecks }: Assignment, languages: Language[]): CourseProblem[] {
  const missing = (owner: Check, key: string, text: ByLanguage = ""): CourseProblem[] =>
    languages.flatMap(({ id }) =>
      inLanguage(text, id) === undefined ? missingText(key, owner, id) : [],
    );
  const ofSteps = cases.flatMap((testCase) =>
    testCase.steps.flatMap(({ action, throws }) => [
      ...(action.kind === "run" ? missing(testCase, "run", action.source) : []),
      ...missing(testCase, "throws", throws?.name),
    ]),
  );
  const ofSignatures = sourceChecks.flatMap((each) =>
    each.rule === "signature"
      ? [...each.params, each.returns].flatMap((text) => missing(each, "type", text))
      : [],
  );
  return [...ofSteps, ...ofSignatures];
}

/**
 * Each language that the assignment has helpers of its own for must have every stubbed function.
 */
async function unknownStubs(
  { cases, helpers }: Assignment,
  languages: Language[],
): Promise<CourseProblem[]> {
  const stubs = cases.flatMap(({ stubs: own, definedAt }) =>
    Object.keys(own)
      .filter((name) => !name.includes("."))
      .map((name) => ({ name, at: definedAt })),
  );
  const hasOwn = (id: string): boolean => helpers[id]?.some(({ fallback }) => !fallback) ?? false;
  const withHelpers = Object.keys(helpers).some(hasOwn)
    ? languages.filter(({ id }) => hasOwn(id))
    : languages.slice(0, 1);
  const problems: CourseProblem[] = [];
  for (const language of stubs.length > 0 ? withHelpers : []) {
    const known = await providedFunctions(helpers[language.id] ?? [], language);
    for (const { name, at } of stubs) {
      if (language.dialect.spellings(name).some((spelt) => known.includes(spelt))) continue;
      problems.push({
        at,
        message: `No provided ${language.id} helper has a function "${name}". ${suggest(name, known)}`,
      });
    }
  }
  return problems;
}

async function providedFunctions(helpers: Helper[], language: Language): Promise<string[]> {
  const files = helpers.map((helper) => ({ ...helper, provided: true }));
  const sources = files.filter(({ path }) => language.extensions.includes(posix.extname(path)));
  const entries = Object.fromEntries(sources.map(({ path }) => [path, path]));
  const { partialOutline } = await language.inspect(
    { files, entries },
    { typeCheck: false, replaceable: [] },
  );
  return partialOutline.functions.filter(({ topLevel }) => topLevel).map(({ name }) => name);
}
