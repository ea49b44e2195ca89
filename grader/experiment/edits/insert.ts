/** A statement that is missing, put into a gap between the others. */

import { crashOf, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { endsBlock, filling, type Gap, mayExit, unindented } from "../source/layout.js";
import { assignmentIn, bodyOf, isExit, isLoop, loopAround, variablesOf } from "../source/nodes.js";
import { spell } from "../source/spelling.js";
import { borrowedFor } from "../values/borrowing.js";
import { fits } from "../values/expressions.js";
import type { Site } from "../values/site.js";
import { isConstant, type Term } from "../values/term.js";
import { amended, type Candidate, type EditContext, withChanges } from "./candidate.js";
import { isPortable } from "./statements.js";

export type InsertOperator = (gap: Gap, context: EditContext) => Candidate[];

export type Line = Pick<Candidate, "cost" | "isBorrowed" | "isSolved"> & { text: string };

export const DEAREST_VALUE = 3.1;
const MOST_COPIED = 30;
const STEP = /^(\w+)\s*(?:[-+]=|\+\+|--|=\s*\1\b)/;

export function inserted(gap: Gap, site: Site, lines: Line[]): Candidate[] {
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

/** A variable is set, counted or added to. */
export const update: InsertOperator = (gap, { site }) => inserted(gap, site, updatesIn(gap, site));

function updatesIn(gap: Gap, site: Site): Line[] {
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
  return [...prepared, ...lines];
}

/** A variable that has no value where the case crashes is given one at the start. */
export const firstValue: InsertOperator = (gap, { site, target }) => {
  const { scope } = gap.neighbour;
  if (gap.side !== "before" || bodyOf(scope)[0] !== gap.neighbour) return [];
  const { declaration, terminator } = site.situation.syntax;
  const ending = lastEnding(target.observation);
  const unknown = ending.kind === "threw" ? ending.error.unknownName : undefined;
  const isUnset = (name: string): boolean =>
    variablesOf(scope).includes(name) &&
    !target.observation.trace?.events.some(
      ({ began = {}, changed }) => name in began || name in changed,
    );
  const node = scope
    .descendants("name")
    .filter(
      (it) =>
        it.at.line === crashOf(target)?.line && (it.role !== "target" || it.parent?.kind !== "for"),
    )
    .find(({ text }) => (unknown ? text === unknown : isUnset(text)));
  if (!node) return [];
  const lines = ["0", "[]", '""', "1", "{}"].map((value) => ({
    text: `${declaration}${node.text} = ${value}${terminator}`,
    cost: 2.6,
  }));
  const pitfall = { node, flaw: "unset", name: node.text } as const;
  return inserted(gap, site, lines).map((each) => amended(each, { pitfall }));
};

/** A loop that never ends most likely lacks a step of a variable that it tests. */
export const step: InsertOperator = (gap, { site, target }) => {
  const tested = loopAround(gap.neighbour)?.field("condition")?.descendants("name") ?? [];
  if (!endsBlock(gap) || !/^(over-limit|starved)$/.test(lastEnding(target.observation).kind))
    return [];
  // A step just after the loop is more likely in the wrong place.
  const names = tested
    .filter(({ text, statement }) => statement.sibling(1)?.text.match(STEP)?.[1] !== text)
    .map(({ text }) => text);
  const lines = updatesIn(gap, site)
    .filter(({ text }) =>
      names.includes(/^(\w+)( [-+]= 1;?$|\.(remove|pop|shift))/.exec(text)?.[1] ?? ""),
    )
    .map((line) => ({ ...line, cost: line.cost - 2.4 }));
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
    .filter(({ node }) => node.kind !== "declare" && (!isExit(node) || mayExit(gap)))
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
