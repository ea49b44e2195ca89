import { type Case, isTest, textFor } from "../model/course/case.js";
import { CourseError, type CourseProblem } from "../model/errors.js";
import {
  lastEnding,
  type NotRun,
  notRunAtAll,
  type Observation,
} from "../model/running/observation.js";
import { filesLoadedBy } from "../model/source/call-graph.js";
import type { CompiledWork } from "../model/work.js";
import type { RunnableWork } from "./prepare.js";
import type { Enough } from "./runner.js";
import type { Script } from "./script.js";
import { scriptFor } from "./script.js";
import { runTests } from "./suites/run-tests.js";

/** One observation for each case, in order. `enough` can call off the rest. */
export async function runCases(
  runnable: RunnableWork,
  cases: Case[],
  enough?: (testCase: Case, observation: Observation) => boolean,
): Promise<Observation[]> {
  const { inspection, runner, work } = runnable;
  for (const testCase of cases) checkErrorsNamed(testCase, work.language.id);
  const obstacles = cases.map((testCase) => obstacleTo(testCase, runnable));
  const runnables = cases.filter((_, index) => obstacles[index] === undefined);
  const scripts = new Map<Script, Case>();
  for (const testCase of runnables.filter((each) => !isTest(each))) {
    // A run that may stop early keeps its order, and what it printed is never shown.
    const hidden = testCase.hidden && !enough;
    const script = scriptFor(testCase, runnable, runner.options.executor.needsTypingAhead);
    scripts.set({ ...script, hidden }, testCase);
  }
  const stop: Enough | undefined =
    enough && ((seen, script) => enough(scripts.get(script) as Case, seen));
  const ran = await runner.run(inspection, [...scripts.keys()], stop);
  const tests = ran.length < scripts.size ? [] : runnables.filter(isTest);
  const tested = await runTests(runnable, tests, runner.options.executor);

  const observations: Observation[] = [];
  for (const [index, reason] of obstacles.entries()) {
    const testCase = cases[index] as Case;
    const seen = (): Observation | undefined =>
      isTest(testCase) ? tested.get(testCase) : ran.shift();
    const observation = reason ? notRunAtAll(reason) : seen();
    if (!observation) break;
    const fault = faultOfCase(testCase, observation);
    if (fault) throw new CourseError([fault]);
    observations.push(observation);
  }
  return observations;
}

/** A fixture's own mistake is never a student's zero. */
export function faultOfCase(
  { definedAt, name }: Case,
  observation: Observation,
): CourseProblem | undefined {
  const ending = lastEnding(observation);
  const reason = ending.kind === "not-run" ? ending.reason : undefined;
  return reason?.kind === "bad-case"
    ? { at: definedAt, message: `"${name}": ${reason.message}` }
    : undefined;
}

function checkErrorsNamed(testCase: Case, language: string): void {
  for (const { throws } of testCase.steps)
    if (throws) textFor(throws.name, "throws", testCase, language);
}

function obstacleTo(
  testCase: Case,
  { copy, inspection: { partialOutline } }: CompiledWork,
): NotRun | undefined {
  const entry = copy.entries[testCase.file];
  if (entry === undefined) return { kind: "missing-file" };
  if (partialOutline.diagnostics.some(({ kind, at }) => kind === "syntax" && at.file === entry))
    return { kind: "syntax-error", file: entry };
  const loaded = filesLoadedBy(partialOutline, entry);
  const absent = Object.keys(testCase.replace).find(
    (text) =>
      !partialOutline.strings.some(
        (string) => string.text === text && loaded.includes(string.at.file),
      ),
  );
  return absent === undefined ? undefined : { kind: "missing-literal", text: absent };
}
