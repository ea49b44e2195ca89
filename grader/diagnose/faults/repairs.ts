/** A repair is told as one finding at its line, in place of the symptoms that it explains. */

import { partInId } from "../../model/course/check-id.js";
import type { Experiments, Repair, Search } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import { hintFor, isAboutLogic } from "../hints.js";
import { checksOf, type Diagnosis, isAt, type Problem } from "../problem.js";
import { symptomsOf } from "../symptoms/case-symptoms.js";
import { failuresIn } from "../symptoms/failure.js";
import type { Symptom } from "../symptoms/symptom.js";
import { faultOf } from "./fault.js";
import { changedLines } from "./fix.js";

/** These symptoms already say what is wrong on the line. */
const TELLING: Problem["code"][] = ["printed-not-returned", "swapped-arguments"];

export function fromRepairs(
  search: Search,
  told: Diagnosis[],
  work: Inspected,
  verdicts: Verdict[],
  { swaps }: Experiments,
): Diagnosis[] {
  const { repairs, cured } = search;
  const shown = told.filter(({ hidden }) => !hidden);
  const unaccounted = cured.filter((id) => !repairs.some(({ checks }) => checks.includes(id)));
  const diagnoses = repairs.map((repair): Diagnosis => {
    const others = repairs.filter((other) => other !== repair);
    const { testCase } = repair.without;
    const isAlone = !others.some(({ checks }) => checks.includes(testCase.id));
    // What a program did with the reference's text in it could show that text.
    const isTainted = others.some(({ isBorrowed }) => isBorrowed);
    const real = verdicts.find((each) => each.testCase === testCase) as Verdict;
    const verdict = isAlone || isTainted ? real : repair.without;
    const symptoms = failuresIn(verdict, work).flatMap((failure) =>
      symptomsOf(failure, repair.flaw === "swapped" ? swaps : [], new Set()),
    );
    const symptom = (symptoms.find(({ nature }) => nature !== "surface") ?? symptoms[0]) as Symptom;
    const { key: _key, nature, textAt: _text, ...observed } = symptom;
    const checks = [
      ...repair.checks,
      ...unaccounted.filter((id) => isLikelyCause(repair, id, repairs)),
    ];
    const isSlip =
      (isAlone || !isTainted) &&
      nature === "surface" &&
      (repair.flaw === "wording" || repair.flaw === "prompt-printed") &&
      symptom.problem.code !== "off-by-one";
    const isTelling =
      isSlip ||
      (TELLING.includes(symptom.problem.code) &&
        /^(swapped|prints-for-return|no-return)$/.test(repair.flaw));
    const prescribed = shown
      .filter(({ problem }) => problem.code === "missing-literal")
      .find((each) => each.checks.some((id) => repair.checks.includes(id)));
    const hint =
      prescribed?.hint ?? hintFor(testCase.hint, symptom.problem, isAboutLogic(symptom), work);
    const habit = shown
      .filter(({ problem }) => isSlip && problem.code === symptom.problem.code)
      .find((each) => isAt(each, repair.at) || isAt(each.textAt, repair.at));
    const { flaw, name, side } = repair;
    const fault = isTainted ? { flaw, name, side, values: [] } : faultOf(repair, work);
    const isOwnCrash = symptom.problem.code === "crash" && (isAlone || !isTainted);
    const crashAt = isOwnCrash ? { file: symptom.file, line: symptom.line } : undefined;
    const isGiven = work.assignment.help === "fix" && !repair.isBorrowed;
    return {
      ...(habit ?? { ...observed, ...repair.at, column: undefined, textAt: undefined, hint }),
      ...(repair.alsoAt.length > 0 && { alsoAt: repair.alsoAt }),
      alsoChanged: repair.alsoChanged,
      isBehindOthers: verdict !== real && !habit && !isShownBy(real, symptom, work),
      checks,
      verified: true,
      dependsOn: undefined,
      namesInRepair: repair.edits.flatMap(({ replacement }) => namesIn(replacement)),
      also: isSlip
        ? symptoms
            .filter(
              (each) => each !== symptom && each.nature === "surface" && each.line === symptom.line,
            )
            .map(({ problem }) => problem)
        : undefined,
      fault: isTelling ? undefined : { ...fault, crashAt },
      change: isGiven ? changedLines([repair], work) : undefined,
      hidden: testCase.hidden ? { hints: hint ? [hint] : [] } : undefined,
    };
  });
  // Two edits on one line, or one habit on several, are one mistake.
  const mistakes = groupBy(diagnoses, ({ file, line, hidden }) => `${file} ${line} ${!hidden}`);
  return [...mistakes.values()].map((group) => ({
    ...group[0],
    ...(group.length > 1 && together(group)),
    checks: checksOf(...group),
    change: group[0].change && group.flatMap(({ change = [] }) => change),
  }));
}

function isShownBy(real: Verdict, { evidence }: Symptom, work: Inspected): boolean {
  const shown = failuresIn(real, work).flatMap((failure) => symptomsOf(failure, [], new Set()));
  const essenceOf = (each?: Symptom["evidence"]): string =>
    JSON.stringify([each?.lines, each?.values]);
  return shown.some((each) => essenceOf(each.evidence) === essenceOf(evidence));
}

/** What each of several edits on one line says of it. */
function together(group: Diagnosis[]): Partial<Diagnosis> {
  const [first, ...rest] = sortedBy(group, ({ fault }) => [!fault]) as [Diagnosis, ...Diagnosis[]];
  const slips = rest.flatMap(({ fault, problem }) => (fault ? [] : problem));
  const moreFaults = rest.flatMap(({ fault }) => fault ?? []);
  return {
    ...first,
    also: [...(first.also ?? []), ...slips],
    moreFaults,
    isBehindOthers: group.every((it) => it.isBehindOthers),
  };
}

/** A hidden case that the repairs cure goes to those that its own part needs, or else to all. */
function isLikelyCause(repair: Repair, id: string, repairs: Repair[]): boolean {
  const servesPart = ({ checks }: Repair): boolean =>
    checks.some((check) => partInId(check) === partInId(id));
  return servesPart(repair) || !repairs.some(servesPart);
}
