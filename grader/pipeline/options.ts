import type { SourceCheck } from "../model/course/assignment.js";
import type { Case } from "../model/course/case.js";
import type { Grade } from "../model/results/grade.js";
import type { RunOptions } from "../run/runner.js";
import type { Standby } from "../run/standby.js";

export interface GradeOptions extends RunOptions {
  /** Grade only the checks whose id holds this text. */
  only?: string;
  /** Skip the search for a fix. The points are the same. */
  quick?: boolean;
  /** For one student's work that is graded again and again. Experiments never use it. */
  standby?: Standby;
  /** Limits how many submissions run at once. Waiting for a type checker does not take a turn. */
  inTurn?<Result>(run: () => Promise<Result>): Promise<Result>;
  /** Told when the result is an error that another try may not meet. */
  onDiskFull?(): void;
  /** Why a check cannot be judged here as on a terminal, where that is known before it runs. */
  reasonToLeave?(check: Case | SourceCheck, language: string): string | undefined;
  /** Is given the points and the plain findings, before any experiment begins. */
  onSettled?(grade: Grade): void;
}

export function takeTurn<Result>(
  { inTurn }: GradeOptions,
  run: () => Promise<Result>,
): Promise<Result> {
  return inTurn ? inTurn(run) : run();
}
