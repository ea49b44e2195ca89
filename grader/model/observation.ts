import type { SeenLine } from "./dialogue.js";
import type { Place } from "./place.js";
import type { Value } from "./value.js";

/** What happened when a case ran. It says nothing of right or wrong. */
export interface Observation {
  dialogue: SeenLine[];
  ending: Ending;
  /** What each provided helper that drew on chance returned, in order. */
  chance: Record<string, Value[]>;
}

export type Ending =
  | { kind: "finished" }
  | { kind: "returned"; value: Value; args: Value[] }
  | { kind: "threw"; error: Thrown; stack: Place[]; whileLoading: boolean }
  | { kind: "exited"; status: number; stack: Place[] }
  /** It wanted input and the case had no more. `idle`: it was only listening, with no question asked. */
  | { kind: "starved"; stack: Place[]; idle: boolean; whileLoading: boolean }
  | { kind: "looped"; loop: Place }
  | { kind: "over-limit"; limit: "cpu" | "wall" | "memory" | "output" | "processes"; stack: Place[] }
  /** It waited on a promise that nothing could ever settle. */
  | { kind: "stalled" }
  | { kind: "died"; status: number }
  | { kind: "not-run"; reason: NotRun };

export interface Thrown {
  name: string;
  message: string;
  /** `deliberate` is an error that the student's own code raised; `overflow` is a call stack that ran out. */
  nature: "assertion" | "deliberate" | "overflow" | "stray";
}

export type NotRun =
  | { kind: "missing-file" }
  | { kind: "missing-function" }
  | { kind: "missing-literal"; text: string }
  | { kind: "syntax-error"; file: string }
  | { kind: "bad-import"; file: string; module: string };
