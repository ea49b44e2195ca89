/** One place in the program, and the small expressions that could be written there. */

import type { SyntaxNode } from "../../model/source/syntax.js";
import { type Datum, keyOf, typeOf } from "../../model/values/datum.js";
import { getOrInsert, groupBy, sortedBy, unique } from "../../support/collections.js";
import { once } from "../../support/once.js";
import { isExpression, isLiteral, sizeOf, variablesOf } from "../source/nodes.js";
import { borrowedFor } from "./borrowing.js";
import { type Expression, evaluate, fits, type Rewrites, type Usage } from "./expressions.js";
import type { CaseConstants, Ingredients } from "./ingredients.js";
import type { State } from "./states.js";
import { alwaysCrashes, Compound, isSensible, type Term, typeIn } from "./term.js";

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
const MOST_OPERANDS = 16;
/** Whether they are tests, and between which costs. There are many, so the dearer are made later. */
const COMPOUNDS = {
  plainTests: [true, 0, 4.1],
  furtherTests: [true, 4.1, 6.5],
  calculations: [false, 0, 6],
} as const;
/** These give nearly every value that a first program uses. */
const READINGS = ["length", "item", "last"];

const piecesByScope = new WeakMap<SyntaxNode, SyntaxNode[]>();

export class Site {
  private readonly listed = new Map<string, Term[]>();
  private readonly own = new Map<SyntaxNode, Term>();
  private readonly repeats = new Map<string, number>();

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
      0,
      Number.POSITIVE_INFINITY,
    );
    const own = piecesOf(scope).map((node) =>
      this.term(node.text, reader.read(node), 2.2 + 0.06 * sizeOf(node), "program"),
    );
    const borrowed = borrowedFor(scope, this.situation)
      .filter(
        ({ node, cost }) =>
          Number.isFinite(cost) && !node.isStatement && node.parent?.kind !== "expression",
      )
      .map(({ text, expression, cost }) => this.term(text, expression, cost, "reference"));
    const ofCases = unique([
      ...constants.prescribed,
      ...constants.given,
      ...constants.expected,
    ]).map((value): Term => ({ ...constant(value, costOf(value, constants)), origin: "case" }));
    const all = [...this.variables(), ...usual, ...readings, ...own, ...ofCases, ...borrowed];
    // What the student could have had anyway is not borrowed, though the reference makes it likelier.
    const merged = [
      ...groupBy(all, ({ text }) => text.replace(/\s/g, "").replaceAll("'", '"')).values(),
    ].map((same) => ({
      ...same[0],
      text: same[0].text,
      cost: Math.min(...same.map(({ cost }) => cost)),
    }));
    return sortedBy(
      merged.filter(({ values }) => !alwaysCrashes(values)),
      ({ cost }) => [cost],
    );
  });

  /** Tests, or other operations, on one or two atoms. Of those with the same values, two are kept. */
  compounds(kind: keyof typeof COMPOUNDS): Term[] {
    return getOrInsert(this.listed, kind, () => {
      const [isTest, least, most] = COMPOUNDS[kind];
      const byType = groupBy(this.atoms(), ({ type }) => type);
      const operands = [...byType.values()].flatMap((own) => own.slice(0, MOST_OPERANDS));
      const usages = this.situation.reader.usages.filter(
        ({ gives, name }) => (gives === "truth") === isTest && !READINGS.includes(name),
      );
      return sortedBy(this.combine(usages, operands, least, most), ({ cost }) => [cost]).filter(
        (term) => {
          const key = term.values.includes(undefined) ? term.text : term.values.map(keyOf).join();
          const count = this.repeats.get(key) ?? 0;
          this.repeats.set(key, count + 1);
          return count < 2;
        },
      );
    });
  }

  termOf(node: SyntaxNode): Term {
    const { reader, rewrites } = this.situation;
    return getOrInsert(this.own, node, () =>
      this.term(node.text, reader.read(node, rewrites), 0, "program"),
    );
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

  /** Each that costs more than `least`, and at most `most`. */
  private combine(usages: Usage[], operands: Term[], least: number, most: number): Term[] {
    const made: Term[] = [];
    for (const usage of usages) {
      const [firsts = [], seconds = [undefined]] = usage.takes.map((wanted) =>
        operands.filter(({ type }) => type && fits(type, wanted)),
      );
      for (const first of firsts)
        for (const second of seconds) {
          const cost = usage.cost + first.cost + (second ? second.cost - 0.5 : 0);
          if (cost <= least || cost > most || !isSensible(usage, first, second)) continue;
          this.situation.charge(this.states.length + 10);
          const term = new Compound(usage, second ? [first, second] : [first], cost);
          if (!alwaysCrashes(term.values)) made.push(term);
        }
    }
    return made;
  }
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

/** Cases on both sides of a number mark it as a boundary, and round numbers often are. */
function costOf(value: number | string, { given, prescribed }: CaseConstants): number {
  if (typeof value === "string") return prescribed.includes(value) ? 0.5 : 4;
  if (given.includes(value) && (given.includes(value - 1) || given.includes(value + 1))) return 2.5;
  return value % 5 === 0 ? 4 : 4.5;
}
