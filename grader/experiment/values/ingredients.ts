/** What a search may build edits from, wherever in the program it is. */

import type { ByLanguage, Case } from "../../model/course/case.js";
import type { Dialect } from "../../model/dialect.js";
import { typedIn } from "../../model/running/dialogue.js";
import type { EditSyntax } from "../../model/source/edit-syntax.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import type { Expected } from "../../model/values/expected.js";
import { isNumeric, membersOf } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import type { Expression, ExpressionReader } from "./expressions.js";

export interface Ingredients {
  syntax: EditSyntax;
  dialect: Dialect;
  reader: ExpressionReader;
  /** Every function of the student's own. */
  functions: SyntaxNode[];
  /** The reference's files in the same language, where it is at hand. */
  reference: SyntaxNode[];
  /** What each scope can take from those, as far as that has been worked out. */
  borrowed: Map<SyntaxNode, Borrowed[]>;
}

/** A piece of the reference, with the student's names in it. */
export interface Borrowed {
  /** In the reference. */
  node: SyntaxNode;
  text: string;
  expression: Expression;
  cost: number;
}

/** The numbers and the short texts that some cases give and expect. */
export interface CaseConstants {
  given: (number | string)[];
  expected: (number | string)[];
  /** Texts that the handout has every program hold. */
  prescribed: string[];
}

const MOST_CONSTANTS = 16;
const LONGEST_TEXT = 24;

export function constantsIn(cases: Case[]): CaseConstants {
  const steps = cases.flatMap((each) => each.steps);
  const given = steps.flatMap(({ action, transcript }) => [
    ...(action.kind === "call" ? action.args.flatMap(leavesOf) : []),
    ...(action.kind === "run" ? literalsIn(sourceOf(action.source)) : []),
    ...(action.kind === "program" ? action.argv.map(numberOrText) : []),
    ...typedIn(transcript).toReversed().map(numberOrText),
  ]);
  const few = (all: (number | string)[]): (number | string)[] => {
    const short = unique(all).filter((each) => String(each).length <= LONGEST_TEXT);
    const ofType = (type: string): typeof all => short.filter((each) => typeof each === type);
    return [ofType("number"), ofType("string")].flatMap((own) => own.slice(0, MOST_CONSTANTS));
  };
  return {
    given: few(given),
    prescribed: unique(cases.flatMap(({ replace }) => Object.keys(replace))),
    expected: few(steps.flatMap(({ returns }) => (returns ? leavesOf(returns) : []))),
  };
}

function leavesOf(value: Expected): (number | string)[] {
  if (isNumeric(value)) return [Number(value.text)];
  return value.kind === "string" ? [value.text] : membersOf<Expected>(value).flatMap(leavesOf);
}

function sourceOf(source: ByLanguage): string {
  return typeof source === "string" ? source : Object.values(source).join();
}

function literalsIn(source: string): (number | string)[] {
  const found = source.matchAll(/"([^"]*)"|'([^']*)'|(?<!\w)-?\d+(?:\.\d+)?/g);
  return [...found].map(([whole, double, single]) => double ?? single ?? Number(whole));
}

function numberOrText(text: string): number | string {
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}
