import type { FoundEdit } from "../model/results/experiments.js";
import type { Evidence, Finding, FindingCode } from "../model/results/finding.js";
import type { Fix } from "../model/results/grade.js";
import type { SourceProblem } from "../model/results/violation.js";
import type { Ending, Limit, Thrown } from "../model/running/observation.js";
import type { Flaw } from "../model/source/flaws.js";
import type { Place } from "../model/source/place.js";
import type { Expected } from "../model/values/expected.js";
import type { Value } from "../model/values/value.js";
import { unique } from "../support/collections.js";

/** What went wrong, as facts. `messages/` alone puts them into words. */
export type Problem =
  WordingProblem | OutputProblem | ResultProblem | EndingProblem | Obstacle | SourceProblem;

export type ProblemOf<Code extends Problem["code"]> = Extract<Problem, { code: Code }>;

/** A difference within a line that can be named for certain. */
export type WordingProblem =
  | { code: "invisible-character"; character: string; extra: boolean; inResult?: true }
  | { code: "trailing-space"; count: number }
  | { code: "extra-space"; count: number }
  | { code: "missing-space"; afterPrompt: boolean }
  | { code: "letter-case"; wanted: string; found: string }
  | { code: "spelling"; wanted: string; found: string }
  /** With no `marks`, it is some slip that could not be told apart. */
  | { code: "punctuation"; marks?: { wanted: string; found: string } }
  | { code: "off-by-one"; expected: number; actual: number };

export type OutputProblem =
  | { code: "wrong-output"; what: WrongOutput }
  /** `nearly` is what the output has in place of the piece that it lacks. */
  | { code: "unmet-output"; expected: Expected; nearly?: NearMiss }
  | { code: "must-ask"; hasAsked: boolean }
  | { code: "extra-line"; blank: boolean; mustBeSilent: boolean }
  | { code: "missing-line"; count: number; blank: boolean; afterLine?: number }
  | { code: "no-output"; main: "absent" | "called" | "uncalled" | "calls-itself"; guarded: boolean }
  | { code: "wanted-more-input"; idle: boolean }
  | { code: "reads-ahead" }
  | { code: "unused-input"; count: number }
  | { code: "runs-on-import"; leftover: boolean }
  | { code: "wrong-file"; name: string; state: "absent" | "empty" | "different" };

export interface NearMiss {
  piece: string;
  found: string;
  how: "too-early" | "part-of-longer" | "letter-case";
}

type WrongOutput =
  | "line"
  | "prompt"
  | "path"
  | "answer-on-next-line"
  | "no-line-break"
  | "extra-line-break"
  | "unexplained";

export type ResultProblem =
  | { code: "wrong-return"; expected: Expected; actual: Value }
  | { code: "wrong-argument"; argument: Parameter; change: "unwanted" | "lacking" | "wrong" }
  | { code: "swapped-arguments"; pair: Parameter[] }
  | { code: "printed-not-returned"; name: string }
  /** `name` is the test's. With none, the suite failed as it loaded. */
  | { code: "failed-test"; name?: string; error: Thrown; givesNothing: boolean };

/** By its name, or else by its position from 1. */
export type Parameter = string | number;

export type EndingProblem =
  | { code: "missing-assertion"; ending: Ending; complained: boolean }
  /** With `message`, the class is right and the text is not. */
  | { code: "wrong-error"; wanted: string; ending: Ending; message?: Expected }
  | { code: "wrong-exit"; wanted: number | "nonzero"; ending: Ending }
  | { code: "exits-early"; status: number; inFunction: boolean }
  | { code: "crash"; error: Thrown; callerLine?: number; callee?: string }
  | { code: "died"; status: number }
  | { code: "endless-loop" }
  | { code: "over-limit"; limit: Limit }
  | { code: "stalled" };

/** Work that could not be run, or that never got going. */
export type Obstacle =
  | { code: "syntax-error"; message: string; exact?: boolean }
  | { code: "failed-import"; module: string }
  | { code: "not-imported"; names: { name: string; file: string }[] }
  | { code: "missing-export"; path: string; names: string[]; provided: boolean }
  | { code: "missing-file"; wanted: string; link?: string; similar?: string }
  | {
      code: "missing-function";
      name: string;
      kind: MissingKind;
      owner?: string;
      nested?: boolean;
      similar?: string;
      /** Those of the student's that no check asks for. */
      found?: string[];
    }
  | { code: "missing-literal"; text: string }
  | { code: "ignored-helper"; name: string; hasOwn: boolean }
  | { code: "unused-stub"; name: string }
  /** The first of `names` is the one to write now. */
  | { code: "not-written"; names: string[]; started?: boolean; found?: string[] };

