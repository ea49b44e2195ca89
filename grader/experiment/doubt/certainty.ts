/** Whether a fix shows where the mistakes are. One that passes may still make up for them on right lines. */

import { isDialogue } from "../../model/course/case.js";
import { crashOf, type Verdict } from "../../model/results/verdict.js";
import { sum } from "../../support/collections.js";
import { type Candidate, isSure } from "../edits/candidate.js";
import { isComparison, statementsOf } from "../source/nodes.js";

/** How well the cases bear a fix out. */
export interface Support {
  /** It takes a detour, fails a further case, or has few cases to go by. */
  isWeak?: boolean;
  /** It mends several long results or dialogues. */
  isRich?: boolean;
  /** There are further cases, and they all pass. */
  isConfirmed?: boolean;
}

/** An edit of a fix, and a case that fails when it is left out. */
export interface NeededEdit {
  edit: Candidate;
  without: Verdict;
}

/** For one edit. What adds to the code is likelier to make up for a fault than what changes it. */
const MAX_COST: Record<Candidate["operator"], number> = {
  wrap: 3.6,
  move: 3.6,
  replace: 4.9,
  reorder: 4.4,
  unwrap: 4.4,
  delete: 4.4,
  insert: 4.7,
  reword: 5,
};
/** For all the guesses of one fix. */
const MAX_TOTAL_COST = { weak: 3, otherwise: 7.3 };
/** How many times as much an edit may cost where more speaks for it. */
const LEEWAY = 1.33;

/** Of the edits for one function or program. Those that no flaw or crash bears out stand or fall together. */
export function doubtfulAmong(fix: NeededEdit[], support: Support): Candidate[] {
  const isBorneOut = ({ edit, without }: NeededEdit): boolean => {
    const { node, gap, isSolved, cost } = edit;
    const crash = crashOf(without);
    // A plain special case, such as an empty list, blames no line of the student's.
    const isGuard = gap && isSolved && cost < 6.5 && (crash || fix.length === 1);
    const isOnlyLine = statementsOf(node.scope).length === 1;
    return isSure(edit) || crash?.line === node.at.line || Boolean(isGuard) || isOnlyLine;
  };
  const guesses = fix.filter((each) => !isBorneOut(each)).map(({ edit }) => edit);
  const talks = fix.some(({ without }) => isDialogue(without.testCase));
  // Little can be made up for unseen where the cases show so much.
  const leeway = talks || (support.isRich && guesses.length === 1) ? LEEWAY : 1;
  const isPlausible = (edit: Candidate): boolean => {
    const { operator, isBorrowed, isSolved } = edit;
    const isConfirmed = support.isConfirmed && isBorrowed && operator !== "insert";
    return costOf(edit) <= MAX_COST[operator] * (isConfirmed || isSolved ? LEEWAY : leeway);
  };
  const isTold =
    guesses.every(isPlausible) &&
    sum(guesses, (edit) => costOf(edit) * (edit.isAligned && !support.isWeak ? 0.6 : 1)) <=
      MAX_TOTAL_COST[support.isWeak ? "weak" : "otherwise"] * (talks ? LEEWAY : 1);
  return isTold ? [] : guesses;
}

/** A habit that shows in several places is no less likely for that, unless each place only gains something. */
function costOf({ cost, parts, operator, node }: Candidate): number {
  return parts && (operator !== "wrap" || isComparison(node.parent)) ? parts[0].cost : cost;
}
