/** A suite's tests as its source states them, in terms that every framework shares. */

import type { SyntaxNode } from "./syntax.js";

export interface WrittenSuite {
  tests: WrittenTest[];
  imports: WrittenImport[];
  /** Names that only mean something under the framework. */
  frameworkNames: string[];
  /** A step's variables are the student's file's own, so they need names that it will not have. */
  sharesGlobals: boolean;
}

export interface WrittenImport {
  module: string;
  /** Each name that it gives, with the module's own for that. The whole module is `*`. */
  names: [local: string, imported: string][];
  source: string;
}

export interface WrittenTest {
  name: string;
  line: number;
  /** `to-switch-on`: marked as courses do for students to undo, such as `xtest`. */
  skipped?: "to-switch-on" | "marked";
  /** Why it is not plain, to follow the word "it". */
  obstacle?: string;
  /** It runs once for each row, whose values get these names. */
  table?: { rows: SyntaxNode; names: string[] };
  /** The statements around it. They run once for all tests, and it may not need them. */
  shared: TestStatement[];
  /** With those of the hooks that run before it. */
  body: TestStatement[];
}

export type TestStatement = PlainCode | Expectation;

export interface PlainCode {
  kind: "code";
  code: Code;
  declares: string[];
  /** What it gives to the one name that it declares. */
  value?: SyntaxNode;
}

export interface Expectation {
  kind: "expectation";
  subject: Code;
  /** With neither this nor `throws`, it must only not fail. */
  returns?: Code;
  /** The two may stand either way round. */
  isSymmetric?: boolean;
  /** It asks for the very same object. */
  isIdentity?: boolean;
  within?: Code;
  throws?: string;
  message?: { code: Code; is: "whole" | "part" | "pattern" };
}

/** A piece of the suite, with any text around it. With no node, it is that text alone. */
export interface Code {
  node?: SyntaxNode;
  before?: string;
  after?: string;
}

/** A statement that checks nothing, with what it declares. */
export function plainCode(node: SyntaxNode): PlainCode {
  const inner = node.kind === "other" ? (node.children.at(-1) ?? node) : node;
  const named = /^(?:async\s+)?(?:def|function\*?|class)\s+([\w$]+)/.exec(inner.text)?.slice(1);
  const assignments = node.children.filter(({ kind }) => kind === "assign");
  const targets = assignments.flatMap((each) => each.field("target") ?? []);
  const declares =
    named ??
    targets.flatMap((target) =>
      target.kind === "name" || target.kind === "other"
        ? (target.text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [])
        : [],
    );
  const [only] = assignments;
  const isSimple =
    assignments.length === 1 && targets[0]?.kind === "name" && /^=?$/.test(only?.operator ?? "");
  return {
    kind: "code",
    code: { node },
    declares,
    value: isSimple ? only?.field("value") : undefined,
  };
}
