import { CourseError, type CourseProblem } from "../errors.js";
import { ANY_LINES, type Ignorable, type Line } from "../running/dialogue.js";
import type { Place } from "../source/place.js";
import {
  ANYTHING,
  type Content,
  type Expected,
  isSameLiteral,
  type Literal,
  type Matcher,
} from "../values/expected.js";
import { isNothing, NONE } from "../values/value.js";

/** What cases and checks on the source share: each is one scored line of a part. */
export interface Check {
  /** `<part>/<name>`. */
  id: string;
  name: string;
  part: string;
  weight: number;
  hidden: boolean;
  hint?: Hint;
  definedAt: Place;
}

/** Advice for any failure of substance, or advice by finding code. */
export type Hint = string | Record<string, string>;

/** In a map of hints, the key for any other failure of substance. */
export const OTHERWISE = "otherwise";

export interface Case extends Check {
  /** One of the assignment's file names. */
  file: string;
  /** They share one process. A whole program, or an import, is always the only step. */
  steps: [Step, ...Step[]];
  /** By the name of a provided helper, or the dotted name of a library's function. */
  stubs: Record<string, Literal[]>;
  replace: Record<string, string>;
  /** The files in the working folder at the start. */
  given: Record<string, Content>;
  slips: boolean;
  wildcards: boolean;
  /** In place of the assignment's. */
  ignore?: Ignorable[];
  /** Chance starts from this, and so is part of what the case expects. */
  seed?: number;
}

/** An action, and what is expected of each channel. */
export interface Step {
  action: Action;
  transcript: Line[];
  /** All of the input at once, as from a file. The transcript then holds only what is printed. */
  stdin?: string;
  returns?: Expected;
  /** How far a number may be off, in place of the usual relative tolerance. */
  within?: number;
  throws?: ExpectedError;
  /** Every argument as it must be after a call. */
  after: Expected[];
  exit?: number | "nonzero" | "any";
  writes: Record<string, Content | Matcher>;
}

export type Action =
  | { kind: "program"; argv: string[] }
  | { kind: "import" }
  | { kind: "call"; name: string; args: Literal[]; labels: string[] }
  | { kind: "run"; source: ByLanguage }
  /** `suite` is the id of one, and `name` what its framework calls the test. */
  | { kind: "test"; suite: string; name: string };

export interface ExpectedError {
  /** A class, or else `assertion` or `any`. */
  name: ByLanguage;
  message?: Expected;
}

/** One text for all languages, or a text for each by its id. */
export type ByLanguage = string | Record<string, string>;

export function inLanguage(text: ByLanguage, language: string): string | undefined {
  return typeof text === "string" ? text : text[language];
}

/** Throws where the course has left the student's language out. */
export function textFor(text: ByLanguage, key: string, check: Check, language: string): string {
  const found = inLanguage(text, language);
  if (found !== undefined) return found;
  throw new CourseError([missingText(key, check, language)]);
}

export function missingText(
  key: string,
  { name, definedAt }: Check,
  language: string,
): CourseProblem {
  return {
    at: definedAt,
    message: `"${name}" has no "${key}" for ${language}. Add one to its map.`,
  };
}

/** The transcript that accepts all output. */
export const ANY_OUTPUT: Line[] = [{ text: "", matcher: ANYTHING }];

export function acceptsAnyOutput({ transcript: [first, second] }: Step): boolean {
  return first?.matcher?.kind === "any" && first.typed === undefined && !second;
}

/** A step that expects silence, no error and no change. */
export function bareStep(action: Action): Step {
  return { action, transcript: [], after: action.kind === "call" ? action.args : [], writes: {} };
}

/** Whether the action uses the names of a file that was loaded before it. */
export function needsLoading({ kind }: { kind: Action["kind"] }): boolean {
  return kind === "call" || kind === "run";
}

/** An ordinary step neither expects an error nor only imports the file. */
export function isOrdinaryStep({ throws, action }: Step): boolean {
  return !throws && action.kind !== "import";
}

export function isOrdinary({ steps }: Case): boolean {
  return steps.some(isOrdinaryStep);
}

export function isTest({ steps }: Case): boolean {
  return steps[0].action.kind === "test";
}

/** What its framework calls a suite's test. */
export function frameworkName({ steps: [{ action }] }: Case): string {
  return action.kind === "test" ? action.name : "";
}

export function isImport({ steps }: Case): boolean {
  return steps[0].action.kind === "import";
}

/** Whatever is printed after the last read is accepted. */
export function endsInAnyOutput({ transcript }: Step): boolean {
  const last = transcript.at(-1);
  return last?.matcher?.kind === "any" && last.typed === undefined;
}

/** Whether its transcripts accept more than one text, leniencies aside. */
export function hasPatterns({ steps, wildcards }: Case): boolean {
  return wildcards || steps.some(({ transcript }) => transcript.some(({ matcher }) => matcher));
}

export function ignoredIn(testCase: Case, usual: { ignore: Ignorable[] }): Ignorable[] {
  return testCase.ignore ?? usual.ignore;
}

/** An empty function or program cannot pass it. */
export function isDemanding({ steps, wildcards }: Case): boolean {
  return steps.filter(isOrdinaryStep).some((step) => {
    const { transcript, returns = NONE, after, writes } = step;
    const speaks = transcript.some(({ text, typed, matcher }) =>
      matcher ? matcher.kind !== "any" || typed !== undefined : !wildcards || text !== ANY_LINES,
    );
    const gives = !isNothing(returns) && returns.kind !== "any";
    const changes = after.some((_, index) => mustChange(step, index));
    return (
      step.action.kind === "test" || speaks || gives || changes || Object.keys(writes).length > 0
    );
  });
}

export function mustChange({ action, after }: Step, index: number): boolean {
  const given = action.kind === "call" ? action.args[index] : undefined;
  return after[index]?.kind !== "any" && !isSameLiteral(given, after[index]);
}

/** The function that a case is about, where all of its steps call the same one. */
export function calledName({ steps }: Case): string | undefined {
  const [name, ...rest] = steps.map(({ action }) =>
    action.kind === "call" ? action.name : undefined,
  );
  return rest.every((other) => other === name) ? name : undefined;
}

/** The source of every `run` step. */
export function snippetsOf(cases: Case[], language: string): string[] {
  const sources = cases
    .flatMap(({ steps }) => steps)
    .flatMap(({ action }) =>
      action.kind === "run" ? (inLanguage(action.source, language) ?? []) : [],
    );
  return [...new Set(sources)];
}

/** It expects more than a line or two of output, and so says much about each step. */
export function isDialogue({ steps }: Case): boolean {
  return steps.some(({ transcript }) => transcript.length > 2);
}
