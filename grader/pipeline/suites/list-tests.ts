/** Finds the tests of an assignment's suites. No student's work has any part in that. */

import { basename } from "pathe";
import type { Assignment } from "../../model/course/assignment.js";
import { bareStep, type Case, frameworkName, isTest } from "../../model/course/case.js";
import { checkId } from "../../model/course/check-id.js";
import { closenessOf, GROUP_SEPARATOR, type Suite, settingsFor } from "../../model/course/suite.js";
import { CourseError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import type { Work } from "../../model/work.js";
import type { Executor } from "../../run/executor.js";
import type { TestResult } from "../../run/suites/run-suite.js";
import { getOrInsert, unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { withoutTests } from "./hiding.js";
import { type ReferenceRuns, reasonFor, referenceRuns } from "./reference-runs.js";

const MOST_PROBLEMS = 10;

const known = new WeakMap<Assignment, Map<string, Promise<Assignment>>>();

/** The work, with each test in its language among its assignment's cases. A class lists them once. */
export async function withTests(work: Work, executor: Executor): Promise<Work> {
  const { assignment, language } = work;
  if (assignment.suites.every((suite) => suite.isListed)) return work;
  const own = getOrInsert(known, assignment, () => new Map<string, Promise<Assignment>>());
  const listed = getOrInsert(own, language.id, () => listAll(assignment, language, executor));
  // A mistake in the course would only be found again.
  listed.catch((error) => error instanceof CourseError || own.delete(language.id));
  return { ...work, assignment: await listed };
}

/** With the tests of every language together, as a bundle holds them. */
export async function withAllTests(
  assignment: Assignment,
  languages: Language[],
  executor: Executor,
): Promise<Assignment> {
  const all: Assignment = { ...assignment, cases: [...assignment.cases], suites: [] };
  for (const language of languages) {
    const suites = assignment.suites.filter((suite) => suite.language === language.id);
    const listed = await listAll({ ...assignment, suites }, language, executor);
    all.cases.push(...listed.cases.filter(isTest));
    all.suites.push(...listed.suites);
  }
  return all;
}

async function listAll(
  assignment: Assignment,
  language: Language,
  executor: Executor,
): Promise<Assignment> {
  const own = assignment.suites.filter((suite) => suite.language === language.id);
  const lacking = assignment.suites.find(({ part }) => !own.some((suite) => suite.part === part));
  if (lacking) {
    const message = `${lacking.path} cannot test work in ${language.id}. Give the part "${lacking.part}" a suite in that language too.`;
    throw new CourseError([{ at: lacking.definedAt, message }]);
  }
  const [cases, withheld] = [[...assignment.cases], [...assignment.withheld]];
  const suites: Suite[] = [];
  const taken = new Set(
    [...cases, ...assignment.sourceChecks, ...assignment.withheld].map(({ id }) => id),
  );
  for (const suite of own) {
    const { tests, withoutHidden } = await listTests(suite, assignment, language, executor);
    for (const test of tests)
      (suite.listed && test.hidden ? withheld : cases).push(withFreeName(test, taken));
    suites.push({ ...suite, isListed: true, withoutHidden });
  }
  const order = assignment.parts.map(({ id }) => id);
  return {
    ...assignment,
    suites,
    withheld,
    cases: cases.sort((a, b) => order.indexOf(a.part) - order.indexOf(b.part)),
  };
}

async function listTests(
  suite: Suite,
  assignment: Assignment,
  language: Language,
  executor: Executor,
): Promise<{ tests: Case[] } & Pick<Suite, "withoutHidden">> {
  if (suite.listed)
    return {
      tests: suite.listed.map(({ name, weight, hint, withheld = false }) => ({
        ...caseFor(name, suite),
        weight,
        hint,
        hidden: withheld,
      })),
    };
  const runs = referenceRuns(assignment, language, executor);
  const all = await runs.run(suite);
  checkNames(suite, all);
  const marked = all.filter(({ name }) => settingsFor(name, suite).hidden);
  // The tests that one declaration makes share its source, so they are hidden together.
  const hidden = all.filter((test) =>
    marked.some(
      (other) =>
        other === test || (test.lines.length > 0 && String(other.lines) === String(test.lines)),
    ),
  );
  const counted = all.filter(
    ({ name, outcome }) =>
      outcome !== "skipped" && !suite.except.some((each) => closenessOf(each.name, name) > 0),
  );
  if (counted.length === 0 && suite.except.length === 0) {
    const remedy = all.length > 0 ? ' that is not skipped. To run those, add "unskip: true"' : "";
    throw new CourseError([
      { at: suite.definedAt, message: `${suite.path} has no test${remedy}.` },
    ]);
  }
  const tests = counted.map((test) => ({
    ...caseFor(test.name, suite),
    ...(hidden.includes(test) && { hidden: true, name: withoutValues(test.name, suite) }),
  }));
  const shown = all.filter((test) => !hidden.includes(test));
  const withoutHidden =
    hidden.length > 0 ? await withoutTests(suite, hidden, shown, language) : undefined;

  checkPassable(tests, all, runs, "");
  // A test may count on one that does not run with it.
  if (suite.except.length > 0 && tests.length > 0)
    checkPassable(
      tests,
      await runs.run(suite, tests.map(frameworkName)),
      runs,
      ' once those under "except" are left out',
    );
  const visible = tests.filter((test) => !test.hidden);
  if (withoutHidden && visible.length > 0) {
    const results = await runs.run({ ...suite, ...withoutHidden }, visible.map(frameworkName));
    checkPassable(visible, results, runs, " once the hidden tests are cut out");
  }
  return { tests, withoutHidden };
}

/** A missing library or file would otherwise cost every student the test. */
function checkPassable(
  tests: Case[],
  results: TestResult[],
  { isBroken }: ReferenceRuns,
  when: string,
): void {
  const byName = new Map(results.map((result) => [result.name, result]));
  const problems = tests.flatMap((test) => {
    const result = byName.get(frameworkName(test));
    if (test.weight === 0 || (result && !isBroken(result))) return [];
    const reason = result ? reasonFor(result, test.hidden) : "It does not run.";
    return {
      at: test.definedAt,
      message: `Not even the reference passes "${test.name}"${when}. ${reason}`.trim(),
    };
  });
  if (problems.length > 0) throw new CourseError(problems.slice(0, MOST_PROBLEMS));
}

/** A misspelt name would leave a hidden test in plain sight. */
function checkNames({ settings, except, path }: Suite, tests: TestResult[]): void {
  const titles = unique(
    tests.flatMap(({ name }) => [name, ...name.replace(/\[.*\]$/s, "").split(GROUP_SEPARATOR)]),
  );
  const problems = [...settings, ...except]
    .filter(({ name }) => !tests.some((test) => closenessOf(name, test.name) > 0))
    .map(({ name, at }) => {
      const guess = nearest(name, titles);
      const remedy = guess
        ? `Did you mean "${guess}"?`
        : `One of its tests is "${tests[0]?.name}".`;
      return { at, message: `${basename(path)} has no test "${name}". ${remedy}` };
    });
  if (problems.length > 0) throw new CourseError(problems);
}

function caseFor(name: string, suite: Suite): Case {
  const { part, file, definedAt, stubs, replace, given, slips, wildcards } = suite;
  const steps: Case["steps"] = [bareStep({ kind: "test", suite: suite.id, name })];
  return {
    ...settingsFor(name, suite),
    id: "",
    name,
    steps,
    part,
    file,
    definedAt,
    stubs,
    replace,
    given,
    slips,
    wildcards,
  };
}

/** A title that is made from a table holds a hidden test's values. */
function withoutValues(name: string, { source }: Suite): string {
  const plain = source.replace(/\\(?=["'`\\])/g, "");
  const titles = name.split(GROUP_SEPARATOR).map((title) => title.replace(/ #\d+$/, ""));
  const isWritten = (title: string): boolean =>
    [`"${title}"`, `'${title}'`, `\`${title}\``, `def ${title}(`, `class ${title}`].some((form) =>
      plain.includes(form),
    );
  // Without its parameters, or the module before a doctest's function.
  const written = (title = ""): string | undefined =>
    [title, title.replace(/\[.*/s, ""), title.replace(/.*\./s, "")].find(isWritten);
  const kept = titles.flatMap((title) => written(title) ?? []);
  const isWhole = written(titles.at(-1)) !== undefined;
  return [...kept, ...(isWhole ? [] : ["a hidden test"])].join(GROUP_SEPARATOR);
}

function withFreeName(test: Case, taken: Set<string>): Case {
  for (let number = 1; ; number++) {
    const name = number === 1 ? test.name : `${test.name} ${number}`;
    const id = checkId(test.part, name);
    if (taken.size < taken.add(id).size) return { ...test, name, id };
  }
}
