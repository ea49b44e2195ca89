/** A missing way out of a function or a loop. Where the case's result is known, it is solved for. */

import { fails } from "../../model/results/verdict.js";
import { isEqual } from "../../model/values/datum.js";
import { sortedBy } from "../../support/collections.js";
import { mayExit, stepOf } from "../source/layout.js";
import { bodyOf, loopAround } from "../source/nodes.js";
import type { Site } from "../values/site.js";
import type { Term } from "../values/term.js";
import type { TermSource } from "./candidate.js";
import { DEAREST_VALUE, type InsertOperator, inserted, type Line } from "./insert.js";

const MOST_GUARDS = 12;

/** The states in which a `return` of the term is known to give the right result, and the wrong one. */
function outcomesOf({ values }: Term, { states }: Site): (boolean | undefined)[] {
  return states.map(({ needed }, at) =>
    needed === undefined || values[at] === undefined
      ? undefined
      : isEqual(values[at], needed, true),
  );
}

/** At the end of a block: a `return`, or a jump out of the loop. */
export function exitWith(terms: TermSource): InsertOperator {
  return (gap, context) => {
    const { site } = context;
    const { terminator: end } = site.situation.syntax;
    const { scope } = gap.neighbour;
    if (!mayExit(gap)) return [];
    const isLast = gap.side === "after" && bodyOf(scope).at(-1) === gap.neighbour;
    const returns = (scope.kind === "function" ? terms(context.site) : []).flatMap(
      (term): Line[] => {
        const outcomes = outcomesOf(term, site);
        const isSolved = outcomes.includes(true) && !outcomes.includes(false);
        const isHopeless = outcomes.includes(false) && !outcomes.includes(true);
        if (
          isHopeless ||
          (!isSolved &&
            (term.origin === "operation" || term.origin === "case") &&
            term.cost > DEAREST_VALUE)
        )
          return [];
        const cost = (isLast ? 1.5 : 3) + term.cost;
        return [{ text: `return ${term.text}${end}`, cost, isSolved, isBorrowed: term.isBorrowed }];
      },
    );
    const words = [
      ...(loopAround(gap.neighbour) || gap.neighbour.parent?.kind === "other"
        ? ["break", "continue"]
        : []),
      ...(scope.kind === "function" && !isLast ? ["return"] : []),
    ];
    return inserted(gap, site, [
      ...returns,
      ...words.map((word) => ({ text: word + end, cost: 3.3 })),
    ]);
  };
}

/** `if … return …`, where the traced values say that it gives some failing case its result, and no case a wrong one. */
export const specialCase =
  (terms: TermSource): InsertOperator =>
  (gap, { site }) => {
    const { syntax } = site.situation;
    const { neighbour, side } = gap;
    if (side === "else" || neighbour.parent !== neighbour.scope.field("body")) return [];
    const isRecursive = site.states.some(({ needed }) => needed === undefined);
    const results = site
      .atoms()
      .filter(
        ({ cost, origin, type }) => cost <= DEAREST_VALUE || (origin === "case" && type === "text"),
      );
    const tests = terms(site);
    const lines = results.flatMap((result) => {
      const outcomes = outcomesOf(result, site);
      const mends = site.states.map(
        ({ verdict }, at) =>
          fails(verdict) && (outcomes[at] ?? (isRecursive && result.cost <= 1.5)),
      );
      if (!mends.includes(true)) return [];
      site.situation.charge((tests.length * site.states.length) / 4);
      return tests
        .filter(
          ({ values }) =>
            values.includes(false) &&
            values.every(
              (value, at) => value === false || (value === true && outcomes[at] !== false),
            ),
        )
        .filter(({ values }) => values.some((value, at) => value === true && mends[at]))
        .map(
          (test): Line => ({
            text: syntax.branch(
              test.text,
              `return ${result.text}${syntax.terminator}`,
              stepOf(neighbour),
            ),
            cost: (side === "before" ? 2 : 2.7) + test.cost + result.cost,
            isSolved: test.values.some((value, at) => value === true && outcomes[at]),
            isBorrowed: test.isBorrowed || result.isBorrowed,
          }),
        );
    });
    return inserted(
      gap,
      site,
      sortedBy(lines, ({ cost }) => [cost]).slice(0, isRecursive ? 4 * MOST_GUARDS : MOST_GUARDS),
    );
  };
