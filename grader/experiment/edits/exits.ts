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
export const exit: InsertOperator = (gap, { site }) => {
  if (!mayExit(gap)) return [];
  const { terminator } = site.situation.syntax;
  const { neighbour, side } = gap;
  const inFunction = neighbour.scope.kind === "function";
  const isLast = side === "after" && bodyOf(neighbour.scope).at(-1) === neighbour;
  const returns = (inFunction ? site.atoms() : []).flatMap((term): Line[] => {
    const { text, cost, origin, isBorrowed } = term;
    const outcomes = outcomesOf(term, site);
    const [mends, breaks] = [outcomes.includes(true), outcomes.includes(false)];
    const isSolved = mends && !breaks;
    if (
      (breaks && !mends) ||
      (!isSolved && /^(operation|case)$/.test(origin) && cost > DEAREST_VALUE)
    )
      return [];
    return [
      {
        text: `return ${text}${terminator}`,
        cost: (isLast ? 1.5 : 3) + cost,
        isSolved,
        isBorrowed,
      },
    ];
  });
  const words = [
    ...(loopAround(neighbour) || neighbour.parent?.kind === "other" ? ["break", "continue"] : []),
    ...(inFunction && !isLast ? ["return"] : []),
  ];
  return inserted(gap, site, [
    ...returns,
    ...words.map((word) => ({ text: word + terminator, cost: 3.3 })),
  ]);
};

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
