/** A statement that is missing, put into a gap between the others. */

import { crashOf, fails, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { isEqual } from "../../model/values/datum.js";
import { sortedBy } from "../../support/collections.js";
import { endsBlock, filling, type Gap, stepOf, unindented } from "../source/layout.js";
import { assignmentIn, bodyOf, isExit, isLoop, loopAround, variablesOf } from "../source/nodes.js";
import { spell } from "../source/spelling.js";
import { borrowedFor } from "../values/borrowing.js";
import { fits } from "../values/expressions.js";
import type { Site } from "../values/site.js";
import { isConstant, type Term } from "../values/term.js";
import {
  type Candidate,
  type EditContext,
  type EditOperator,
  type TermSource,
  withChanges,
} from "./candidate.js";
import { isPortable } from "./statements.js";

export type InsertOperator = (gap: Gap, context: EditContext) => Candidate[];

type Line = Pick<Candidate, "cost" | "isBorrowed" | "isSolved"> & { text: string };

const DEAREST_VALUE = 3.1;
const MOST_GUARDS = 12;
const MOST_COPIED = 30;

function inserted(gap: Gap, site: Site, lines: Line[]): Candidate[] {
  const { neighbour: node, side } = gap;
  // To set again what was just set is a roundabout way to change that statement.
  const [name] = side === "after" ? (assignmentIn(node)?.fields("target") ?? []) : [];
  const overwrites = ({ text }: Line): boolean =>
    text.startsWith(`${name?.text} = `) && text.split(name?.text ?? "").length === 2;
  return lines
    .filter((line) => !overwrites(line))
    .map(({ text, cost, isBorrowed, isSolved }) =>
      withChanges(
        {
          operator: "insert",
          node,
          gap,
          cost: cost + (side === "else" ? 0.5 : 0),
          isBorrowed,
          isSolved,
        },
        () => [filling(gap, text, site.situation.syntax)],
      ),
    );
}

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
    if (!endsBlock(gap)) return [];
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
      ...(loopAround(gap.neighbour) ? ["break", "continue"] : []),
      ...(scope.kind === "function" && !isLast ? ["return"] : []),
    ];
    return inserted(gap, site, [
      ...returns,
      ...words.map((word) => ({ text: word + end, cost: 3.5 })),
    ]);
  };
}

/** A variable is set, counted or added to. */
export const update: InsertOperator = (gap, { site }) => {
  const { syntax, reader } = site.situation;
  const { scope } = gap.neighbour;
  const values = site
    .atoms()
    .filter(({ cost, type, origin }) => cost <= DEAREST_VALUE && type && origin !== "case");
  const line = (text: string, cost: number, { isBorrowed }: Partial<Term> = {}): Line => ({
    text: text + syntax.terminator,
    cost,
    isBorrowed,
  });
  const own = site
    .variables()
    .filter(({ text }) => text.includes(".") || variablesOf(scope).includes(text));
  const lines = own.flatMap(({ text: name, type }) => {
    const alike = values.filter((term) => term.type === type && term.text !== name);
    const base = endsBlock(gap) ? 3.8 : 4.3;
    const set = alike.map((term) => line(`${name} = ${term.text}`, base + term.cost, term));
    if (type === "list")
      return [
        ...set,
        ...syntax.listChanges.flatMap((change, index) =>
          change.includes("$2")
            ? values
                .filter((term) => !isConstant(term) && term.text !== name && index < 2)
                .map((term) =>
                  line(spell(change, [name, term.text]), base + index + term.cost - 0.5, term),
                )
            : line(spell(change, [name]), base + 1),
        ),
      ];
    const added = alike.filter((term) => !isConstant(term) || term.text === "1");
    return [
      ...set,
      ...(type === "number" || type === "text" ? added : []).map((term) =>
        line(`${name} += ${term.text}`, base + term.cost, term),
      ),
      ...(type === "number" ? [line(`${name} -= 1`, base + 1.3)] : []),
    ];
  });
  const isTop = gap.side === "before" && bodyOf(scope)[0] === gap.neighbour;
  // A parameter is put in order before it is used, as by a copy or by lower case.
  const prepared = (isTop ? own : []).flatMap(({ text: name, type }) =>
    reader.usages
      .filter(
        ({ takes, gives }) =>
          takes.length === 1 && gives === type && fits(type, takes[0] as string),
      )
      .map(({ spelling, cost }) => line(`${name} = ${spell(spelling, [name])}`, 1 + cost)),
  );
  return inserted(gap, site, [...prepared, ...lines]);
};

