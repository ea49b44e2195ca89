import type { Violation } from "../../model/results/violation.js";
import { qualifiedName, qualifiedSpellings } from "../../model/source/call-graph.js";
import { type FunctionFact, isWithin, type Outline } from "../../model/source/outline.js";
import { usesOfLibrary } from "../flow/library-calls.js";
import { atSubject, type CheckOf, reachedIds, type Scope } from "../rule.js";

export function mustCall({ calls }: CheckOf<"must-call">, scope: Scope): Violation[] {
  const { work, subject } = scope;
  const { outline, language } = work;
  const reached = reachedIds(scope);
  const isReached = (name: string): boolean => {
    const spellings = qualifiedSpellings(name, language.dialect);
    const isIt = (fact: FunctionFact): boolean =>
      spellings.includes(fact.name) || spellings.includes(qualifiedName(fact));
    return (
      outline.functions.some(
        (fact) => isIt(fact) && fact !== subject && isCalled(fact, reached, outline),
      ) || usesOfLibrary(name, work).some(({ from }) => from !== undefined && reached.has(from))
    );
  };
  const names = calls
    .filter((name) => !isReached(name))
    .map((name) => qualifiedSpellings(name, language.dialect)[0] ?? name);
  if (names.length === 0) return [];
  return atSubject(scope, { code: "must-call", names, within: subject?.name });
}

/** A method is not called by the mere use of its class, which the graph notes at the method itself. */
function isCalled(fact: FunctionFact, reached: Set<string>, { uses }: Outline): boolean {
  if (fact.owner === undefined) return reached.has(fact.id);
  return uses.some(
    ({ from, to, at, idle, doubtful }) =>
      to === fact.id && reached.has(from) && !idle && !(doubtful && isWithin(fact, at)),
  );
}
