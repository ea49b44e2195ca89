/** One place in the program, and the small expressions that could be written there. */

import type { SyntaxNode } from "../../model/source/syntax.js";
import { CRASH, type Datum, type DatumType, keyOf, typeOf } from "../../model/values/datum.js";
import { getOrInsert, groupBy, sortedBy, sum, unique } from "../../support/collections.js";
import { once } from "../../support/once.js";
import { isExpression, isLiteral, sizeOf, variablesOf } from "../source/nodes.js";
import { spell } from "../source/spelling.js";
import { borrowedFor } from "./borrowing.js";
import {
  apply,
  type Expression,
  evaluate,
  fits,
  type Rewrites,
  type Usage,
} from "./expressions.js";
import type { CaseConstants, Ingredients } from "./ingredients.js";
import type { State } from "./states.js";

export interface Term {
  text: string;
  expression: Expression;
  /** One for each of the site's states. */
  values: Datum[];
  type?: DatumType;
  /** How unlikely it is, in about bits. */
  cost: number;
  origin: "variable" | "constant" | "case" | "program" | "reference" | "operation";
  /** Some of it comes from the reference. */
  isBorrowed?: boolean;
}

/** What the sites of one version of the program share. */
export interface Situation extends Ingredients {
  /** What the edits that are already made did to the source. */
  rewrites: Rewrites;
  constants: CaseConstants;
  /** Counts work, in values worked out. */
  charge(evaluations: number): void;
}

const MOST_VARIABLES = 16;
const MOST_PIECES = 40;
const MOST_OPERANDS = 18;
const DEAREST = { truth: 7.5, other: 5.5 };
/** These give nearly every value that a first program uses. */
const READINGS = ["length", "item", "last"];

const piecesByScope = new WeakMap<SyntaxNode, SyntaxNode[]>();

export class Site {
  constructor(
    readonly statement: SyntaxNode,
    readonly states: State[],
    readonly situation: Situation,
  ) {}

  /** Those that had a value here. With no states, those of its function. */
  readonly variables = once((): Term[] => {
    const { scope, root } = this.statement;
    const seen = unique(this.states.flatMap(({ variables }) => [...variables.keys()]));
    const names = unique([
      ...(this.states.length > 0 ? seen : variablesOf(scope)),
      ...variablesOf(root),
    ]);
    return names.slice(0, MOST_VARIABLES).map((name) => {
      const [mention] = root.mentionsOf(name);
      const expression = mention ? this.situation.reader.read(mention) : { variable: name };
      return this.term(name, expression, 1.5, "variable");
    });
  });

  /** Variables, constants, one reading of a variable, and what the program or the reference has. */
  readonly atoms = once((): Term[] => {
    const { syntax, reader, constants } = this.situation;
    const { scope } = this.statement;
    const constant = (value: Datum, cost: number, text = JSON.stringify(value)): Term =>
      this.term(text, { constant: value }, cost, "constant");
    const usual = [
      ...[0, 1].map((number) => constant(number, 1)),
      ...[2, -1].map((number) => constant(number, 2)),
      ...[10, 100].map((number) => constant(number, 3.5)),
      ...syntax.truths.map((text, index) => constant(index === 0, 1, text)),
      ...["", []].map((empty) => constant(empty, 1.5)),
      constant(" ", 3),
      constant(new Map(), 2.5, "{}"),
      constant(null, 3, syntax.nothings[0]),
    ];
    const readings = this.combine(
      reader.usages.filter(({ name }) => READINGS.includes(name)),
      [...this.variables(), ...usual.slice(0, 2)],
    );
    const own = piecesOf(scope).map((node) =>
      this.term(node.text, reader.read(node), 2.3 + 0.1 * sizeOf(node), "program"),
    );
    const borrowed = borrowedFor(scope, this.situation)
      .filter(({ node }) => !node.isStatement)
      .map(({ text, expression, cost }) => this.term(text, expression, cost, "reference"));
    const ofCases = unique([...constants.given, ...constants.expected]).map(
      (value): Term => ({ ...constant(value, costOf(value, constants)), origin: "case" }),
    );
    const all = [...this.variables(), ...usual, ...readings, ...own, ...ofCases, ...borrowed];
    // What the student could have had anyway is not borrowed, though the reference makes it likelier.
    const merged = [
      ...groupBy(all, ({ text }) => text.replace(/\s/g, "").replaceAll("'", '"')).values(),
    ].map((same) => ({ ...same[0], cost: Math.min(...same.map(({ cost }) => cost)) }));
    return sortedBy(
      merged.filter(({ values }) => !alwaysCrashes(values)),
      ({ cost }) => [cost],
    );
  });

  /** Tests of one or two atoms. */
  readonly conditions = once((): Term[] => this.compounds(({ gives }) => gives === "truth"));

  /** Other operations on one or two atoms. */
  readonly calculations = once((): Term[] =>
    this.compounds(({ gives, name }) => gives !== "truth" && !READINGS.includes(name)),
  );

