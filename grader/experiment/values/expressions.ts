/** Works out what an expression of the source would give, from the variables that a trace shows. */

import type { EditSyntax } from "../../model/source/edit-syntax.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { asTuple, CRASH, type Datum, isTrue, typeOf } from "../../model/values/datum.js";
import { OPERATIONS, type Operation, type OperationName } from "../../model/values/operations.js";
import { getOrInsert } from "../../support/collections.js";
import { assignmentIn, isSlice } from "../source/nodes.js";

export type Expression =
  | { constant: Datum }
  | { variable: string; otherwise?: Expression }
  | { operation: Operation; operands: Expression[] };

/** What an edit makes of a node: a token's new text, or an expression from the node's own. */
export type Rewrite = string | ((own: Expression) => Expression);
export type Rewrites = Pick<Map<SyntaxNode, Rewrite>, "get">;

export type Variables = ReadonlyMap<string, Datum>;

/** One way to use an operation. */
export interface Usage {
  name: OperationName;
  operation: Operation;
  spelling: string;
  takes: string[];
  gives: string;
  cost: number;
}

export const UNKNOWN: Expression = { constant: undefined };

const LIST: Operation = { signatures: [], apply: (...items: Datum[]) => items };
const TUPLE: Operation = { signatures: [], apply: (...items: Datum[]) => asTuple(items) };
const NONE: Rewrites = new Map();

/** Reads one language's source. */
export class ExpressionReader {
  /** Those that the language has, and that are ever written. */
  readonly usages: Usage[] = [];
  /** By shape, as in `len(_)`. `order` says which operand stands in each place. */
  private readonly shapes = new Map<string, { operation: Operation; order: number[] }>();
  private readonly parts = new Map<
    SyntaxNode,
    { nodes: SyntaxNode[]; tokens: SyntaxNode[]; plain: string }
  >();
  private readonly constants = new Map<SyntaxNode, Map<string, SyntaxNode | undefined>>();

  constructor(private readonly syntax: EditSyntax) {
    for (const [name, spellings] of Object.entries(syntax.operations)) {
      const operation: Operation = OPERATIONS[name as OperationName];
      const [spelling = "", ...others] = [spellings].flat();
      for (const each of [spelling, ...others]) {
        const order = [...each.matchAll(/\$(\d)/g)].map(([, number]) => Number(number) - 1);
        const shape = each.replace(/\$\d/g, "_").replace(/\s/g, "");
        if (!this.shapes.has(shape)) this.shapes.set(shape, { operation, order });
      }
      const { signatures, cost } = operation;
      for (const types of signatures)
        if (cost !== undefined)
          this.usages.push({ name: name as OperationName, operation, spelling, cost, ...types });
    }
  }

  read(node: SyntaxNode, rewrites: Rewrites = NONE): Expression {
    const rewrite = rewrites.get(node);
    const own = this.readOwn(node, rewrites);
    return typeof rewrite === "function" ? rewrite(own) : own;
  }

  /** The values that go into it, in the order of the source. */
  operandsOf(node: SyntaxNode): SyntaxNode[] {
    return node.children.flatMap((child) => {
      if (child.role === "callee")
        return child.fields("object").filter(({ text }) => text !== this.syntax.maths.name);
      return isSlice(child) ? child.children : child.kind === "token" ? [] : child;
    });
  }

