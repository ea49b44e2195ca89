/** An expression becomes part of a larger one, or gives way to a part of its own. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { sum } from "../../support/collections.js";
import {
  isComparison,
  isExpression,
  isLiteral,
  isLogic,
  nameOfFunction,
  parametersOf,
  sizeOf,
} from "../source/nodes.js";
import { needsBrackets, spell } from "../source/spelling.js";
import { fits, UNKNOWN, type Usage } from "../values/expressions.js";
import { isConstant, isIdentity, type Site, type Term } from "../values/site.js";
import { type Candidate, type EditContext, type EditOperator, replacement } from "./candidate.js";

const MARK = "\0";
const EITHER_WAY = /^(multiply|larger|smaller|equal|unequal|less|atMost|greater|atLeast)$/;
const DEAREST_OPERAND = 3.6;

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
  return {
    operator: "wrap",
    node,
    changes: around(node, usage.spelling, placed(node.text, other?.text), position),
    cost,
    rewrite: (own) => ({ operation: usage.operation, operands: placed(own, other?.expression) }),
    isBorrowed: other?.isBorrowed,
  };
}

/** Each operation that takes the node's type, with an atom for its other operand. */
export const wrapped: EditOperator = (node, { site, isMistyped }) => {
  if (!isExpression(node) || node.parent?.kind === "expression" || node.kind === "group") return [];
  if (isLiteral(node)) return [];
  const { reader } = site.situation;
  const isTest = node.role === "condition" || isLogic(node.parent, site.situation.syntax);
  const type = site.termOf(node).type ?? guessType(node, site, isTest);
  return reader.usages.flatMap((usage) => {
    const { takes, gives, name } = usage;
    const isAlike = gives === type || (isTest && gives === "truth") || (!type && gives !== "truth");
    const penalty = (isAlike ? 0 : isMistyped ? 0.5 : gives === "any" ? 1 : 3) + (type ? 0 : 1);
    if (penalty > 2.5 && (gives === "truth" || takes.length > 1)) return [];
    const cost = usage.cost + penalty;
    const accepts = (wanted: string): boolean =>
      type ? fits(type, wanted) || (isTest && wanted === "truth") : wanted !== "truth";
    if (takes.length === 1) return accepts(takes[0] as string) ? wrapping(node, usage, cost) : [];
    const isEitherWay = EITHER_WAY.test(name) || (name === "add" && gives === "number");
    return (isEitherWay ? [0] : [0, 1])
      .filter((position) => accepts(takes[position] as string))
      .flatMap((position) =>
        site
          .atoms()
          .filter((term) => term.type && fits(term.type, takes[1 - position] as string))
          .filter((term) => term.cost <= DEAREST_OPERAND && term.text !== node.text)
          .filter(
            (term) =>
              !isIdentity(name, term.text) ||
              (position === 1 && name === "subtract" && term.text !== "0"),
          )
          .filter(
            (term) =>
              term.origin !== "case" &&
              !(
                isConstant(term) &&
                (term.type === "truth" || (position === 1 && takes[0] !== "number"))
              ),
          )
          .map((term) => {
            const made = wrapping(node, usage, cost + term.cost + 0.5 * position, term, position);
            const from = { add: 0, multiply: 1 }[name as string];
            if (from === undefined || term.text !== String(from + 1)) return made;
            const again = (value: number, dearer: number): Candidate => {
              const [sign, size] =
                name === "add" && value < 0 ? ["subtract", -value] : [name, value];
              const own = reader.usages.find((each) => each.name === sign) as Usage;
              return wrapping(
                node,
                own,
                cost + dearer - 1,
                site.term(String(size), { constant: size }, 0, "constant"),
              );
            };
            return { ...made, number: { from, to: from + 1, with: again } };
          }),
      );
  });
};

/** Of what cannot be worked out, such as a call of the student's own function. */
function guessType(node: SyntaxNode, site: Site, isTest: boolean): string | undefined {
  if (isTest || isComparison(node) || node.kind === "not") return "truth";
  if (node.kind === "string") return "text";
  const other =
    node.parent?.kind === "binary" ? node.sibling(node.role === "left" ? 2 : -2) : undefined;
  return other && site.termOf(other).type;
}

/** A condition gains a second half, on either side. */
export const joined: EditOperator = (node, { site }) => {
  const { reader, syntax } = site.situation;
  if (!isExpression(node) || isLiteral(node) || node.kind === "group") return [];
  const isTest = node.role === "condition" || isComparison(node) || isLogic(node, syntax);
  if (!isTest && site.termOf(node).type !== "truth") return [];
  const mayCrash = site.termOf(node).values.some((value) => typeof value === "symbol");
  return reader.usages
    .filter(({ name }) => name === "and" || name === "or")
    .flatMap((usage) =>
      site
        .conditions()
        .map((term) => wrapping(node, usage, usage.cost + term.cost, term, Number(mayCrash))),
    );
};

