/** Small questions about verdicts. */

import type { Case } from "../course/case.js";
import type { CaseOutcome, StepVerdict, Verdict } from "./verdict.js";

export function passes({ outcome }: { outcome: CaseOutcome }): boolean {
  return outcome === "passed";
}

export function fails(verdict: { outcome: CaseOutcome }): boolean {
  return !passes(verdict);
}

export function casesOf(verdicts: Verdict[]): Case[] {
  return verdicts.map(({ testCase }) => testCase);
}

export function idsOf(verdicts: Verdict[]): string[] {
  return verdicts.map(({ testCase }) => testCase.id);
}

/** A program that has something to say, and says nothing at all. */
export function printsNothing({ step, seen }: StepVerdict): boolean {
  return step.action.kind === "program" && seen.dialogue.length === 0 && step.transcript.length > 0;
}