/** A variable that has no value where the case crashes is given one at the start. */
export const firstValue: InsertOperator = (gap, { site, target }) => {
  const { scope } = gap.neighbour;
  if (gap.side !== "before" || bodyOf(scope)[0] !== gap.neighbour) return [];
  const { declaration, terminator } = site.situation.syntax;
  const ending = lastEnding(target.observation);
  const isUnset = ({ text, at }: SyntaxNode): boolean =>
    at.line === crashOf(target)?.line &&
    variablesOf(scope).includes(text) &&
    !target.observation.trace?.events.some(
      ({ began = {}, changed }) => text in began || text in changed,
    );
  const name =
    ending.kind === "threw" &&
    (ending.error.unknownName ?? scope.descendants("name").find(isUnset)?.text);
  const values = name ? ["0", "[]", '""', "1", "{}"] : [];
  return inserted(
    gap,
    site,
    values.map((value) => ({ text: `${declaration}${name} = ${value}${terminator}`, cost: 2.6 })),
  );
};

/** A loop that never ends most likely lacks a step of a variable that it tests. */
export const step: InsertOperator = (gap, { site, target }) => {
  const tested = loopAround(gap.neighbour)?.field("condition")?.descendants("name") ?? [];
  if (!endsBlock(gap) || !/^(over-limit|starved)$/.test(lastEnding(target.observation).kind))
    return [];
  const { terminator } = site.situation.syntax;
  const lines = tested
    .filter((name) => site.termOf(name).type === "number")
    .flatMap(({ text }) =>
      ["+=", "-="].map((sign) => ({ text: `${text} ${sign} 1${terminator}`, cost: 2.5 })),
    );
  return inserted(gap, site, lines);
};

/** A statement that the student has elsewhere, that the reference has, or that prints a missing line. */
export const copied: InsertOperator = (gap, { site, target }) => {
  const { syntax } = site.situation;
  const { scope } = gap.neighbour;
  const own = scope
    .descendants("expression")
    .filter((statement) => statement !== gap.neighbour && statement.scope === scope)
    .slice(0, MOST_COPIED)
    .map((statement) => ({ text: unindented(statement), cost: 4.8 }));
  const borrowed = borrowedFor(scope, site.situation)
    .filter(({ node }) => node.isStatement && node.role !== "else" && isPortable(node))
    .filter(({ node }) => !isExit(node) || endsBlock(gap))
    .map(({ node, text, cost }) => ({
      text: unindented(node, node, text),
      cost: 1.8 + cost + Number(isLoop(node)),
      isBorrowed: true,
    }));
  const printed = missingLinesIn(target).map((text) => ({
    text: `${syntax.print}(${JSON.stringify(text)})${syntax.terminator}`,
    cost: 4,
  }));
  return inserted(gap, site, [...own, ...borrowed, ...printed]);
};

function missingLinesIn({ steps }: Verdict): string[] {
  const row = steps.flatMap(({ rows }) => rows).find(({ match }) => match === "different");
  const isPlain = row?.expected && !row.actual && !row.matcher && row.expected.typed === undefined;
  // A number in it is more likely worked out than written.
  return isPlain && !/\d/.test(row.expected?.text ?? "") ? [row.expected?.text ?? ""] : [];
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

/** One of those in the place of a statement that does nothing, or that names what nothing defines. */
export const rewritten: EditOperator = (node, context) => {
  const value = node.kind === "expression" ? node.field("value") : undefined;
  if (!value || /^(call|assign|await|step)$/.test(value.kind)) return [];
  return update({ neighbour: node, side: "after" }, context).map(
    ({ changes, cost, isBorrowed }) => ({
      operator: "replace",
      node,
      changes: [replacing(node, changes[0]?.replacement.trim() ?? "")],
      cost: cost - 1,
      isBorrowed,
    }),
  );
};
