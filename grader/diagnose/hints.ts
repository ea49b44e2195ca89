import { type Hint, OTHERWISE } from "../model/course/case.js";
import { respellQuoted } from "../model/dialect.js";
import type { FindingCode } from "../model/results/finding.js";
import type { Work } from "../model/work.js";
import { findingCode, type Problem } from "./problem.js";
import type { Symptom } from "./symptoms/symptom.js";

/** Advice about the logic would mislead a student whose trouble is one of these. */
const UNRELATED_TO_LOGIC: FindingCode[] = [
  "not-written",
  "missing-literal",
  "missing-function",
  "no-output",
  "swapped-arguments",
  "runs-on-import",
  "must-call",
  "unused-stub",
  "bad-import",
  "printed-not-returned",
];

/** A typo, or a program that did not run, is not what a case's general hint is about. */
export function isAboutLogic({ nature, problem }: Symptom): boolean {
  return (
    nature !== "surface" &&
    nature !== "blocking" &&
    !UNRELATED_TO_LOGIC.includes(findingCode(problem))
  );
}

/** The instructor's advice for this kind of problem, or else with `general` for any. */
export function hintFor(
  hint: Hint | undefined,
  problem: Problem,
  general: boolean,
  work: Work,
): string | undefined {
  const byCode: Record<string, string | undefined> =
    typeof hint === "object" ? hint : { [OTHERWISE]: hint };
  const text = byCode[findingCode(problem)] ?? (general ? byCode[OTHERWISE] : undefined);
  return text && respellQuoted(text.trim(), work);
}
