import type { Experiments } from "../model/results/experiments.js";
import type { Finding } from "../model/results/finding.js";
import type { Grade, Scored } from "../model/results/grade.js";
import type { Verdicts } from "../model/results/verdict.js";
import type { Inspected } from "../model/source/inspected.js";
import { showIfDebugging } from "../support/debugging.js";
import { withCosts } from "./costs.js";
import { detailOf } from "./detail.js";
import { diagnose, plainFindings } from "./diagnose.js";
import { fixesOf } from "./faults/fix.js";

const LESS_EXACT =
  "The grader met a fault of its own as it looked for causes, so it may explain less than usual. " +
  "No point depends on that.";

/** Gives a settled grade its findings. Whatever goes wrong in here, the points stand. */
export function explain(
  scored: Scored,
  work: Inspected,
  verdicts: Verdicts,
  experiments: Experiments,
): Grade {
  let hasFailed = experiments.failed === true;
  const attempt = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch (error) {
      showIfDebugging(error);
      hasFailed = true;
      return undefined;
    }
  };
  const explained = (find: () => Finding[]): Grade | undefined =>
    attempt(() => {
      const findings = withCosts(find(), scored);
      const detail = detailOf(work, verdicts.cases, findings, experiments.visible);
      return { ...scored.grade, findings, ...attempt(() => fixesOf(experiments, work)), detail };
    });
  const grade =
    explained(() => diagnose(work, verdicts, experiments)) ??
    explained(() => plainFindings(work, verdicts)) ??
    scored.grade;
  return hasFailed ? { ...grade, notes: [...(grade.notes ?? []), LESS_EXACT] } : grade;
}
