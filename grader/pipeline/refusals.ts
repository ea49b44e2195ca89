/** Work that is not graded, and why. */

import { messageOf } from "../model/errors.js";
import { TooDeep } from "../model/language.js";
import type { Finding } from "../model/results/finding.js";
import type { Grade } from "../model/results/grade.js";
import type { Doubt, Work } from "../model/work.js";
import { unscored } from "../score/score.js";
import { checkPlaceholders } from "../submissions/placeholders.js";
import { checkPresence, checkSize } from "../submissions/work-copy.js";

/** A result for work that must not be run, or that is not there. */
export function refusalOf(work: Work): Grade | undefined {
  const elsewhere = checkPlaceholders(work);
  if (elsewhere) return inDoubt(work, elsewhere);
  const tooLarge = checkSize(work);
  if (tooLarge) return unscored(work, "blocked", tooLarge);
  if (work.submission.problem) return failureOf(work, new Error(work.submission.problem.message));
  if (work.doubt) return inDoubt(work, work.doubt);
  const reason = work.submission.absence;
  if (reason)
    return withoutWork(
      { ...work, notes: [reason] },
      { code: "missing-file", message: reason, checks: [] },
    );
  const absence = checkPresence(work);
  return absence && withoutWork(work, absence);
}

/** A result for work whose grading threw. */
export function failureOf(work: Work, error: unknown): Grade {
  if (error instanceof TooDeep) {
    const message = `This code is nested more than ${TooDeep.LIMIT} deep, so it was not run.`;
    const advice = "Break the long expression up, or put its pieces in a list.";
    return unscored(work, "blocked", {
      code: "too-large",
      message,
      advice,
      ...error.at,
      checks: [],
    });
  }
  const message = `The grader could not finish: ${messageOf(error)}`;
  return unscored(work, "error", { code: "grader-error", message, checks: [] });
}

export function inDoubt(work: Work, doubt: Doubt): Grade {
  const {
    cause: message,
    advice = "Keep only the one that is to be graded, or give its path to `grade`.",
  } = doubt;
  const finding: Finding = { code: "missing-file", message, advice, checks: [] };
  return { ...unscored({ ...work, notes: [] }, "unclear", finding), findings: [finding] };
}

export function withoutWork(work: Work, finding: Finding): Grade {
  return { ...unscored(work, "blocked", finding), noWork: true };
}
