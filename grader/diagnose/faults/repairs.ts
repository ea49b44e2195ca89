/** A repair is told as one finding at its line, in place of the symptoms that it explains. */

import { partInId } from "../../model/course/check-id.js";
import type { Experiments, Repair, Search } from "../../model/results/experiments.js";
import { crashOf, hasRun, type Verdict } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { formatPlace } from "../../model/source/place.js";
import { groupBy, unique } from "../../support/collections.js";
import { hintFor, isAboutLogic } from "../hints.js";
import { type Diagnosis, type Fault, isAt, type Problem } from "../problem.js";
import { symptomsOf } from "../symptoms/case-symptoms.js";
import { failuresIn } from "../symptoms/failure.js";
import type { Symptom } from "../symptoms/symptom.js";
import { faultOf } from "./fault.js";
import { changedLines } from "./fix.js";

/** These symptoms already say what is wrong on the line. */
const TELLING: Problem["code"][] = ["printed-not-returned", "swapped-arguments"];

export function fromRepairs(
  { repairs, cured }: Search,
  told: Diagnosis[],
  work: Inspected,
  verdicts: Verdict[],
  { swaps }: Experiments,
): Diagnosis[] {
  const shown = told.filter(({ hidden }) => !hidden);
  const unaccounted = cured.filter((id) => !repairs.some(({ checks }) => checks.includes(id)));
  // Two edits on one line are one mistake.
  const mistakes = groupBy(
    repairs.filter(({ isDoubtful }) => !isDoubtful),
    ({ at, without }) => `${formatPlace(at)} ${without.testCase.hidden}`,
  );
  return [...mistakes.values()].map((own): Diagnosis => {
    const [repair] = own;
    const { testCase } = repair.without;
    const others = repairs.filter((other) => !own.includes(other));
    const isAlone = !others.some(({ checks }) => checks.includes(testCase.id));
    // A run with the reference's text in it could show that text.
    // One with this line half mended misleads, and so does one with a change that is never told.
    const canQuote = own.length === 1 && !others.some((it) => it.isBorrowed || it.isDoubtful);
    const real = verdicts.find((each) => each.testCase === testCase) as Verdict;
    const verdict = isAlone || !canQuote ? real : repair.without;
    const isOwnSymptom = isAlone || canQuote;

    const symptoms = failuresIn(verdict, work).flatMap((failure) =>
      symptomsOf(failure, repair.flaw === "swapped" ? swaps : [], new Set()),
    );
    const symptom = (symptoms.find(({ nature }) => nature !== "surface") ?? symptoms[0]) as Symptom;
    const { key: _key, nature, textAt: _text, ...observed } = symptom;
    const { problem } = symptom;
    const isSlip =
      isOwnSymptom &&
      nature === "surface" &&
      problem.code !== "off-by-one" &&
      own.every(({ flaw }) => flaw === "wording" || flaw === "prompt-printed");
    const isTelling =
      isSlip ||
      (TELLING.includes(problem.code) &&
        /^(swapped|prints-for-return|no-return)$/.test(repair.flaw));
    const prescribed = shown
      .filter((each) => each.problem.code === "missing-literal")
      .find((each) => each.checks.some((id) => repair.checks.includes(id)));
    const hint = prescribed?.hint ?? hintFor(testCase.hint, problem, isAboutLogic(symptom), work);
    const habit = shown
      .filter((each) => isSlip && each.problem.code === problem.code)
      .find((each) => isAt(each, repair.at) || isAt(each.textAt, repair.at));

    // A line that did not run has caused no crash, unless by what it lacks or where it stands.
    const mayCause =
      (isOwnSymptom || crashOf(repair.without)?.line === symptom.line) &&
      (isAt(symptom, repair.at) ||
        (repair.isStructural && repair.flaw !== "unset") ||
        hasRun(repair.without, repair.at));
    const crashAt =
      problem.code === "crash" && mayCause ? { file: symptom.file, line: symptom.line } : undefined;
    const [first, ...moreFaults] = own.map(({ flaw, name, side }) => ({
      flaw,
      name,
      side,
      values: [],
    }));
    const fault = {
      ...(canQuote ? faultOf(repair, work) : (first as Fault)),
      isOwnSymptom,
      crashAt,
    };
    const slips = symptoms.filter(
      (each) => each !== symptom && each.nature === "surface" && each.line === symptom.line,
    );
    const alsoAt = own.flatMap((each) => each.alsoAt);
    const isGiven = work.assignment.help === "fix" && !own.some(({ isBorrowed }) => isBorrowed);
    return {
      ...(habit ?? { ...observed, ...repair.at, column: undefined, hint }),
      ...(alsoAt.length > 0 && { alsoAt }),
      alsoChanged: own.flatMap(({ alsoChanged = [] }) => alsoChanged),
      isBehindOthers: verdict !== real && !habit && !isShownBy(real, symptom, work),
      checks: unique([
        ...own.flatMap(({ checks }) => checks),
        ...unaccounted.filter((id) => own.some((each) => isLikelyCause(each, id, repairs))),
      ]),
      verified: true,
      dependsOn: undefined,
      namesInRepair: own.flatMap(({ edits }) => edits.flatMap((edit) => namesIn(edit.replacement))),
      also: isSlip ? slips.map((each) => each.problem) : undefined,
      fault: isTelling ? undefined : fault,
      moreFaults,
      change: isGiven ? changedLines(own, work) : undefined,
      hidden: testCase.hidden ? { hints: hint ? [hint] : [] } : undefined,
    };
  });
}

function isShownBy(real: Verdict, { evidence }: Symptom, work: Inspected): boolean {
  const shown = failuresIn(real, work).flatMap((failure) => symptomsOf(failure, [], new Set()));
  const essenceOf = (each?: Symptom["evidence"]): string =>
    JSON.stringify([each?.lines, each?.values]);
  return shown.some((each) => essenceOf(each.evidence) === essenceOf(evidence));
}

/** A hidden case that the repairs cure goes to those that its own part needs, or else to all. */
function isLikelyCause(repair: Repair, id: string, repairs: Repair[]): boolean {
  const servesPart = ({ checks }: Repair): boolean =>
    checks.some((check) => partInId(check) === partInId(id));
  return servesPart(repair) || !repairs.some(servesPart);
}
