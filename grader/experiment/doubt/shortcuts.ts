/** Where the task is to do what one library call does, to add that call mends nothing in the student's own way. */

import type { Verdict } from "../../model/results/verdict.js";
import { datumOf, isEqual } from "../../model/values/datum.js";
import type { Candidate } from "../edits/candidate.js";
import { apply, type Usage } from "../values/expressions.js";

/** The operations that give each of these traced cases its result, from the first argument alone. */
export function shortcutsFor(traced: Verdict[], usages: Usage[]): Usage[] {
  const solves = ({ operation }: Usage, { observation, testCase }: Verdict): boolean => {
    const [argument] = Object.values(observation.trace?.events[0]?.began ?? {});
    const { returns } = testCase.steps[0];
    const result = argument && apply(operation, [datumOf(argument)]);
    return result !== undefined && returns !== undefined && isEqual(result, datumOf(returns));
  };
  const unary = traced.length > 2 ? usages.filter(({ takes }) => takes.length === 1) : [];
  return unary.filter((usage) => traced.every((verdict) => solves(usage, verdict)));
}

/** In the language's own spelling, or as a method such as `.sort()`. */
export function takesShortcut({ changes, node }: Candidate, { spelling, name }: Usage): boolean {
  const holds = (text: string): boolean =>
    spelling.split("$1").every((piece) => text.includes(piece)) ||
    text.includes(`.${name.replace(/e?d$/, "")}`);
  return !holds(node.scope.text) && holds(changes.map(({ replacement }) => replacement).join());
}
