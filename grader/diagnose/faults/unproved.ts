/** Where no repair was found: an evident flaw, or else the lines that only failing cases run. */

import type { SearchEvidence } from "../../model/results/experiments.js";
import { passes, type Verdict } from "../../model/results/verdict.js";
import { type Inspected, trustedFunctions } from "../../model/source/inspected.js";
import { isWithin } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import { unique } from "../../support/collections.js";
import { type Diagnosis, isAt, type Problem } from "../problem.js";

const MOST_LINES = 2;
const VAGUE: Problem["code"][] = [
  "wrong-return",
  "wrong-argument",
  "wrong-output",
  "missing-line",
  "extra-line",
  "wanted-more-input",
  "unused-input",
  "endless-loop",
  "crash",
  "over-limit",
];

export function withSuspicion(
  diagnoses: Diagnosis[],
  { suspects, coverage }: SearchEvidence,
  work: Inspected,
): Diagnosis[] {
  const trusted = trustedFunctions(coverage, work);
  const linesRunBy = (verdicts: Verdict[], file: string): number[] =>
    unique(verdicts.flatMap(({ observation }) => observation.trace?.lines[file] ?? []));
  const passing = coverage.filter(passes);
  return diagnoses.map((diagnosis) => {
    const { problem, evidence, file, hidden, dependsOn } = diagnosis;
    const example = coverage.find(({ testCase }) => testCase.id === evidence?.caseId);
    if (hidden || dependsOn || !example || file === undefined || !VAGUE.includes(problem.code))
      return diagnosis;
    const home = work.outline.functions.find((fact) => isWithin(fact, diagnosis));
    const isNear = (place: Place): boolean => (home ? isWithin(home, place) : place.file === file);
    const suspect = suspects.find(
      ({ checks, at }) => checks.includes(example.testCase.id) && isNear(at),
    );
    // With no proof that the flaw causes it, a crash stays at its own line.
    if (suspect && (problem.code !== "crash" || isAt(diagnosis, suspect.at)))
      return {
        ...diagnosis,
        ...suspect.at,
        column: undefined,
        namesInRepair: suspect.name === undefined ? [] : [suspect.name],
        fault: {
          flaw: suspect.flaw,
          name: suspect.name,
          values: [],
          crashAt: isAt(diagnosis, suspect.at) ? suspect.at : undefined,
        },
      };

    // It says something only where the same code is seen to work as well.
    const vouched = linesRunBy(passing, file);
    const isOwn = (line: number): boolean =>
      isNear({ file, line }) && !trusted.some((fact) => isWithin(fact, { file, line }));
    const lines = linesRunBy([example], file).filter(
      (line) => isOwn(line) && !vouched.includes(line),
    );
    const isTelling =
      /^wrong-(return|argument)$/.test(problem.code) &&
      passing.length > 1 &&
      vouched.some(isOwn) &&
      lines.length > 0 &&
      lines.length <= MOST_LINES;
    return isTelling ? { ...diagnosis, onlyFailing: lines.sort((a, b) => a - b) } : diagnosis;
  });
}