  termOf(node: SyntaxNode): Term {
    const { reader, rewrites } = this.situation;
    return this.term(node.text, reader.read(node, rewrites), 0, "program");
  }

  term(text: string, expression: Expression, cost: number, origin: Term["origin"]): Term {
    const values = this.valuesOf(expression);
    const type = typeIn(values) ?? typeOf(evaluate(expression, new Map()));
    return { text, expression, values, type, cost, origin, isBorrowed: origin === "reference" };
  }

  valuesOf(expression: Expression): Datum[] {
    this.situation.charge(3 * this.states.length);
    return this.states.map(({ variables }) => evaluate(expression, variables));
  }

  /** Of those that give the same values in every state, only the cheapest two are kept. */
  private compounds(isWanted: (usage: Usage) => boolean): Term[] {
    const byType = groupBy(this.atoms(), ({ type }) => type);
    byType.delete(undefined);
    const operands = [...byType.values()].flatMap((own) => own.slice(0, MOST_OPERANDS));
    const all = this.combine(this.situation.reader.usages.filter(isWanted), operands);
    const alike = groupBy(
      sortedBy(all, ({ cost }) => [cost]),
      ({ values, text }) => (values.includes(undefined) ? text : values.map(keyOf).join()),
    );
    return [...alike.values()].flatMap((same) => same.slice(0, 2));
  }

  private combine(usages: Usage[], operands: Term[]): Term[] {
    return usages.flatMap((usage) => {
      const [firsts = [], seconds] = usage.takes.map((wanted) =>
        operands.filter(({ type }) => type && fits(type, wanted)),
      );
      const lists = firsts.flatMap((first) =>
        seconds ? seconds.map((second) => [first, second]) : [[first]],
      );
      return lists.flatMap((list) => (isSensible(usage, list) && this.applied(usage, list)) || []);
    });
  }

  private applied({ operation, spelling, gives, cost }: Usage, operands: Term[]): Term | undefined {
    this.situation.charge(this.states.length + 10);
    const values = this.states.map((_, at) =>
      apply(
        operation,
        operands.map((each) => each.values[at]),
      ),
    );
    if (alwaysCrashes(values)) return undefined;
    return {
      text: spell(
        spelling,
        operands.map(({ text }) => text),
      ),
      expression: { operation, operands: operands.map(({ expression }) => expression) },
      values,
      type: typeIn(values) ?? (gives === "any" ? undefined : (gives as DatumType)),
      cost: cost + sum(operands, (each) => each.cost) - 0.5 * (operands.length - 1),
      origin: "operation",
      isBorrowed: operands.some(({ isBorrowed }) => isBorrowed),
    };
  }
}

export function isConstant({ expression }: Term): boolean {
  return "constant" in expression;
}

/** A constant comes last, and a test for one case's own input is never a fix. */
function isSensible({ name, gives, cost }: Usage, [first, second]: Term[]): boolean {
  if (!first || isConstant(first) || first === second) return false;
  if (second?.origin === "case" && !/^(less|atMost|greater|atLeast)$/.test(name)) return false;
  if (second && (isIdentity(name, second.text) || second.type === "truth")) return false;
  const total = cost + first.cost + (second?.cost ?? 0);
  return total <= (gives === "truth" ? DEAREST.truth : DEAREST.other);
}

/** Such as `* 1` or `+ 0`, which are roundabout ways to write something simpler. */
export function isIdentity(operation: string, operand: string): boolean {
  if (/^(0|""|\[\])$/.test(operand) && /^(add|subtract|from|upTo)$/.test(operation)) return true;
  return /^(-?1|0)$/.test(operand) && /^(multiply|divide.*|remainder|power)$/.test(operation);
}

/** Cases on both sides of a number mark it as a boundary, and round numbers often are. */
function costOf(value: number | string, { given }: CaseConstants): number {
  if (typeof value === "string") return 4;
  if (given.includes(value) && (given.includes(value - 1) || given.includes(value + 1))) return 3;
  return value % 5 === 0 ? 4 : 4.5;
}

function piecesOf(scope: SyntaxNode): SyntaxNode[] {
  return getOrInsert(piecesByScope, scope, () => {
    const isPiece = (node: SyntaxNode): boolean =>
      isExpression(node) &&
      node.scope === scope &&
      !/^(name|group)$/.test(node.kind) &&
      node.parent?.kind !== "expression" &&
      (isLiteral(node) ? node.text.length <= 20 : node.text.length <= 60 && node.kind !== "string");
    const distinct = groupBy(scope.descendants().filter(isPiece), ({ text }) => text);
    return [...distinct.values()].map(([first]) => first).slice(0, MOST_PIECES);
  });
}

function alwaysCrashes(values: Datum[]): boolean {
  return values.length > 0 && values.every((value) => value === CRASH);
}

function typeIn(values: Datum[]): DatumType | undefined {
  return typeOf(
    values.find((value) => value !== null && typeOf(value)) ??
      values.find((value) => value === null),
  );
}
