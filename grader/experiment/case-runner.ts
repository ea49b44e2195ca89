import type { Case } from "../model/course/case.js";
import type { Verdict } from "../model/results/verdict.js";
import type { Trial } from "../model/running/protocol.js";
import type { Edit } from "../model/source/edit.js";

/** How an experiment runs and judges the work. It is handed one, and so needs no other stage. */
export interface CaseRunner {
  /** A real run. With `untilFailure`, the list ends at the first case that fails. */
  run(cases: Case[], options?: { edits?: Edit[]; untilFailure?: boolean }): Promise<Verdict[]>;
  /** For each trial, the verdict of each case. The list stops short once too many have hung. */
  runTrials(cases: Case[], trials: Trial[]): Promise<Verdict[][]>;
}
