/** Work that is unfinished, and not wrong, is told as one thing: which function to write next. */

import { calledName, isOrdinary } from "../../model/course/case.js";
import { type Verdicts, works } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sortedBy, unique } from "../../support/collections.js";
import { checksOf, type Diagnosis, isUnusedName, type Problem } from "../problem.js";

/** Before anything works, these can wait. */
const PREMATURE: Problem["code"][] = [
  "author",
  "habit",
  "ignored-helper",
  "missing-comment",
  "missing-literal",
  "must-call",
  "must-import",
  "must-recurse",
  "must-use",
  "no-output",
  "type-error",
  "wrong-signature",
];

/** A function that is not there at all is only unwritten, where others are unwritten too. */
export function absentAsUnwritten(diagnoses: Diagnosis[], { language }: Inspected): Diagnosis[] {
  const { main } = language.dialect;
  const absent = diagnoses.filter((each) => !each.hidden && absentName(each, main));
  // A program need not have a `main`, unless some check asks for it as well.
  const lacksMain = absent.filter((each) => absentName(each, main) === main).length > 1;
  const wanted = absent.filter(({ problem }) => lacksMain || problem.code !== "no-output");
  if (wanted.length + diagnoses.filter(isStub).length < 2) return diagnoses;
  return diagnoses.map((each) =>
    wanted.includes(each)
      ? {
          ...each,
          problem: {
            code: "not-written",
            names: [absentName(each, main) ?? ""],
            found: foundIn(each),
          },
        }
      : each,
  );
}

export function joinUnwritten(
  diagnoses: Diagnosis[],
  work: Inspected,
  verdicts: Verdicts,
): Diagnosis[] {
  const stubs = sortedBy(diagnoses.filter(isStub), (stub) => turnOf(stub, work));
  const [first] = stubs;
  if (!first) return diagnoses;

  const started = verdicts.cases.some((verdict) => isOrdinary(verdict.testCase) && works(verdict));
  const absorbed = diagnoses.filter(
    (each) => comesWithStubs(each) || (!started && PREMATURE.includes(each.problem.code)),
  );
  const names = unique(stubs.flatMap(stubNames));
  const problem: Problem = { code: "not-written", names, started, found: foundIn(first) };
  const { file, line, column, hint } = first;
  return [
    ...diagnoses.filter((each) => !absorbed.includes(each)),
    { problem, file, line, column, hint, checks: checksOf(...absorbed) },
  ];
}

/** One that the student may be told of: a name in a hidden case's code is as secret as the case. */
export function isStub({ problem, hidden }: Diagnosis): boolean {
  return problem.code === "not-written" && !hidden;
}

function foundIn({ problem }: Diagnosis): string[] | undefined {
  return problem.code === "missing-function" || problem.code === "not-written"
    ? problem.found
    : undefined;
}

function stubNames({ problem }: Diagnosis): string[] {
  return problem.code === "not-written" ? problem.names : [];
}

/** Not that of a function which is only misspelt or misplaced, nor of a method. */
function absentName({ problem, line }: Diagnosis, main: string): string | undefined {
  if (problem.code === "no-output") return problem.main === "absent" ? main : undefined;
  if (problem.code !== "missing-function") return undefined;
  return line === undefined && !problem.similar && !problem.owner ? problem.name : undefined;
}

/** A stub leaves its parameters unused, and calls nothing. */
function comesWithStubs(diagnosis: Diagnosis): boolean {
  const { problem, line } = diagnosis;
  const isUncalled = problem.code === "must-call" && line === undefined;
  return isStub(diagnosis) || isUnusedName(diagnosis) || isUncalled;
}

/** A function's own cases say when it is due, since a program's fails at whichever stub it meets. */
function turnOf(stub: Diagnosis, { assignment: { cases }, language }: Inspected): number[] {
  const [name = ""] = stubNames(stub);
  const own = cases.findIndex((testCase) =>
    language.dialect.spellings(calledName(testCase) ?? "").includes(name),
  );
  return own >= 0 ? [0, own] : [1, cases.findIndex(({ id }) => stub.checks.includes(id))];
}
