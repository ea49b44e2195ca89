/** An expression becomes part of a larger one, or gives way to a part of its own. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { CRASH } from "../../model/values/datum.js";
import {
  isComparison,
  isExpression,
  isLiteral,
  isLogic,
  parametersOf,
  sizeOf,
} from "../source/nodes.js";
import { needsBrackets, spell } from "../source/spelling.js";
import { fits, type Rewrite, type Usage } from "../values/expressions.js";
import type { Site } from "../values/site.js";
import { isConstant, isPointless, type Term } from "../values/term.js";
import {
  amended,
  type Candidate,
  type EditOperator,
  type TermSource,
  withChanges,
} from "./candidate.js";

/** No wrap is likelier than a wrong operator, but for a bound that is one off. */
const [CHEAPEST, ONE_OFF] = [3, 2.7];
const MARK = "\0";
const EITHER_WAY = /^(multiply|larger|smaller|equal|unequal|less|atMost|greater|atLeast)$/;

/** The node's own text stays, so that another edit can be made within it. */
function around(
  node: SyntaxNode,
  spelling: string,
  operands: string[],
  position: number,
): Candidate["changes"] {
  const text = spell(spelling, operands, operands.with(position, MARK));
  const whole = needsBrackets(spell(spelling, operands), node) ? `(${text})` : text;
  const [before = "", ...after] = whole.split(MARK);
  const changes = [inserting(node.start, before), inserting(node.end, after.join(node.text))];
  return changes.filter(({ replacement }) => replacement !== "");
}

function wrapping(
  node: SyntaxNode,
  usage: Usage,
  cost: number,
  other?: Term,
  position = 0,
): Candidate {
  const placed = <Item>(own: Item, second?: Item): Item[] =>
    second === undefined ? [own] : position === 0 ? [own, second] : [second, own];
  const { operation, spelling } = usage;
  const isOneOff =
    cost <= CHEAPEST && other?.text === "1" && /^(argument|key)$/.test(node.role ?? "");
  const rewrite: Rewrite = (own) => ({ operation, operands: placed(own, other?.expression) });
  return withChanges(
    {
      operator: "wrap",
      node,
      cost: isOneOff ? ONE_OFF : Math.max(cost, CHEAPEST),
      rewrite,
      isBorrowed: other?.isBorrowed,
    },
    () => around(node, spelling, placed(node.text, other?.text), position),
  );
}

/** Each operation that takes the node's type, with one of the terms for any other operand. */
export function wrappedWith(terms: TermSource, count: 1 | 2): EditOperator {
  return (node, { site, isMistyped }) => {
    const isValue = isExpression(node) && node.parent?.kind !== "expression";
    // To change a copy of a list in its place is a roundabout way to drop the statement.
    const isChanged = node.role === "object" && node.parent?.parent?.parent?.kind === "expression";
    if (!isValue || isChanged || node.kind === "group" || isLiteral(node)) return [];
    const { reader, syntax } = site.situation;
    const isTest = node.role === "condition" || isLogic(node.parent, syntax);
    const beside = guessType(node, site, isTest);
    const type = site.termOf(node).type ?? beside;
    const accepts = (wanted = ""): boolean =>
      type ? fits(type, wanted) || (isTest && wanted === "truth") : wanted !== "truth";
    return reader.usages.flatMap((usage) => {
      const { takes, gives, name } = usage;
      const isAlike =
        gives === (isTest ? "truth" : type) || gives === beside || (!type && gives !== "truth");
      const penalty = (isAlike ? 0 : isMistyped ? 0.5 : gives === "any" ? 1 : 3) + (type ? 0 : 1);
      if (takes.length !== count || (penalty > 2.5 && (gives === "truth" || count > 1))) return [];
      if (gives === "truth" && !isTest && node.role !== "value") return [];
      const cost = usage.cost + penalty;
      if (count === 1)
        return accepts(takes[0]) && !isOnlyPassedOn(node) ? wrapping(node, usage, cost) : [];
      const isEitherWay = EITHER_WAY.test(name) || (name === "add" && gives === "number");
      return (isEitherWay ? [0] : [0, 1]).flatMap((position) =>
        (accepts(takes[position]) ? terms(site) : [])
          .filter((term) => term.type && fits(term.type, takes[1 - position] as string))
          .filter(
            (term) =>
              term.text !== node.text && (!isConstant(term) || isUseful(term, usage, position)),
          )
          .map((term) =>
            solvable(
              wrapping(node, usage, cost + term.cost + position / 2, term, position),
              usage,
              term,
              site,
            ),
          ),
      );
    });
  };
}

