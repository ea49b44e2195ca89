import { type Case, type Check, endsInAnyOutput, type Step } from "../course/case.js";
import type { Line, SeenLine } from "../running/dialogue.js";
import {
  type Left,
  lastEnding,
  type Observation,
  type StepObservation,
} from "../running/observation.js";
import type { Place } from "../source/place.js";
import type { Content, Expected } from "../values/expected.js";
import type { Value } from "../values/value.js";
import type { Violation } from "./violation.js";

/** How one case went. */
export interface Verdict {
  testCase: Case;
  observation: Observation;
  outcome: CaseOutcome;
  /** Up to the first step that fails by more than slips. */
  steps: StepVerdict[];
}

/** `slipped` fails by slips alone; `blocked` could not run. */
export type CaseOutcome = "passed" | "slipped" | "failed" | "blocked";

export interface StepVerdict {
  step: Step;
  seen: StepObservation;
  outcome: CaseOutcome;
  /** The expected and the actual dialogue, line beside line. */
  rows: Row[];
  mismatches: Mismatch[];
}

export interface Row {
  expected?: Line;
  actual?: SeenLine;
  match: "same" | "slip" | "different";
  /** What all the output between two reads was held to. `expected` then puts it into words. */
  matcher?: Expected;
}

export type Mismatch =
  | { kind: "dialogue" }
  /** It did not end as the step requires; the observation says how it did. */
  | { kind: "ending" }
  | { kind: "message"; expected: Expected; actual: string }
  | { kind: "return"; expected: Expected; actual: Value }
  | { kind: "argument"; index: number; expected: Expected; actual: Value; unchanged: boolean }
  /** `rows` is empty unless both sides are text. */
  | { kind: "file"; name: string; actual?: Content; rows: Row[] };

/** How one check on the source went. */
export interface SourceVerdict {
  id: string;
  outcome: "passed" | "failed" | "blocked";
  /** How much of its points a check earns that fails in part, from 0 to 1. */
  share?: number;
  violations: Violation[];
  /** The functions that it is about whose bodies are still empty, as the handout spells them. */
  unwritten?: string[];
  /** For a blocked check: what stood in the way. */
  blockedBy?: { file: string; function?: string };
}

/** All that a grade is worked out from. */
export interface Verdicts {
  cases: Verdict[];
  source: SourceVerdict[];
  /** What belongs to no check, bans among them. */
  unattached: Violation[];
  /** The checks that get no verdict here. They are in neither list above. */
  left?: Map<Check, Left>;
}

export function works({ outcome }: { outcome: CaseOutcome }): boolean {
  return outcome === "passed" || outcome === "slipped";
}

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
  const speaks = step.transcript.length > Number(endsInAnyOutput(step));
  return step.action.kind === "program" && seen.dialogue.length === 0 && speaks;
}

export function crashOf({ observation }: Verdict): Place | undefined {
  const ending = lastEnding(observation);
  return ending.kind === "threw" ? ending.stack[0] : undefined;
}

/** For a case that ran with its lines traced. */
export function hasRun({ observation }: Verdict, { file, line }: Place): boolean {
  return observation.trace?.lines[file]?.includes(line) ?? false;
}
