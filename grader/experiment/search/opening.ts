/** Traces one version of the program, and sets up the queue of edits to try on it. */

import { casesOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import type { Group } from "../doubt/luck.js";
import { UNKNOWN } from "../values/expressions.js";
import { constantsIn } from "../values/ingredients.js";
import { States } from "../values/states.js";
import { type Attempt, simplestFirst } from "./attempts.js";
import { sparedFunctions, suspectsOf } from "./localisation.js";
import { CandidateQueue } from "./queue.js";

export interface Goal extends Group {
  work: Inspected;
  /** The latest verdict of every case. Those that pass must go on passing. */
  known: Verdict[];
  /** What the search may spend on this group. */
  allowance: number;
}

const MOST_TRACED = { failing: 4, passing: 4 };
/** In values worked out. */
const COST_OF_A_STATEMENT = 60;

export async function queueFor(
  { edits, verdicts }: Attempt,
  { budget, given, work, ingredients, statements, before, known }: Goal,
  harms: Map<string, number>,
): Promise<{ queue: CandidateQueue; target: Verdict; traced: Verdict[] }> {
  const made = [...given, ...edits];
  const ordered = simplestFirst(verdicts);
  const chosen = [
    ...spread(ordered.filter(fails), MOST_TRACED.failing),
    ...spread(ordered.filter(passes), MOST_TRACED.passing),
  ];
  const latest = known.map((old) => verdicts.find((it) => it.testCase === old.testCase) ?? old);
  const traced = await budget.traceStates(made, casesOf(chosen), sparedFunctions(latest, work));
  const [target] = [...traced, ...chosen] as [Verdict];
  const rewrites = made
    .flatMap((edit) => (edit.gap ? [] : (edit.parts ?? edit)))
    .map(({ node, rewrite = () => UNKNOWN }) => [node, rewrite] as const);
  const situation = {
    ...ingredients,
    rewrites: new Map(rewrites),
    constants: constantsIn(casesOf(ordered).filter((it) => casesOf(known).includes(it))),
    charge: (count: number) => budget.charge(count),
  };
  budget.charge(COST_OF_A_STATEMENT * statements.length);
  const coverage = edits.length === 0 ? before : traced;
  const suspects = suspectsOf(statements, { target, coverage, known: latest }, work);
  const queue = new CandidateQueue(
    suspects,
    new States(traced, work),
    situation,
    target,
    made,
    harms,
  );
  return { queue, target, traced };
}

/** The first and the last, and others at even distances between. */
function spread(verdicts: Verdict[], most: number): Verdict[] {
  const step = Math.max(1, (verdicts.length - 1) / (most - 1));
  return verdicts.slice(0, most).map((_, at) => verdicts[Math.round(at * step)] as Verdict);
}
