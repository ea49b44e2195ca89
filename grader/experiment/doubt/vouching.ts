/** How unlikely an edit may be before it is likelier that it passes some cases by luck. */

import { type Case, isDialogue } from "../../model/course/case.js";
import { casesOf, crashOf, type Verdict } from "../../model/results/verdict.js";
import { datumOf, keyOf } from "../../model/values/datum.js";
import { sum, unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { statementsOf } from "../source/nodes.js";

/** What three cases with long results vouch for. */
const RICH = 11;

/** For edits that pass all their cases. A truth says less than a list, and a case that they mend more than another. */
export function maxCostOfFix(edits: Candidate[], verdicts: Verdict[], mended: Verdict[]): number {
  const statements = Math.max(...edits.map(({ node }) => statementsOf(node.scope).length));
  // Any one case can be mended by a test for it alone.
  const most = Math.min(vouchedBy(verdicts, mended), 4 + 2.5 * mended.length);
  // A very short function has fewer edits to be lucky with.
  return Math.max(most, 4.1) + Math.max(0, 3 - Math.log2(statements));
}

/** Nearly any edit mends some case by luck. That is less so of one to the line at which the case crashes. */
export function maxCostOfPartialFix(edits: Candidate[], mended: Verdict[]): number {
  const isAtCrash = ({ node }: Candidate): boolean =>
    mended.some((it) => crashOf(it)?.line === node.at.line);
  const weightOf = (testCase: Case): number =>
    isDialogue(testCase) ? 1.8 : testCase.steps[0].returns?.kind === "boolean" ? 0.4 : 0.7;
  return (
    0.9 +
    Math.min(sum(casesOf(mended), weightOf), 3.6) +
    (edits.every(({ isAligned }) => isAligned) ? 1.5 : 0) +
    (edits.some(isAtCrash) && !edits.some((it) => it.pitfall) ? 2.5 : 0)
  );
}

/** Whether these are several cases with long results. */
export function areRich(mended: Verdict[]): boolean {
  return vouchedBy(mended, mended) >= RICH;
}

function vouchedBy(verdicts: Verdict[], mended: Verdict[]): number {
  const results = unique(casesOf(verdicts).map(resultOf));
  const bits = sum(results, ({ length }) => Math.min(length, 3) / 2);
  const cases = 0.45 * Math.min(verdicts.length, 12) + 0.9 * Math.min(mended.length, 4);
  return 2.3 * Math.min(bits, 5) + cases - 3;
}

function resultOf({ steps }: Case): string {
  const results = steps.map(({ returns, transcript }) => {
    const datum = returns ? datumOf(returns) : "";
    return [
      typeof datum === "boolean" ? Number(datum) : keyOf(datum),
      ...transcript.map((it) => it.text),
    ];
  });
  return results.flat().join("");
}
