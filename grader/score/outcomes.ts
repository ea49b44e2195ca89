import { type Assignment, checkedFunction } from "../model/course/assignment.js";
import {
  type Case,
  type Check,
  calledName,
  isDemanding,
  isOrdinary,
} from "../model/course/case.js";
import type { CheckGrade } from "../model/results/grade.js";
import type { Verdicts } from "../model/results/verdict.js";

export interface Outcome {
  check: Check;
  status: CheckGrade["status"];
  /** How much of the check's points it earns, from 0 to 1. */
  share: number;
  /** When it is blocked until one of these cases earns something: their ids. */
  waitsFor?: string[];
  left?: CheckGrade["left"];
}

/** Each check's outcome, under the rule that nothing is given for nothing. */
export function outcomesOf(assignment: Assignment, verdicts: Verdicts): Outcome[] {
  const judged = verdicts.cases.map(
    ({ testCase, outcome }): OutcomeOfCase => ({
      check: testCase,
      status: outcome === "slipped" ? "failed" : outcome,
      share: outcome === "passed" ? 1 : outcome === "slipped" ? assignment.slipCredit : 0,
    }),
  );
  const ifLeft = <Kind extends Check>(check: Kind): (Outcome & { check: Kind })[] => {
    const left = verdicts.left?.get(check);
    return left ? [{ check, status: "pending", share: 0, left }] : [];
  };
  const cases = [...judged, ...assignment.cases.flatMap(ifLeft)];
  const demanding = cases.filter(({ check }) => isDemanding(check));
  // Where nothing is demanded, an empty program may be the right one.
  const proofs = demanding.length > 0 ? demanding : cases.filter(({ check }) => isOrdinary(check));
  const calling = (name?: string): OutcomeOfCase[] =>
    proofs.filter(({ check }) => name !== undefined && calledName(check) === name);
  const inPart = ({ part }: Check): OutcomeOfCase[] =>
    proofs.filter(({ check }) => check.part === part);

  const gatedCases = cases.map((outcome) => {
    const { check } = outcome;
    if (outcome.left) return outcome;
    if (proofs.includes(outcome) || (outcome.share === 0 && isOrdinary(check))) return outcome;
    return gated(outcome, [calling(calledName(check)), inPart(check), proofs]);
  });
  const source = assignment.sourceChecks.map((check) => {
    const [left] = ifLeft(check);
    if (left) return left;
    const {
      outcome: status = "blocked",
      unwritten = [],
      share = Number(status === "passed"),
    } = verdicts.source.find(({ id }) => id === check.id) ?? {};
    // Tests earn their points against the reference, whatever the student's own code does.
    if (check.rule === "tests" && check.against === "reference") return { check, status, share };
    const wholeFile = checkedFunction(check) === undefined && check.rule !== "must-call";
    const gates = [...unwritten.map(calling), wholeFile ? [] : inPart(check), proofs];
    return gated({ check, status, share }, gates);
  });
  return [...gatedCases, ...source, ...withheld(assignment)];
}

type OutcomeOfCase = Outcome & { check: Case };

/** The outcome stands once a case earns something, in the first of `gates` that has any cases. */
function gated(outcome: Outcome, gates: Outcome[][]): Outcome {
  const gate = gates.find(({ length }) => length > 0);
  if (!gate || gate.some(({ share }) => share > 0)) return outcome;
  const { left } = gate.find((each) => each.left) ?? {};
  if (left) return { check: outcome.check, status: "pending", share: 0, left };
  return {
    check: outcome.check,
    status: "blocked",
    share: 0,
    waitsFor: gate.map(({ check }) => check.id),
  };
}

export function uniformOutcomes(assignment: Assignment, status: "blocked" | "error"): Outcome[] {
  const unlisted = assignment.suites.filter(({ isListed }) => !isListed);
  const checks = [...assignment.cases, ...unlisted, ...assignment.sourceChecks];
  return [...checks.map((check) => ({ check, status, share: 0 })), ...withheld(assignment)];
}

function withheld(assignment: Assignment): Outcome[] {
  return assignment.withheld.map((check) => ({ check, status: "pending", share: 0 }));
}