export type MissingKind = "function" | "class" | "method" | "attribute" | "name";

/** A problem, with where it is and what shows it. */
export interface LocatedProblem extends Partial<Place> {
  problem: Problem;
  /** The function that the case used. With none, it is the program. */
  actor?: string;
  evidence?: Evidence;
  /** Where the wrong text is written, if that is not where it is printed. */
  textAt?: Place;
  /** A broken function that this code uses. */
  dependsOn?: string;
}

/** One cause, ready to be put into words. */
export interface Diagnosis extends LocatedProblem {
  checks: string[];
  /** Other places with the same habit. */
  alsoAt?: Place[];
  /** Places that must change along with it. */
  alsoChanged?: Place[];
  hint?: string;
  /** Said in place of a hint, where the instructor wrote none. */
  likelyCause?: Problem;
  hidden?: Finding["hidden"];
  /** What is wrong on its line, which is then told in place of the symptom. */
  fault?: Fault;
  /** What further edits on the same line say. */
  moreFaults?: Fault[];
  verified?: true;
  /** What it shows was seen with the student's other mistakes mended. */
  isBehindOthers?: boolean;
  /** Some of its checks fail for another reason too. */
  isPartial?: boolean;
  /** The names that its repair puts to use. */
  namesInRepair?: string[];
  /** The line as it would pass, where the student may be told. */
  change?: Fix["edits"];
  /** Lines that only failing cases run. */
  onlyFailing?: number[];
  /** Other slips on the same line. */
  also?: Problem[];
}

/** What happened on a faulty line. */
export interface Fault {
  flaw: Flaw;
  name?: string;
  /** The variables that the line reads, as they were when it went wrong. */
  values: { name: string; value: Value }[];
  /** Those are of its last run, where no run can be told to be the wrong one. */
  isLastRun?: boolean;
  /** Where a statement is missing, seen from this line. */
  side?: FoundEdit["side"];
  /** The symptom comes of this fault, and not of another that the same case meets. */
  isOwnSymptom?: boolean;
  /** Where the program crashes. */
  crashAt?: Partial<Place>;
  /** What the line then set. */
  result?: { name: string; value: Value };
  /** For a condition. `taken`: the body ran. */
  branch?: { loop: boolean; taken: boolean };
  /** For a loop that goes on with an index one past the end of what it indexes. */
  overrun?: { index: string; sequence: string; length: number };
}

export function isAt(place: Partial<Place> | undefined, { file, line }: Place): boolean {
  return place?.file === file && place.line === line;
}

export function checksOf(...diagnoses: Diagnosis[]): string[] {
  return unique(diagnoses.flatMap(({ checks }) => checks));
}

export function isUnusedName({ problem }: Diagnosis): boolean {
  return problem.code === "unused-name" || problem.code === "unused-import";
}

const LIMIT_CODES: Record<Limit, FindingCode> = {
  lines: "endless-loop",
  cpu: "endless-loop",
  wall: "timed-out",
  memory: "out-of-memory",
  output: "too-much-output",
  disk: "too-much-disk",
  processes: "too-many-processes",
};

/** The code that reports and hints know a problem by. */
export function findingCode(problem: Problem): FindingCode {
  switch (problem.code) {
    case "banned":
      return `banned/${problem.ban}`;
    case "habit":
      return problem.rule;
    case "over-limit":
      return LIMIT_CODES[problem.limit];
    case "reads-ahead":
      return "wanted-more-input";
    case "unmet-output":
      return "wrong-output";
    case "must-ask":
      return "unused-input";
    case "few-tests":
    case "idle-tests":
      return "no-tests";
    case "died":
      return "crash";
    case "stalled":
      return "timed-out";
    case "ignored-helper":
      return "must-call";
    case "failed-import":
    case "not-imported":
    case "missing-export":
    case "missing-module":
    case "unused-import":
      return "bad-import";
    default:
      return problem.code;
  }
}

/** The functions or variables that a problem is about. */
export function namesOf(problem: Problem): string[] | undefined {
  switch (problem.code) {
    case "must-call":
      return problem.names;
    case "unused-import":
      return problem.name === undefined ? [] : [problem.name];
    case "wrong-signature":
    case "missing-function":
    case "ignored-helper":
    case "printed-not-returned":
      return [problem.name];
    default:
      return undefined;
  }
}