/** A variable that is set once and read once. The same edit belongs where it is set. */
function isOnlyPassedOn(node: SyntaxNode): boolean {
  const [set, read, other] = node.kind === "name" ? node.scope.mentionsOf(node.text) : [];
  const value = set?.role === "target" && set.parent?.operator === "=" && set.parent.field("value");
  const isParameter = parametersOf(node.scope).includes(node.text);
  return (
    read === node &&
    !other &&
    !isParameter &&
    Boolean(value && !isLiteral(value) && value.kind !== "other")
  );
}

function isUseful({ text, type, origin }: Term, { name, takes }: Usage, position: number): boolean {
  if (origin === "case" || type === "truth" || (position === 1 && takes[0] !== "number"))
    return false;
  return !isPointless(name, text);
}

/** What `+ 1` and `* 2` do tells which other number would be right. */
function solvable(made: Candidate, { name, cost }: Usage, { text }: Term, site: Site): Candidate {
  const from = { add: 0, multiply: 1 }[name as string];
  if (from === undefined || text !== String(from + 1)) return made;
  const again = (value: number, dearer: number): Candidate => {
    const [sign, size] = name === "add" && value < 0 ? ["subtract", -value] : [name, value];
    const usage = site.situation.reader.usages.find((each) => each.name === sign) as Usage;
    return wrapping(
      made.node,
      usage,
      cost + dearer,
      site.term(String(size), { constant: size }, 0, "constant"),
    );
  };
  return amended(made, { number: { from, to: from + 1, with: again } });
}

/** Of what cannot be worked out, such as a call of the student's own function. */
function guessType(node: SyntaxNode, site: Site, isTest: boolean): string | undefined {
  if (isTest || isComparison(node) || node.kind === "not") return "truth";
  if (node.kind === "string") return "text";
  const other =
    node.parent?.kind === "binary" ? node.sibling(node.role === "left" ? 2 : -2) : undefined;
  return other && site.termOf(other).type;
}

/** A condition gains one of the terms as a second half. That goes first where it may prevent a crash. */
export function joinedWith(terms: TermSource): EditOperator {
  return (node, { site }) => {
    const { reader, syntax } = site.situation;
    if (!isExpression(node) || isLiteral(node) || node.kind === "group") return [];
    const { type, values } = site.termOf(node);
    if (
      node.role !== "condition" &&
      !isComparison(node) &&
      !isLogic(node, syntax) &&
      type !== "truth"
    )
      return [];
    const position = Number(values.includes(CRASH));
    const halves = terms(site).filter(
      (it) => it.values.includes(true) && it.values.includes(false),
    );
    return reader.usages
      .filter(({ name }) => name === "and" || name === "or")
      .flatMap((usage) =>
        halves.map((term) => wrapping(node, usage, usage.cost + term.cost, term, position)),
      );
  };
}

/** Only what stands around the part is taken out, so that another edit can be made within it. */
export const unwrapped: EditOperator = (node, { site }) => {
  const isValue =
    isExpression(node) && node.parent?.kind !== "expression" && node.kind !== "string";
  if (!isValue && node.kind !== "index") return [];
  const { reader, rewrites } = site.situation;
  return reader
    .operandsOf(node)
    .filter((part) => isExpression(part) && !needsBrackets(part.text, node))
    .filter(
      (part) =>
        !isComparison(node) || site.termOf(part).type === "truth" || !site.termOf(part).type,
    )
    .map((part) => {
      const outside = [
        { start: node.start, end: part.start },
        { start: part.end, end: node.end },
      ];
      const isLost = isLiteral(part) || part.role === "key";
      const expression = reader.read(part, rewrites);
      return {
        operator: "unwrap",
        node,
        changes: outside.filter(({ start, end }) => start < end).map((each) => replacing(each, "")),
        cost: 1.8 + Math.min(0.25 * (sizeOf(node) - sizeOf(part)), 2) + (isLost ? 1.5 : 0),
        rewrite: () => expression,
      };
    });
};
