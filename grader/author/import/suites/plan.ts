/** Works out which statements a test needs, and which of its values are fixed before any student's code runs. */

import type { SyntaxNode } from "../../../model/source/syntax.js";
import type {
  Code,
  Expectation,
  PlainCode,
  TestStatement,
  WrittenTest,
} from "../../../model/source/written-tests.js";
import { code as quoted } from "../../../support/words.js";
import type { SuiteNames } from "./names.js";

/** Why a test stays in its suite. The message follows the word "it". */
export class NotPlain extends Error {}

/** Chance, the clock and a loaded file give no constant. */
const UNSTEADY = /random|\b(now|today|require|import|__import__|open)\(|new Date\(\)/i;

export class TestPlan {
  readonly statements: TestStatement[];
  /** The name that each of its own variables has in a step. */
  readonly respelt = new Map<string, string>();
  private readonly constants = new Map<string, PlainCode>();
  private readonly variables: Set<string>;

  /** `row` declares the names of a table's row. */
  constructor(
    test: WrittenTest,
    row: PlainCode[],
    readonly names: SuiteNames,
    sharesGlobals: boolean,
  ) {
    const body = [...row, ...test.body];
    const shared = neededOf([...names.imports, ...test.shared], body, names);
    const all = [...shared, ...body];
    const declared = all.flatMap((each) => (each.kind === "code" ? each.declares : []));
    this.variables = new Set(declared);
    for (const statement of all) {
      if (statement.kind !== "code") continue;
      const [name = "", ...others] = statement.declares;
      const isImport = names.imports.includes(statement);
      const isOnce = others.length === 0 && declared.indexOf(name) === declared.lastIndexOf(name);
      // A helper of the suite's own is as fixed as the names that it uses.
      const value =
        statement.code.node?.kind === "function" ? statement.code.node : statement.value;
      const isFixed = isImport
        ? !names.unknown.has(name)
        : row.includes(statement) || (value && this.isConstant({ node: value }));
      if (isOnce && isFixed) this.constants.set(name, statement);
      // An object that is named after its class hides nothing that the student's code needs.
      const isObject = /^\p{Lu}/u.test(statement.value?.callee ?? "");
      if (sharesGlobals && !isImport && !isObject && (statement.value || row.includes(statement)))
        this.respelt.set(name, `${name}_`);
    }
    this.statements = all.map((each) => (each.kind === "expectation" ? this.turned(each) : each));
  }

  /** Throws unless all that it checks is stated as expectations. */
  check(): void {
    const used = this.statements.flatMap((each) =>
      codesIn(each).flatMap((part) => this.names.usedBy(part)),
    );
    const foreign = used.find(
      (name) => this.names.ofFramework.has(name) && !this.variables.has(name),
    );
    if (foreign === "expect" || foreign === "assert" || foreign === "self")
      throw new NotPlain("makes a check that a case cannot state");
    if (foreign) throw new NotPlain(`uses ${quoted(foreign)}`);
    if (!this.statements.some(({ kind }) => kind === "expectation"))
      throw new NotPlain("checks no value");
    for (const { returns, within, message } of this.statements.filter(
      (each) => each.kind === "expectation",
    ))
      if ([returns, within, message?.code].some((part) => part && !this.isConstant(part)))
        throw new NotPlain("expects something other than a constant");
  }

  isConstant(part: Code): boolean {
    const isKnown = (name: string): boolean =>
      this.constants.has(name) ||
      !(
        this.variables.has(name) ||
        this.names.unknown.has(name) ||
        this.names.ofFramework.has(name)
      );
    return (
      !UNSTEADY.test(part.node?.text.replace(/(["'`]).*?\1/g, "") ?? "") &&
      this.names.usedBy(part).every(isKnown)
    );
  }

  isFixed(statement: TestStatement): boolean {
    return (
      statement.kind === "code" && this.constants.get(statement.declares[0] ?? "") === statement
    );
  }

  sourceOf(part: Code): string {
    return this.names.sourceOf(part, this.respelt);
  }

  /** Source that gives a constant's value by itself. */
  standalone(part: Code, terminator: string): string {
    const needed = neededOf(
      [...this.constants.values()],
      [{ kind: "code", code: part, declares: [] }],
      this.names,
    );
    const lines = needed.flatMap((each) =>
      each.kind === "code" ? this.sourceOf(each.code).replace(/;?$/, terminator) : [],
    );
    return [...lines, `(${this.sourceOf(part)})`].join("\n");
  }

  /** The call of a function with constants, where a statement's subject is just that. */
  plainCall({ node, before, after }: Code): { name: string; args: SyntaxNode[] } | undefined {
    const call = node?.kind === "await" ? node.field("value") : node;
    const args = call?.fields("argument") ?? [];
    const name = this.names.sourceOf({ node: call?.field("callee") });
    const isPlain =
      call?.kind === "call" &&
      !before &&
      !after &&
      !call.text.startsWith("new ") &&
      /^[\w$]+$/.test(name);
    const isValue = (arg: SyntaxNode): boolean =>
      !/^(\*|\.\.\.|\w+\s*=(?![=>]))/.test(arg.text) && this.isConstant({ node: arg });
    const isStudents =
      !this.variables.has(name) && this.names.unknown.has(call?.callee.replace(/\..*/, "") ?? "");
    return isPlain && isStudents && args.every(isValue) ? { name, args } : undefined;
  }

  private turned(expectation: Expectation): Expectation {
    const { subject, returns, isSymmetric } = expectation;
    const isBackwards =
      isSymmetric && returns && !this.isConstant(returns) && this.isConstant(subject);
    return isBackwards ? { ...expectation, subject: returns, returns: subject } : expectation;
  }
}

export function codesIn(statement: TestStatement): Code[] {
  if (statement.kind === "code") return [statement.code];
  const { subject, returns, within, message } = statement;
  return [subject, returns, within, message?.code].filter((part) => part !== undefined);
}

/** Those of the candidates that declare nothing, or something that is used, at any remove. */
export function neededOf(
  candidates: TestStatement[],
  users: TestStatement[],
  names: SuiteNames,
): TestStatement[] {
  const usedBy = (statement: TestStatement): string[] =>
    codesIn(statement).flatMap((part) => names.usedBy(part));
  // An inner declaration hides an outer one.
  const hidden = new Set(
    users.flatMap((each) =>
      each.kind === "code" && each.code.node?.kind === "declare" ? each.declares : [],
    ),
  );
  const used = new Set(users.flatMap(usedBy).filter((name) => !hidden.has(name)));
  const needed = new Set<TestStatement>();
  for (let size = -1; size < needed.size; ) {
    size = needed.size;
    for (const each of candidates) {
      const isNeeded =
        each.kind !== "code" ||
        each.declares.length === 0 ||
        each.declares.some((name) => used.has(name));
      if (isNeeded && needed.size < needed.add(each).size)
        for (const name of usedBy(each)) used.add(name);
    }
  }
  return candidates.filter((each) => needed.has(each));
}
