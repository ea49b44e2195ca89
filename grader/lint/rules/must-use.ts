import type { Violation } from "../../model/results/violation.js";
import { isWithin } from "../../model/source/outline.js";
import { type Occurrence, occurrencesOf } from "../constructs.js";
import { atSubject, type CheckOf, reachedIds, type Scope, within } from "../rule.js";

/** In a function, the construct may also stand in a helper of the student's that it uses. */
export function mustUse({ construct }: CheckOf<"must-use">, scope: Scope): Violation[] {
  const { work, subject } = scope;
  const reached = reachedIds(scope);
  const holders = work.outline.functions.filter(({ id }) => reached.has(id));
  const isAnywhere = !subject || construct.startsWith("import:");
  const counts = ({ at, uncalled }: Occurrence): boolean =>
    !uncalled && (isAnywhere || holders.some((fact) => isWithin(fact, at)));
  if (within(scope, occurrencesOf(construct, work)).some(counts)) return [];
  return atSubject(scope, { code: "must-use", construct, within: subject?.name });
}
