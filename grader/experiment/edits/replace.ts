/** Another token, constant or expression in the place of one. */

import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { CRASH } from "../../model/values/datum.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { isComparison, isExpression, isLiteral, loopAround, sizeOf } from "../source/nodes.js";
import { spell } from "../source/spelling.js";
import { fits } from "../values/expressions.js";
import type { Site } from "../values/site.js";
import { isConstant, isPointless, type Term } from "../values/term.js";
import { type Candidate, type EditOperator, replacement, type TermSource } from "./candidate.js";

/** Pairs that beginners mix up most. */
const CLOSEST = /^=+,=$|^([<>]),\1=$|^([<>])=,\2$|^\/+,\/+$/;

/** An operator, or a name from the library, becomes one of its family. */
export const otherToken: EditOperator = (node, { site, isMistyped }) => {
  const isName = node.role === "property" || (node.role === "callee" && node.kind === "name");
  if (node.role !== "operator" && !isName) return [];
  const { families } = site.situation.syntax;
  const own = node.text.replace(/\s+/g, " ");
  const isDeclared = node.parent?.parent?.kind === "declare" && node.parent.kind === "assign";
  // An operation that stands alone may be meant to assign.
  const isAlone = node.parent?.kind === "binary" && node.parent?.parent?.kind === "expression";
  const others = isAlone ? ["="] : families.filter((it) => it.includes(own) && !isDeclared).flat();
  const misspelt = isName && isMistyped && others.length === 0 && nearest(own, families.flat());
  const value = node.parent?.field("value");
  const mayGather = own === "=" && value && value.kind !== "boolean" && loopAround(node);
  const isByOne = node.parent?.field("right")?.text === "1";
  return unique([...others, ...(misspelt ? [misspelt] : [])])
    .filter((text) => text !== own && !(isByOne && /^[*/%]+$/.test(text)))
    .map((text) => ({
      operator: "replace",
      node,
      changes: [replacing(node, text)],
      cost:
        CLOSEST.test(`${own},${text}`) || (text === "+=" && mayGather)
          ? 2
          : /^(is.*|[%^&|]=?|[*/]=)$/.test(text)
            ? 3.5
            : 2.8,
      rewrite: isAlone || node.parent?.kind === "assign" ? undefined : text,
    }));
};

/** A word that belongs to the statement itself. */
export const otherKeyword: EditOperator = (node, { site }) => {
  if (!node.isStatement && node.kind !== "step") return [];
  const { keywords, elseIf } = site.situation.syntax;
  const inner = node.children.filter(({ role }) => role !== "keyword");
  const edit = (start: number, end: number, text: string): Candidate => ({
    operator: "replace",
    node,
    changes: [replacing({ start, end }, text)],
    cost: 3,
  });
  const others = [{ end: node.start }, ...inner].flatMap(({ end: from }, index) => {
    const between = node.file.text.slice(from, inner[index]?.start ?? node.end);
    return [...between.matchAll(/\w+|\+\+|--/g)].flatMap(({ 0: word, index: at }) =>
      keywords
        .flatMap((family) => (family.includes(word) ? family : []))
        .filter((other) => other !== word && other !== "elif")
        .map((other) => edit(from + at, from + at + word.length, other)),
    );
  });
  const previous = node.role === "else" ? undefined : node.sibling(-1);
  if (node.kind !== "if" || previous?.kind !== "if") return others;
  const joined = elseIf(node.file.text.slice(previous.end, node.start));
  return [...others, edit(previous.end, node.start + "if".length, joined)];
};

/** The same operands under another operation, such as `max(a, b)` for `a + b`. */
export const otherOperation: EditOperator = (node, { site }) => {
  const { reader } = site.situation;
  const parts =
    isExpression(node) && node.kind !== "string" && node.parent?.kind !== "expression"
      ? reader.operandsOf(node)
      : [];
  const operands = parts.map((each) => site.termOf(each));
  const isTest = node.role === "condition" || site.termOf(node).type === "truth";
  const own = site.termOf(node).type;
  return reader.usages
    .filter(
      ({ takes }) =>
        takes.length === parts.length &&
        takes.every((it, at) => operands[at]?.type && fits(operands[at].type, it)),
    )
    .filter(({ gives }) => (gives === "truth") === isTest && (!own || fits(own, gives) || isTest))
    .map(({ operation, spelling, cost }) => {
      const text = spell(
        spelling,
        parts.map((each) => each.text),
      );
      const expression = { operation, operands: operands.map((each) => each.expression) };
      return replacement(node, site.term(text, expression, 0, "operation"), cost + 1.5);
    });
};

/** Each of the terms in the place of an expression. */
export function replacingBy(terms: TermSource): EditOperator {
  return (node, { site, isMistyped }) => {
    if (!isExpression(node) || node.parent?.kind === "expression") return [];
    const own = site.termOf(node);
    const isTest = node.role === "condition" || own.type === "truth";
    // To drop much of what the student wrote is no small edit, unless it could never work.
    const crashes =
      isMistyped && own.values.every((value) => value === undefined || value === CRASH);
    const base = 1.3 + Math.min((crashes ? 0.15 : 0.35) * (sizeOf(node) - 1), 2.5);
    const assigned = node.role === "value" ? node.parent?.field("target")?.text : undefined;
    return terms(site).flatMap((term) => {
      if (term.origin === "variable" && term.text === assigned && node.parent?.operator !== "+=")
        return [];
      const isAlike = term.type === (isTest ? "truth" : own.type);
      const isUnknown = term.type === undefined || (own.type === undefined && !isTest);
      const mayDiffer =
        !isTest &&
        term.origin !== "operation" &&
        term.origin !== "case" &&
        (isMistyped || isLiteral(node));
      if (
        !(isAlike || isUnknown || mayDiffer) ||
        (isConstant(term) && !canStandFor(node, term, site))
      )
        return [];
      const penalty = isAlike
        ? 0
        : isUnknown
          ? term.isBorrowed || (crashes && term.type)
            ? 0.3
            : 1.5
          : isMistyped
            ? 0.7
            : 2;
      // A teacher seldom puts a constant for something that varies, except as a first value.
      const isFlattened =
        isConstant(term) && !isConstant(own) && (assigned === undefined || loopAround(node));
      return replacement(
        node,
        term,
        (isFlattened
          ? 1.5
          : isConstant(own) &&
              !isConstant(term) &&
              (assigned === undefined || term.origin === "variable")
            ? 0.5
            : 0) +
          (term.isBorrowed ? Math.min(base, 2.3) : base) +
          term.cost +
          penalty,
      );
    });
  };
}

/** Not where a constant would leave something idle, as in `x * 1`, `1 > 0` or `list([])`. */
function canStandFor(node: SyntaxNode, { text, origin }: Term, site: Site): boolean {
  const { parent, role } = node;
  const isKept = role === "value" && parent?.kind !== "group" && parent?.kind !== "not";
  if (origin === "case") return isLiteral(node) && (isKept || isComparison(parent));
  if (isKept || !parent) return true;
  const { expression } = site.termOf(parent);
  if (role === "condition" || role === "object" || site.termOf(node).type === "truth") return false;
  if (!("operation" in expression)) return true;
  const usage = site.situation.reader.usages.find((it) => it.operation === expression.operation);
  const others = site.situation.reader.operandsOf(parent).filter((each) => each !== node);
  const isIdle = usage && usage.name !== "inList" && !isLiteral(node) && others.every(isLiteral);
  return !isIdle && !isPointless(usage?.name ?? "", text);
}
