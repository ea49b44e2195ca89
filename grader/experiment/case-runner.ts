import type { Case } from "../model/course/case.js";
import type { TrialOfCase } from "../model/results/experiments.js";
import type { Verdict } from "../model/results/verdict.js";
import type { Edit } from "../model/source/edit.js";

/** How an experiment runs and judges the work. It is handed one, and so needs no other stage. */
export interface CaseRunner {
  /** With `untilFailure`, the list ends at the first case that fails. */
  run(cases: Case[], options?: { edits?: Edit[]; untilFailure?: boolean }): Promise<Verdict[]>;
}

/** Runs cases on edited source, quickly and a little loosely. The list may stop short. */
export type TryOut = (trials: TrialOfCase[]) => Promise<Verdict[]>;
