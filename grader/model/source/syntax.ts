/** A syntax tree in terms that every language shares, so that one search for a fix serves them all. */
export interface Syntax {
  kind: SyntaxKind;
  /** What it is to its parent. */
  role?: Role;
  start: number;
  end: number;
  children: Syntax[];
  /** What reports call the code within it: `total`, or `Jar.add` for a method. Empty for no name. */
  definition?: string;
  /** For arithmetic: it is known to work on strings or collections, and not on numbers. */
  isOnSequences?: boolean;
}

export type SyntaxKind =
  | "block"
  | "class"
  | "function"
  | "if"
  | "while"
  | "for"
  | "return"
  | "jump"
  | "assert"
  | "throw"
  | "delete"
  | "decorator"
  | "declare"
  | "expression"
  | "empty"
  | "assign"
  | "call"
  | "binary"
  | "not"
  | "step"
  | "await"
  | "group"
  | "name"
  | "member"
  | "index"
  | "number"
  | "boolean"
  | "string"
  /** A stretch of a string's own characters. */
  | "text"
  | "token"
  | "other";

export type Role =
  | "name"
  | "parameter"
  | "keyword"
  | "condition"
  | "iterable"
  | "body"
  | "else"
  | "target"
  | "operator"
  | "value"
  | "left"
  | "right"
  | "callee"
  | "argument"
  | "object"
  | "property"
  | "key";

/** How a language writes the pieces that fixes are made of. */
export interface EditSyntax {
  /** What ends a simple statement. */
  terminator: string;
  /** What a block needs in place of its last statement. */
  emptyStatement: string;
  /** For each operator, those that it may have been mistaken for, the likeliest first. */
  otherOperators: Record<string, string[]>;
  /** Operators that only compare. */
  comparisons: string[];
  /** Names of the language's own that are mistaken for one another, or misspelt. */
  relatives: string[][];
  /** The function that prints a line. */
  print: string;
  /** Calls that ask for a line of input. */
  asks: RegExp;
  /** Calls that give a result and change nothing. */
  onlyGives: RegExp;
  /** What a method calls its own object. */
  self: string;
  initialiser: string;
  and: string;
  or: string;
  truths: [yes: string, no: string];
  not(condition: string): string;
  /** What takes the place of an `if`, and of the `gap` before it, to join it to the one above. */
  elseIf(gap: string): string;
  length(sequence: string): string;
  isEmpty(sequence: string): string;
  copy(list: string): string;
  /** Ways to convert a value that is of the wrong type. */
  conversions(value: string): string[];
  /** A statement under a condition. `indent` is the line's own, and `step` one level more. */
  conditional(condition: string, statement: string, indent: string, step: string): string;
  /** The string literal, with some of its text replaced by an expression's value. */
  interpolate(literal: string, start: number, end: number, expression: string): string;
  /** For the mistakes that only this language allows. */
  ownOperators: LanguageOperator[];
  /** No wrong variant is made at such a node. Students' points for their tests depend on this. */
  hasNoVariants(node: SyntaxNode): boolean;
}

/** Suggests edits at one node. `ownFunctions` names all that the student wrote. */
export type LanguageOperator = (
  node: SyntaxNode,
  ownFunctions: string[],
) => Suggestion | Suggestion[] | undefined;

/** A node, with what surrounds it. */
export interface SyntaxNode extends Omit<Syntax, "children"> {
  text: string;
  line: number;
  lastLine: number;
  parent?: SyntaxNode;
  children: SyntaxNode[];
  file: { path: string; text: string };
}

/** One stretch of a file, and what takes its place. */
export interface Replacement {
  start: number;
  end: number;
  replacement: string;
}

/** A possible mistake, and the changes that would fix it. They count as one edit. */
export interface Suggestion {
  /** Where the mistake is. */
  node: SyntaxNode;
  flaw: Flaw;
  changes: Replacement[];
  /** The name that the flaw is about. */
  name?: string;
}

/** These are wrong wherever they stand, so they are worth naming even with no fix to prove it. */
export const EVIDENT_FLAWS = [
  "assigns-in-condition",
  "compares-as-statement",
  "stray-semicolon",
  "returns-in-first-round",
  "drops-result",
  "shadows",
  "loops-over-indexes",
  "not-called",
  "not-awaited",
  "not-interpolated",
  "keeps-nothing",
  "always-true-assertion",
  "hides-built-in",
  "half-comparison",
  "chained-comparison",
] as const;

export type Flaw =
  | (typeof EVIDENT_FLAWS)[number]
  | "wording"
  | "condition"
  | "value"
  | "operator"
  | "constant"
  | "shadows-outer"
  | "wrong-name"
  | "hard-coded"
  | "swapped"
  | "not-a-member"
  | "not-initialiser"
  | "no-self"
  | "backwards"
  | "ungrouped"
  | "no-first-value"
  | "changes-constant"
  | "aliased"
  | "no-guard"
  | "no-return"
  | "no-step"
  | "not-reset"
  | "not-printed"
  | "prints-for-return"
  | "exits-to-print"
  | "prompt-printed"
  | "helper-unused"
  | "returns-too-soon"
  | "checks-once"
  | "unchained"
  | "runs-on"
  | "never-changes"
  | "quoted"
  | "joins-with-commas"
  | "exchanged"
  | "out-of-order"
  | "misplaced"
  | "needless"
  | "result-unused";
