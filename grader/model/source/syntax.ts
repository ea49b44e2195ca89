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
    this.knownDescendants[` ${name}`] ??= this.descendants("name").filter(
      ({ text }) => text === name,
    );
    return this.knownDescendants[` ${name}`] ?? [];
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
