/**
 * How the runner talks to a language's host.
 *
 * The host starts on a pty with the path of a job file. At each Enter it reads the job and runs
 * its tasks in order. It reports through markers written to the pty itself, which keeps them in
 * order with the program's output. It never exits by itself, since a pty drops what is unread when
 * its process ends. No expected value is ever part of a job.
 */

import type { Edit } from "../source/edit.js";
import type { Place } from "../source/place.js";
import type { Value } from "../values/value.js";
import type { Ending, Observation } from "./observation.js";

/**
 * What keeps one task from affecting the next, cheapest first.
 *
 * - `reload`: they share a host, which loads the student's files afresh for each.
 * - `reset`: they share a host, which also undoes what else a task left, or forks for each.
 * - `process`: each has a host of its own.
 */
export const ISOLATIONS = ["reload", "reset", "process"] as const;
export type Isolation = (typeof ISOLATIONS)[number];

export interface Job<Code = unknown> {
  /** Random, so that nothing a program prints can pass for a marker. */
  token: string;
  root: string;
  code: Code;
  isolation: Isolation;
  tasks: Task[];
  cpuSeconds: number;
  memoryMb: number;
  suspects?: SuspectLoops;
}

/** Loops that have used up some case's time. A task that passes both numbers in one is stopped. */
export interface SuspectLoops {
  loops: Place[];
  rounds: number;
  cpuSeconds: number;
}

/** A field that can change how the file loads must also be in `keyOf`, in `run/loading.ts`. */
export interface Task {
  entry: string;
  steps: [TaskStep, ...TaskStep[]];
  stubs: Stub[];
  /** String literals of the source, and what stands for each in this task. */
  replace: Record<string, string>;
  outputBytes: number;
  seed: number;
  /** Report each call of a course's helper, for `record` to make stubs of. */
  noteHelpers?: boolean;
  /** Top-level statements that were seen not to finish, and are left out. */
  skipped?: Place[];
  /** Report each top-level statement before it runs, in case the host must be killed in it. */
  announces?: boolean;
  trial?: Trial;
  /** A person plays it in a worker. Nothing is judged, so it need not be just as on a terminal. */
  isGame?: boolean;
}

/**
 * A quick run of edited source. It may differ a little from a real one, so it decides no point, and
 * what it finds is run again for real.
 */
export interface Trial {
  edits: Edit[];
  /** How many lines may run. A count, unlike a time, gives the same result on any machine. */
  budget: number;
  /** What to report of the lines that run. */
  traces?: "lines" | "variables";
  /** Lines whose variables are of no interest. */
  quiet?: { file: string; first: number; last: number }[];
  /** How many lines are reported with their variables. */
  mostEvents?: number;
  /** Some top-level statement may have to be abandoned. */
  abandons: boolean;
}

export interface Stub {
  /** As the fixture has it. A dotted name is a library's. */
  name: string;
  spellings: string[];
  results: Value[];
}

export interface TaskStep {
  action:
    | { kind: "program"; argv: string[] }
    | { kind: "import" }
    | { kind: "call"; names: string[]; args: Value[] }
    /** `aliases` has the other spellings of the names in the source. */
    | { kind: "run"; source: string; aliases: Record<string, string[]> };
  /** How many times END_OF_INPUT is meant. After those, it says that the case has no more input. */
  endsOfInput: number;
  /** The runner may read the files at any `wait`, and they must be as a Ctrl-C would leave them. */
  stops?: boolean;
  /** The host gives the program this as its input, and asks for none. */
  stdin?: string;
  /** Lines of input that the host takes without waiting for them. At a `null`, it waits as usual. */
  typedAhead?: (string | null)[];
  /** Before the next step, wait for END_OF_INPUT, while the runner reads the files. */
  pauses?: boolean;
}

export type HostMessage =
  | { type: "begin" }
  /** This top-level statement is running. With none, the file has loaded. */
  | { type: "loading"; statement?: Place }
  /** The file has loaded. What its child processes printed meanwhile is no step's output. */
  | { type: "loaded" }
  /**
   * One of the assignment's packages is being imported. With none, that is over. The time between
   * is not the program's, and the host leaves it out of its own counts too. Only an outermost
   * import is reported, and only once in a task, so that a loop cannot hide in them.
   */
  | { type: "importing"; module?: string }
  /** The output that follows comes from here. */
  | { type: "origin"; stack: Place[] }
  /** The program is about to read a line. The answer is that line or END_OF_INPUT, unless it was typed ahead. */
  | { type: "wait"; stack: Place[]; isAnswered?: boolean }
  /** The program reads from the step's `stdin`. There is no answer. */
  | { type: "read" }
  /** A step is over, and another follows. */
  | { type: "step"; ending: Ending }
  /** The task is over. `needsNewHost`: this host runs no further one. */
  | ({ type: "end"; ending: Ending; needsNewHost: boolean } & Omit<Observation, "steps">)
  /** Written by the shell around the host. */
  | { type: "died"; status: number };

/** Without these, Node would colour numbers and its prompts would repaint. */
export const PROGRAMS_ENVIRONMENT = {
  PATH: "/usr/local/bin:/usr/bin:/bin",
  // The sandbox has no list of users in which to look the name up.
  USER: "student",
  TERM: "dumb",
  NO_COLOR: "1",
  LANG: "C.UTF-8",
  TZ: "UTC",
};

export const END_OF_INPUT = "\x04";
export const MARKER_END = "\x07";

export function markerStart(token: string): string {
  return `\x1b]${token};`;
}
