import type { OperationName } from "../values/operations.js";
import type { Flaw } from "./flaws.js";
import type { Replacement, SyntaxNode } from "./syntax.js";

/** How a language writes the pieces that fixes are made of. */
export interface EditSyntax {
  /** With `$1` and `$2` for the operands. The first spelling is written, and all are read. */
  operations: Partial<Record<OperationName, string | string[]>>;
  /** Statements that change the list `$1`, with the item `$2` if they take one. Adding comes first. */
  listChanges: [adding: string, ...others: string[]];
  /** Operators and names of the library that are mistaken for one another, the closest side by side. */
  families: string[][];
  /** The same for the words of a statement. An empty one stands for leaving the word out. */
  keywords: string[][];
  /** By the last name of what is called: arguments that it may be given besides. */
  optionalArguments: Record<string, string[]>;
  /** What ends a simple statement. */
  terminator: string;
  /** What a block needs in place of its last statement. */
  emptyStatement: string;
  /** What a new variable needs before its name. */
  declaration: string;
  /** The function that prints a line. */
  print: string;
  /** Calls that ask for a line of input. */
  asks: RegExp;
  /** Calls that give a result and change nothing. */
  onlyGives: RegExp;
  /** What a method calls its own object. */
  self: string;
  /** What the functions of arithmetic are members of, and the line that a file needs to use it. */
  maths: { name: string; import?: string };
  initialiser: string;
  and: string;
  or: string;
  truths: [yes: string, no: string];
  nothings: string[];
  /** What takes the place of an `if`, and of the `gap` before it, to join it to the one above. */
  elseIf(gap: string): string;
  /** Lines under a condition, or with none an `else`. They are indented by `step`. */
  branch(condition: string | undefined, lines: string, step: string): string;
  /** The string literal, with some of its text replaced by an expression's value. */
  interpolate(literal: string, start: number, end: number, expression: string): string;
  /** For the mistakes that only this language allows. */
  pitfalls: PitfallFinder[];
  /** No wrong variant is made at such a node. Students' points for their tests depend on this. */
  hasNoVariants(node: SyntaxNode): boolean;
}

/** A mistake that can be told from the source alone. It gives the words for an edit that is found there. */
export interface Pitfall {
  node: SyntaxNode;
  flaw: Flaw;
  /** The name that the flaw is about. */
  name?: string;
  /** What mends it, where that is a matter of notation which no general operator knows. */
  changes?: Replacement[];
}

/** `ownFunctions` names all that the student wrote. */
export type PitfallFinder = (node: SyntaxNode, ownFunctions: string[]) => Pitfall | undefined;