/** What is only named is called, and what a function of the student's should give goes through it. */
export const called: EditOperator = (node, { site }) => {
  if (!isExpression(node)) return [];
  const { functions, syntax } = site.situation;
  const names = functions.flatMap((each) => nameOfFunction(each) ?? []);
  const isNamed =
    node.kind === "member" ? site.termOf(node).type === undefined : names.includes(node.text);
  const asks = (call: SyntaxNode): boolean => syntax.asks.test(call.callee);
  const argumentsFor = (helper: SyntaxNode | undefined): Term[][] => {
    const some = site
      .atoms()
      .filter((term) => !isConstant(term) && term.type)
      .slice(0, 10);
    const count = helper ? parametersOf(helper).length : 0;
    if (count !== 2) return count === 0 ? [[]] : count === 1 ? some.map((term) => [term]) : [];
    return some.flatMap((first) =>
      some.flatMap((second) => (first === second ? [] : [[first, second]])),
    );
  };
  const calls = (name: string, helper?: SyntaxNode): Candidate[] =>
    argumentsFor(helper).map((terms) => {
      const term = site.term(
        `${name}(${terms.map(({ text }) => text).join(", ")})`,
        UNKNOWN,
        0,
        "program",
      );
      const isBorrowed = terms.some((each) => each.isBorrowed);
      return { ...replacement(node, term, 2 + sum(terms, ({ cost }) => cost) / 2), isBorrowed };
    });
  if (isNamed)
    return calls(
      node.text,
      functions.find((each) => nameOfFunction(each) === node.text),
    );
  return functions.flatMap((helper) => {
    const name = nameOfFunction(helper);
    if (!name || name === site.situation.dialect.main) return [];
    if (helper.descendants("call").some(asks))
      return asks(node) && helper !== node.scope ? calls(name, helper) : [];
    if (parametersOf(helper).length !== 1 || isLiteral(node)) return [];
    const changes = around(node, `${name}($1)`, [node.text], 0);
    return {
      operator: "wrap",
      node,
      changes,
      cost: 4.5,
      rewrite: () => UNKNOWN,
    } satisfies Candidate;
  });
};

/** Only what stands around the part is taken out, so that another edit can be made within it. */
export const unwrapped: EditOperator = (node, { site }: EditContext) => {
  if (!isExpression(node) || node.parent?.kind === "expression" || node.kind === "string")
    return [];
  const { reader, rewrites } = site.situation;
  return reader
    .operandsOf(node)
    .filter((part) => isExpression(part) && !needsBrackets(part.text, node))
    .map((part) => {
      const outside = [
        { start: node.start, end: part.start },
        { start: part.end, end: node.end },
      ];
      const isLost = isLiteral(part) || part.role === "key" || isComparison(node);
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

/** A call or a list gains an item, or loses one. */
export const otherItems: EditOperator = (node, { site, isMistyped }) => {
  const { syntax, functions } = site.situation;
  const isList =
    node.kind === "other" && /^\[.*\]$/s.test(node.text) && node.children.every(isLiteral);
  if (node.kind !== "call" && !isList) return [];
  const items = isList ? node.children : node.fields("argument");
  const name = node.callee.split(".").at(-1) ?? "";
  const isOwn = isMistyped && functions.some((each) => nameOfFunction(each) === name);
  const [model] = items;
  const terms = isList
    ? site
        .atoms()
        .filter((term) => model && isConstant(term) && term.type === site.termOf(model).type)
    : isOwn
      ? site.variables()
      : [];
  const optional = Object.hasOwn(syntax.optionalArguments, name)
    ? syntax.optionalArguments[name]
    : [];
  const extras: Pick<Term, "text" | "cost" | "isBorrowed">[] = [
    ...terms,
    ...(optional ?? []).map((text) => ({ text, cost: 1.5 })),
  ];
  const edit = (
    operator: Candidate["operator"],
    cost: number,
    change: Candidate["changes"][0],
  ): Candidate => ({ operator, node, changes: [change], cost, rewrite: () => UNKNOWN });
  const added = extras.flatMap(({ text, cost, isBorrowed }) => {
    const last = inserting(items.at(-1)?.end ?? node.end - 1, model ? `, ${text}` : text);
    const first =
      model && !isList && !text.includes("=") ? [inserting(model.start, `${text}, `)] : [];
    return [last, ...first].map((change) => ({
      ...edit("insert", 1.8 + cost, change),
      isBorrowed,
    }));
  });
  const dropped = items.map((item, index) => {
    const stretch = {
      start: items[index - 1]?.end ?? item.start,
      end: index === 0 ? (items[1]?.start ?? item.end) : item.end,
    };
    return edit("delete", 3.5, replacing(stretch, ""));
  });
  return [...added, ...(items.length > 1 || isMistyped ? dropped : [])];
};
