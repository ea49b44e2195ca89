/** What running the reference and the starter shows to be wrong with an assignment. */

import { starterFolder } from "../../course/course-files.js";
import { grade } from "../../grade.js";
import type { Assignment, SourceCheck } from "../../model/course/assignment.js";
import { type Check, isDemanding, isTest } from "../../model/course/case.js";
import { type CourseProblem, UserError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import type { Finding } from "../../model/results/finding.js";
import type { Line } from "../../model/running/dialogue.js";
import type { Observation } from "../../model/running/observation.js";
import { formatPlace } from "../../model/source/place.js";
import type { Work } from "../../model/work.js";
import { chanceIn, passes, perform, sameBehaviour } from "../../pipeline/generating/perform.js";
import { withTests } from "../../pipeline/suites/list-tests.js";
import { versionsOf } from "../../pipeline/wrong-versions.js";
import type { RunnableWork } from "../../run/prepare.js";
import { ptyExecutor } from "../../run/pty/executor.js";
import { faultOfCase } from "../../run/run-cases.js";
import { readFolder } from "../../submissions/read-folder.js";
import { recognise } from "../../submissions/recognise.js";
import { displayPath, isFolder } from "../../support/system/files.js";
import { listOf, plural } from "../../support/words.js";
import { NOT_REPEATABLE } from "../record/capture.js";
import { inReference } from "../reference.js";

const SEEDS = [1, 2, 3, 4, 5, 6];

/** Cases that cannot be run as written, or whose result is left to chance. */
export async function unrepeatable(reference: RunnableWork): Promise<CourseProblem[]> {
  const { work, copy, inspection } = reference;
  const cases = work.assignment.cases.filter(({ file }) => file in copy.entries);
  const seeds = inspection.isolation !== "process" ? SEEDS : SEEDS.slice(0, 3);
  const runs = await perform(
    reference,
    cases.flatMap((testCase) => seeds.map((seed) => ({ testCase, seed }))),
  );
  return cases.flatMap((testCase) => {
    const own = runs.splice(0, seeds.length) as [Observation, ...Observation[]];
    const fault = faultOfCase(testCase, own[0]);
    if (fault) return fault;
    // A wildcard or a matcher may cover all that varies.
    if (own.every((run) => passes(reference, testCase, run))) return [];
    if (own.every((run) => sameBehaviour(run, own[0]))) return [];
    const random = chanceIn(own[0]);
    const message =
      random.length > 0
        ? `It is left to chance, so it does not repeat. Add stubs for ${listOf(random)}.`
        : NOT_REPEATABLE;
    return { at: testCase.definedAt, message: `"${testCase.name}": ${message}` };
  });
}

/** `name` is what to call the reference. */
export async function referenceProblems(reference: Work, name: string): Promise<CourseProblem[]> {
  // A reference need not come with tests of its own, but there must be versions to try students'
  // on.
  const sourceChecks: SourceCheck[] = [];
  const work = await withTests(reference, ptyExecutor());
  for (const check of work.assignment.sourceChecks) {
    if (check.rule === "tests" && check.against === "reference")
      await versionsOf(work, check.of, { executor: ptyExecutor() });
    if (check.rule !== "tests" || check.file in work.paths) sourceChecks.push(check);
  }
  const assignment = { ...work.assignment, sourceChecks };
  const { findings, score } = await grade({ ...work, assignment }, { executor: ptyExecutor() });
  if (score === null) throw new UserError(findings[0]?.message);
  return findings.map((finding) => problemFor(finding, assignment, name));
}

function problemFor(finding: Finding, assignment: Assignment, name: string): CourseProblem {
  const { file, line, column = 1, evidence, checks, message, advice, code } = finding;
  const source =
    file === undefined ? undefined : inReference(assignment, { file, line: line ?? 1, column });
  const check = [...assignment.cases, ...assignment.sourceChecks].find(
    ({ id }) => id === (evidence?.caseId ?? checks[0]),
  );
  const more = checks.length > 1 ? ` and ${plural(checks.length - 1, "more check")}` : "";
  const sentences = [
    check ? `${name} fails "${check.name}"${more}.` : `${name} loses points.`,
    message,
    code === "wanted-more-input"
      ? "End the transcript with an answer, or with <<␄>>. To stop at the prompt, use <<␃>>."
      : difference(finding),
    (code === "weak-tests" || (code === "missing-function" && line !== undefined)) && advice,
    check &&
      source &&
      line !== undefined &&
      `See ${formatPlace({ ...source, column: undefined })}.`,
  ];
  return {
    at: check?.definedAt ?? source ?? { file: assignment.id, line: 1 },
    message: sentences.filter(Boolean).join(" "),
  };
}

function difference({ evidence }: Finding): string | undefined {
  const { lines, values } = evidence ?? {};
  const show = (line: Line | null): string =>
    line
      ? JSON.stringify(line.text) +
        (line.open ? " with no line break" : line.typed === undefined ? "" : " as a prompt")
      : "no line";
  const [expected, actual] = lines
    ? [show(lines.expected), show(lines.actual)]
    : [values?.expected, values?.actual];
  return expected && `Expected ${expected}, found ${actual}.`;
}

export async function starterProblems(
  assignment: Assignment,
  language: Language,
): Promise<CourseProblem[]> {
  const folder = starterFolder(assignment.course, assignment.id, language.id);
  const [work] = isFolder(folder) ? recognise(readFolder(folder), [assignment], [language]) : [];
  if (!work) return [];
  const { parts } = await grade(work, { executor: ptyExecutor() });
  const listed = await withTests(work, ptyExecutor()).catch(() => work);
  const earning = parts.flatMap(({ checks }) => checks).filter(({ score }) => score > 0);
  const earns = (check: Check): boolean => earning.some(({ id }) => id === check.id);
  // The checks on the source score only because a case does.
  const demanding = listed.assignment.cases.filter(isDemanding);
  // Some test of a suite may well pass on a starter, as one that expects any error does.
  const isSolved = demanding.filter(isTest).every(earns);
  const cases = demanding.filter((each) => earns(each) && (isSolved || !isTest(each)));
  if (cases.length === 0 && demanding.some(earns)) return [];
  return (cases.length > 0 ? cases : assignment.sourceChecks.filter(earns)).map(
    ({ name, definedAt }) => ({
      at: definedAt,
      message: `The starter in ${displayPath(folder)} already earns points for "${name}".`,
    }),
  );
}
