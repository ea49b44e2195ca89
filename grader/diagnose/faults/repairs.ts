/** A repair is told as one finding at its line, in place of the symptoms that it explains. */

import { partInId } from "../../model/course/check-id.js";
import type { Experiments, Repair, Search } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { groupBy } from "../../support/collections.js";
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
    const verdict =
      (isAlone && verdicts.find((each) => each.testCase === testCase)) || repair.without;
    const symptoms = failuresIn(verdict, work).flatMap((failure) =>
      symptomsOf(failure, swaps, new Set()),
    );
    const symptom = (symptoms.find(({ nature }) => nature !== "surface") ?? symptoms[0]) as Symptom;
    const { key: _key, nature, textAt: _text, ...observed } = symptom;
    const checks = [
      ...repair.checks,
      ...unaccounted.filter((id) => isLikelyCause(repair, id, repairs)),
    ];
    const isSlip =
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
    return {
      ...(habit ?? { ...observed, ...repair.at, column: undefined, hint }),
      checks,
      verified: true,
      dependsOn: undefined,
      namesInRepair: repair.edits.flatMap(({ replacement }) => namesIn(replacement)),
      also: isSlip
        ? symptoms
            .filter((each) => each !== symptom && each.line === symptom.line)
            .map(({ problem }) => problem)
        : undefined,
      fault: isTelling ? undefined : faultOf(repair, others, work),
      change: work.assignment.help === "fix" ? changedLines([repair], work) : undefined,
      hidden: testCase.hidden ? { hints: hint ? [hint] : [] } : undefined,
    };
  });
  // Two edits on one line, or one habit on several, are one mistake.
  const mistakes = groupBy(diagnoses, ({ file, line, hidden }) => `${file} ${line} ${!hidden}`);
  return [...mistakes.values()].map((group) => ({
    ...group[0],
    checks: checksOf(...group),
    change: group[0].change && group.flatMap(({ change = [] }) => change),
  }));
}

/** A hidden case that the repairs cure goes to those that its own part needs, or else to all. */
function isLikelyCause(repair: Repair, id: string, repairs: Repair[]): boolean {
  const servesPart = ({ checks }: Repair): boolean =>
    checks.some((check) => partInId(check) === partInId(id));
  return servesPart(repair) || !repairs.some(servesPart);
}