  private readOwn(node: SyntaxNode, rewrites: Rewrites): Expression {
    const { kind, text } = node;
    const { truths, nothings, self } = this.syntax;
    if (kind === "number") return { constant: Number(text.replaceAll("_", "")) };
    if (kind === "boolean") return { constant: text === truths[0] };
    if (nothings.includes(text)) return { constant: null };
    if (kind === "string") return /[\\{]/.test(text) ? UNKNOWN : { constant: text.slice(1, -1) };
    if (kind === "name") return { variable: text, otherwise: this.constantNamed(node) };
    if (kind === "member" && node.field("object")?.text === self) return { variable: text };
    if (kind === "function" || node.isStatement) return UNKNOWN;

    const { nodes, tokens, plain } = getOrInsert(this.parts, node, () => {
      const nodes = this.operandsOf(node);
      const own = [...node.children, ...(node.field("callee")?.children ?? [])];
      return {
        nodes,
        tokens: own.filter((it) => !nodes.includes(it)),
        plain: shapeOf(node, nodes),
      };
    });
    const operands = nodes.map((each) => this.read(each, rewrites));
    if (kind === "group") return operands[0] ?? UNKNOWN;
    const respelt = tokens.filter((each) => typeof rewrites.get(each) === "string");
    const shape = respelt.length > 0 ? shapeOf(node, [...nodes, ...respelt], rewrites) : plain;
    const known = this.shapes.get(shape);
    if (known) {
      const ordered = known.order.map((_, index) => operands[known.order.indexOf(index)]);
      return { operation: known.operation, operands: ordered.map((each) => each ?? UNKNOWN) };
    }
    if (/^\[[_,]*\]$/.test(shape)) return { operation: LIST, operands };
    if (shape === "{}") return { constant: new Map() };
    return /^\(?(_,[_,]*)?\)?$/.test(shape) ? { operation: TUPLE, operands } : UNKNOWN;
  }

  /** A trace leaves out the file's constants. */
  private constantNamed({ root, text }: SyntaxNode): Expression | undefined {
    const byName = getOrInsert(this.constants, root, () => {
      const found = new Map<string, SyntaxNode | undefined>();
      for (const assignment of root.children.flatMap((each) => assignmentIn(each) ?? [])) {
        const [name = "", value] = [assignment.field("target")?.text, assignment.field("value")];
        found.set(name, found.has(name) || value?.descendants("name").length ? undefined : value);
      }
      return found;
    });
    const value = byName.get(text);
    return value && this.read(value);
  }
}

/** Its text without spaces, and with `_` for each part that is not a token with a new text. */
function shapeOf(node: SyntaxNode, parts: SyntaxNode[], rewrites = NONE): string {
  let [shape, position] = ["", node.start];
  for (const part of parts.toSorted((a, b) => a.start - b.start)) {
    const text = rewrites.get(part);
    shape += node.file.text.slice(position, part.start) + (typeof text === "string" ? text : "_");
    position = part.end;
  }
  return (shape + node.file.text.slice(position, node.end)).replace(/\s/g, "");
}

export function evaluate(expression: Expression, variables: Variables): Datum {
  if ("constant" in expression) return expression.constant;
  if ("operation" in expression)
    return apply(
      expression.operation,
      expression.operands.map((each) => evaluate(each, variables)),
    );
  const { variable, otherwise } = expression;
  return variables.has(variable) || !otherwise
    ? variables.get(variable)
    : evaluate(otherwise, variables);
}

const { and, or, not, equal, unequal } = OPERATIONS;
/** To give these another type than they take is an error in every language. */
const STRICT = (["subtract", "divide", "length", "item", "last", "range", "absolute"] as const).map(
  (name): Operation => OPERATIONS[name],
);

export function apply(operation: Operation, operands: Datum[]): Datum {
  const [first, second] = operands;
  if (first === CRASH) return CRASH;
  // The second half is not looked at once the first decides.
  if (operation === and || operation === or)
    return first === undefined || isTrue(first) === (operation === or) ? first : second;
  if (operands.includes(CRASH)) return CRASH;
  const { apply, signatures } = operation;
  if (!apply || operands.includes(undefined)) return undefined;
  const [one, other] = [typeOf(first), typeOf(second)];
  let isTyped = operation === equal || operation === unequal || operation === not || !signatures[0];
  for (const { takes } of signatures)
    isTyped ||= fits(one, takes[0] as string) && (!takes[1] || fits(other, takes[1]));
  if (isTyped) return apply(...(operands as never[]));
  return STRICT.includes(operation) || (other && one !== other && operation !== OPERATIONS.multiply)
    ? CRASH
    : undefined;
}

export function fits(type: string | undefined, wanted: string): boolean {
  if (wanted === "any") return type !== "truth";
  if (wanted === "collection") return type === "text" || type === "list" || type === "map";
  return type === wanted || (wanted === "sequence" && (type === "text" || type === "list"));
}
