import type { Habit } from "../source/outline.js";
import type { Place } from "../source/place.js";

/** What a rule found in the source, as facts. */
export type Violation = Partial<Place> & {
  problem: SourceProblem;
  /** Other places with the same habit. */
  alsoAt?: Place[];
};

export type SourceProblem =
  | { code: "banned"; ban: string; text: string }
  | { code: "must-use"; construct: string; within?: string }
  | { code: "must-call"; names: string[]; within?: string }
  | { code: "must-import"; modules: string[] }
  | { code: "only-imports"; module: string; allowed: string[] }
  | { code: "must-recurse"; name: string }
  | { code: "wrong-signature"; name: string; flaw: SignatureFlaw; declaration: string }
  | { code: "author"; describe: string; variable?: string; flaw?: "unset" | "not-text" }
  | { code: "missing-comment"; names?: string[]; isStarters: boolean; docstring: boolean }
  | { code: "type-error"; message: string }
  | { code: "habit"; rule: HabitRule; habit: Habit; text: string; advice?: string }
  | { code: "unused-name"; names: (string | undefined)[] }
  | { code: "unused-import"; name?: string }
  | { code: "missing-module"; module: string; reason: string; meant?: string }
  /** `exits`: the file ends the program while it is loaded. */
  | { code: "no-tests"; unloadable: boolean; exits?: boolean; onOwn?: boolean }
  /** They fail on a right solution, or `onOwn` code. `outside`: the framework blames no one test. */
  | { code: "wrong-test"; names: string[]; outside?: boolean; onOwn?: boolean }
  | { code: "few-tests"; found: number; atLeast: number }
  /** They pass without calling anything in the file that they are for. */
  | { code: "idle-tests"; tested: string }
  | { code: "weak-tests"; total: number; missed: UncoveredBehaviour[] };

export type HabitRule = "no-any" | "no-var" | "strict-equality";

export type SignatureFlaw =
  | { kind: "count"; wanted: number; found: number }
  /** With no `param`, it is the result's. With no `found`, the source states none. */
  | { kind: "type"; param?: string; wanted: string; found?: string };

/** What a wrong version gets wrong, in words that give none of the reference away. */
export interface UncoveredBehaviour {
  /** The instructor's own. */
  description?: string;
  function?: string;
  /** The name of a visible case that shows it. */
  shownBy?: string;
}
