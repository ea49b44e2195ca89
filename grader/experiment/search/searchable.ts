/** Which failures are worth a search. */

import { type Case, isImport } from "../../model/course/case.js";
import { fails, passes, printsNothing, type Verdict } from "../../model/results/verdict.js";
import { type Ending, lastEnding } from "../../model/running/observation.js";
import { hasSyntaxError, type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { isWithin } from "../../model/source/outline.js";

/** Whether there is a failure that a small edit could fix. */
export function isSearchable(verdict: Verdict, work: Inspected): boolean {
  // A crash in one step can leave the next without a name that it needs.
  const crashed = verdict.steps.find((step) => fails(step) && step.seen.ending.kind === "threw");
  const last = lastEnding(verdict.observation);
  const ending = last.kind === "not-run" && crashed ? crashed.seen.ending : last;
  if (passes(verdict) || subjectOfCase(verdict.testCase, work)?.unwritten) return false;
  if (mayNeedGuard(verdict.testCase, work) || lacksImport(verdict, work)) return false;
  if (ending.kind === "threw" && meetsMissingCode(ending, work)) return false;
  if (ending.kind === "not-run") return ending.reason.kind === "missing-literal";
  // Each trial would be as slow as the case was.
  if (ending.kind === "over-limit") return ending.limit === "cpu" || ending.limit === "output";
  return ending.kind === "finished" ? !verdict.steps.every(printsNothing) : ending.kind !== "died";
}

/** It reaches a function that is not written yet, or one that another file has and this does not import. */
function meetsMissingCode(
  { error, stack }: Extract<Ending, { kind: "threw" }>,
  { outline }: Inspected,
): boolean {
  const [at = { file: "", line: 0 }] = stack;
  return outline.functions.some(
    (fact) =>
      (fact.unwritten && isWithin(fact, at)) ||
      (fact.name === error.unknownName && fact.topLevel && fact.at.file !== at.file),
  );
}

/** No small edit adds a guard, and to ask for one would hide a fault in the program itself. */
function mayNeedGuard(testCase: Case, { assignment }: Inspected): boolean {
  const runsFile = ({ file, steps }: Case): boolean =>
    file === testCase.file && steps[0].action.kind === "program";
  return isImport(testCase) && assignment.cases.some(runsFile);
}

/** It uses what a failed import was to give. An edit that does without that would pass for a fix. */
function lacksImport({ observation }: Verdict, work: Inspected): boolean {
  const { outline } = work;
  const failed = observation.abandoned.filter(({ ending }) => ending.kind === "not-run");
  if (failed.length === 0) return false;
  const missing = outline.imports.filter(({ target }) =>
    target.kind === "file" ? hasSyntaxError(work, target.path) : target.kind === "missing",
  );
  const words = outline.files.flatMap(({ text }) => namesIn(text));
  return outline.statements
    .filter((statement) => [...failed, ...missing].some(({ at }) => isWithin(statement, at)))
    .some(({ defines }) => defines.some((name) => words.indexOf(name) !== words.lastIndexOf(name)));
}
