import type { ImportFact } from "../source/outline.js";
import type { Place } from "../source/place.js";
import type { Content } from "../values/expected.js";
import type { Value } from "../values/value.js";
import type { SeenLine } from "./dialogue.js";

/** What happened when a case ran. It says nothing of right or wrong. */
export interface Observation {
  /** The list stops short where the process could not go on. */
  steps: [StepObservation, ...StepObservation[]];
  /** Top-level statements that were given up, so that the file's functions could still be used. */
  abandoned: Abandoned[];
  /** Names that such statements hold, and that were defined all the same. */
  recovered?: string[];
  /** Calls of provided helpers and of sources of chance. Empty unless the task asked for them. */
  helperCalls: HelperCall[];
  /** Functions that the case stubs and the program never called. */
  unusedStubs: string[];
  /** It started copies of its runtime, as a pool does. */
  startedWorkers?: boolean;
  /** What the program imported by names that it worked out, which no reading of it can tell. */
  loads?: ImportFact[];
  trace?: Trace;
}

export const MOST_TRACE_EVENTS = 3000;

export interface Trace {
  /** How many lines ran. */
  length: number;
  /** Which did, by file. */
  lines: Record<string, number[]>;
  /** The first few thousand, where variables were asked for. */
  events: TraceEvent[];
  /** As a host reports it: its lines are numbered as in the edited source, like those of a stack. */
  isOfEditedSource?: boolean;
}

/** A line that ran. */
export interface TraceEvent extends Place {
  /** Tells one call of a function from another. */
  frame: number;
  /** How many lines had been printed or typed before it. */
  shown: number;
  /** The variables that it changed. */
  changed: Record<string, Value>;
  /** Those that were set as it began: a call's parameters, or a loop's counter. */
  began?: Record<string, Value>;
}

export interface StepObservation {
  dialogue: SeenLine[];
  ending: Ending;
  /** Of the files that were watched, those that exist after the step. */
  files: Record<string, Content>;
  /** Where it first asked for more input than the step has. */
  exhaustedAt?: Place;
  /** For a test of a suite: its source up to where it failed. `whileLoading`: it never began. */
  test?: { lines: string[]; whileLoading: boolean };
}

export interface Abandoned {
  at: Place;
  ending: Ending;
}

export interface HelperCall {
  name: string;
  result: Value;
  /** It is a source of chance or time, or drew on one. */
  random: boolean;
}

export type Ending =
  | { kind: "finished" }
  | { kind: "returned"; value: Value; args: Value[] }
  | { kind: "threw"; error: Thrown; stack: Place[]; whileLoading: boolean }
  /** `error` is there in a language that exits by throwing. `byHelper`: a provided one did it. */
  | { kind: "exited"; status: number; stack: Place[]; error?: Thrown; byHelper?: boolean }
  /** It wanted input and the case had no more. `idle`: it was listening, with no question asked. */
  | { kind: "starved"; stack: Place[]; idle: boolean; whileLoading: boolean }
  /** The case ended it at a prompt, as Ctrl-C would. */
  | { kind: "interrupted" }
  | { kind: "looped"; loop: Place }
  | { kind: "over-limit"; limit: Limit; stack: Place[] }
  /** It waited for a result that nothing could ever give. */
  | { kind: "stalled" }
  /** A suite's test refused what it got, or failed in its own code. */
  | { kind: "failed-test"; error: Thrown; values?: { expected: string; actual: string } }
  | { kind: "died"; status: number }
  | { kind: "not-run"; reason: NotRun };

/** `lines` is a trial's budget. */
export type Limit = "lines" | "cpu" | "wall" | "memory" | "output" | "processes" | "disk";

export interface Thrown {
  /** Empty where what was thrown is no error. */
  name: string;
  /** Its class, and each one that this derives from. */
  classes: string[];
  message: string;
  /** The text that it was raised with, where the language shows that otherwise. */
  plainMessage?: string;
  /** `deliberate`: the student's own code raised it. `overflow`: the call stack ran out. */
  nature: "assertion" | "deliberate" | "overflow" | "stray";
  /** What the grading machine lacks, where that is why it was raised: "a display". */
  lack?: string;
  /** The name that was used without being defined, where that is the error. */
  unknownName?: string;
  /**
   * What the case's own code asked of an object that does not have it. `mayBeMeant`: the error has
   * a class for this alone, so a case that names that class expects it.
   */
  missingMember?: { name: string; owner?: string; mayBeMeant?: boolean };
}

export type NotRun =
  | { kind: "missing-file" }
  | { kind: "missing-function"; name: string }
  | { kind: "missing-literal"; text: string }
  /** `error` is there when the runtime found it, and the outline did not. */
  | { kind: "syntax-error"; file: string; error?: { message: string; line: number } }
  | { kind: "bad-import"; file: string; module: string; line?: number; message?: string }
  /** The fixture is at fault, and not the program. */
  | { kind: "bad-case"; message: string }
  | ({ kind: "left" } & Left);

/** Why a check is left for the instructor's run: here it could go otherwise than on a terminal. */
export interface Left {
  /** In a sentence or two, for the student. */
  because: string;
  at?: Place;
}

export function leaving(because: string, at?: Place): Ending {
  return { kind: "not-run", reason: { kind: "left", because, at } };
}

export function notRunAtAll(reason: NotRun): Observation {
  const step: StepObservation = { dialogue: [], ending: { kind: "not-run", reason }, files: {} };
  return { steps: [step], abandoned: [], helperCalls: [], unusedStubs: [] };
}

export function lastEnding({ steps }: Observation): Ending {
  return (steps.at(-1) ?? steps[0]).ending;
}

/** How each statement that was abandoned ended, and then each step. */
export function endingsOf({ abandoned, steps }: Observation): Ending[] {
  return [...abandoned, ...steps].map(({ ending }) => ending);
}
