import type { Flaw } from "./flaws.js";
import type { Place } from "./place.js";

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
export class SyntaxNode {
  declare readonly kind: SyntaxKind;
  declare readonly role?: Role;
  declare readonly start: number;
  declare readonly end: number;
  declare readonly definition?: string;
  declare readonly isOnSequences?: boolean;
  /** `lines` holds the number of the line at each offset. */
  readonly file: { path: string; text: string; lines: number[] };
  readonly parent?: SyntaxNode;
  readonly text: string;
  readonly at: Place;
  readonly root: SyntaxNode;
  /** The function that it is in, or else its file. */
  readonly scope: SyntaxNode;
  readonly isStatement: boolean;
  readonly statement: SyntaxNode;
  readonly children: SyntaxNode[];
  /** The text of that field, which is empty if it has none. */
  readonly operator: string;
  readonly callee: string;
  /** Most operators look through the whole scope, once for each node in it. */
  private readonly knownDescendants: Record<string, SyntaxNode[]> = {};

  constructor(syntax: Syntax, file: SyntaxNode["file"], parent?: SyntaxNode) {
    Object.assign(this, syntax);
    this.file = file;
    this.parent = parent;
    const isBody = parent?.kind !== "function" && (this.role === "body" || this.role === "else");
    this.text = file.text.slice(this.start, this.end);
    this.at = { file: file.path, line: file.lines[this.start] ?? 1 };
    this.root = parent?.root ?? this;
    this.scope = parent?.kind === "function" ? parent : (parent?.scope ?? this);
    this.isStatement = this.kind !== "block" && (parent?.kind === "block" || isBody);
    this.statement = this.isStatement || !parent ? this : parent.statement;
    this.children = syntax.children.map((child) => new SyntaxNode(child, file, this));
    this.operator = this.field("operator")?.text ?? "";
    this.callee = this.field("callee")?.text ?? "";
  }

  field(role: Role): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: Role): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  /** Itself and all within it, in source order. Parameters and tokens are taken whole. */
  descendants(...kinds: SyntaxKind[]): readonly SyntaxNode[] {
    const visit = (node: SyntaxNode, found: SyntaxNode[]): SyntaxNode[] => {
      if (kinds.length === 0 || kinds.includes(node.kind)) found.push(node);
      if (node.role !== "parameter" && node.kind !== "token")
        for (const child of node.children) visit(child, found);
      return found;
    };
    this.knownDescendants[kinds.join()] ??= visit(this, []);
    return this.knownDescendants[kinds.join()] ?? [];
  }

  mentionsOf(name: string): SyntaxNode[] {
    return this.descendants("name").filter(({ text }) => text === name);
  }

  /** The nearest node of one of these kinds that holds it. */
  enclosing(...kinds: SyntaxKind[]): SyntaxNode | undefined {
    const { parent } = this;
    return !parent || kinds.includes(parent.kind) ? parent : parent.enclosing(...kinds);
  }

  /** The next child of its parent for 1, and the previous for -1. */
  sibling(offset: number): SyntaxNode | undefined {
    return this.parent?.children[this.parent.children.indexOf(this) + offset];
  }

  /** The usual suggestion: other text in its place. */
  suggest(flaw: Flaw, replacement: string, name?: string): Suggestion {
    return { node: this, flaw, changes: [{ start: this.start, end: this.end, replacement }], name };
  }
}

/** The root of each file that has a tree. */
export function rootsOf(
  files: { path: string; text: string }[],
  trees: Record<string, Syntax> = {},
): SyntaxNode[] {
  return files.flatMap(({ path, text }) => {
    const lines = text.split("\n").flatMap((line, index) => Array(line.length + 1).fill(index + 1));
    return trees[path] ? new SyntaxNode(trees[path], { path, text, lines }) : [];
  });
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
