import type { Violation } from "../../model/results/violation.js";
import { isWithin } from "../../model/source/outline.js";
import { placesOf, type Sighted } from "../constructs.js";
import { type CheckOf, reachOf, type Scope, within } from "../rule.js";

/** In a function, the construct may also stand in a helper of the student's that it uses. */
export function mustUse({ construct }: CheckOf<"must-use">, scope: Scope): Violation[] {
  const { work, subject, entry } = scope;
  const reached = reachOf(scope);
  const holders = work.outline.functions.filter(({ id }) => reached.has(id));
  const isAnywhere = !subject || construct.startsWith("import:");
  const counts = ({ at, uncalled }: Sighted): boolean =>
    !uncalled && (isAnywhere || holders.some((fact) => isWithin(fact, at)));
  if (within(scope, placesOf(construct, work)).some(counts)) return [];
  return [
    {
      problem: { code: "must-use", construct, within: subject?.name },
      ...(subject?.at ?? { file: entry }),
    },
  ];
}
