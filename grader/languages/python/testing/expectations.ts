/** Reads the statements of a test, among them each `assert` that compares with a value or wants an error. */

import type { SyntaxNode } from "../../../model/source/syntax.js";
import {
  type Code,
  type Expectation,
  plainCode,
  type TestStatement,
} from "../../../model/source/written-tests.js";

type Reading = Omit<Expectation, "kind"> | undefined;

const EQUALITY = /^self\.assert(Equals?|(List|Dict|Set|Tuple|MultiLine)Equal|Is)$/;
const MESSAGE_OF_ERROR = /^(str\(\w+\.(value|exception)\)|\w+\.(value|exception)\.args\[0\])$/;

export function statementsIn(nodes: SyntaxNode[]): TestStatement[] {
  const statements: TestStatement[] = [];
  for (const node of nodes) {
    const reading =
      node.kind === "assert"
        ? fromAssert(node.field("value"))
        : (fromWith(node) ?? fromMethod(node.field("value")));
    const last = statements.at(-1);
    // What follows `with … as error:` may check that error's text.
    if (
      last?.kind === "expectation" &&
      last.throws &&
      reading?.returns &&
      MESSAGE_OF_ERROR.test(reading.subject.node?.text ?? "")
    )
      last.message = { code: reading.returns, is: "whole" };
    else statements.push(reading ? { kind: "expectation", ...reading } : plainCode(node));
  }
  return statements;
}

function fromAssert(test: SyntaxNode | undefined): Reading {
  if (!test) return undefined;
  if (test.kind === "group") return fromAssert(test.field("value"));
  if (test.kind === "not") return truthOf(test.field("value"), false);
  if (test.kind !== "binary") return truthOf(test, true);
  const isEquality = test.children.length === 3 && /^(==|is)$/.test(test.operator);
  return isEquality
    ? comparing(test.field("left"), test.field("right"), test.operator === "is")
    : undefined;
}

function fromMethod(call: SyntaxNode | undefined): Reading {
  if (call?.kind !== "call" || call.parent?.kind !== "expression") return undefined;
  const [first, second, ...rest] = call.fields("argument");
  if (EQUALITY.test(call.callee)) return comparing(first, second, call.callee.endsWith("Is"));
  if (/^self\.assert(True|False)$/.test(call.callee))
    return truthOf(first, call.callee.endsWith("True"));
  if (call.callee === "self.assertIsNone")
    return { subject: { node: first }, returns: { before: "None" } };
  if (call.callee === "self.assertAlmostEqual") {
    const [delta, places = rest.find(({ text }) => /^\d+$/.test(text))] = ["delta", "places"].map(
      (name) => keyword(call, name),
    );
    const within = delta
      ? { node: delta }
      : { before: "0.5 * 10 ** -", node: places, after: places ? "" : "7" };
    return { subject: { node: first }, returns: { node: second }, isSymmetric: true, within };
  }
  if (call.callee !== "self.assertRaises" || !first || !second) return undefined;
  // Its further arguments are those of the call.
  const after = `(${rest.map(({ text }) => text).join(", ")})`;
  return rest.some((each) => each.descendants("name").length > 0)
    ? undefined
    : raising({ node: second, after }, first);
}

function fromWith(statement: SyntaxNode): Reading {
  const [clause, body] = statement.text.startsWith("with ") ? statement.children : [];
  const [call] = clause?.children.length === 1 ? clause.descendants("call") : [];
  const [only, other] = body?.children ?? [];
  if (!call || only?.kind !== "expression" || other) return undefined;
  if (!/^((pytest\.)?raises|self\.assertRaises(Regex)?)$/.test(call.callee)) return undefined;
  const [name, second] = call.fields("argument");
  const pattern = call.callee.endsWith("Regex") ? second : keyword(call, "match");
  const value = only.field("value");
  // As in `_ = f(1)`.
  const node =
    value?.kind === "assign" && value.field("target")?.kind === "name"
      ? value.field("value")
      : value;
  const reading = name && raising({ node }, name);
  return reading && { ...reading, message: pattern && { code: { node: pattern }, is: "pattern" } };
}

function raising(subject: Code, name: SyntaxNode): Reading {
  return /^([\w]+\.)*[A-Z]\w*$/.test(name.text)
    ? { subject, throws: name.text.replace(/.*\./, "") }
    : undefined;
}

function comparing(
  left: SyntaxNode | undefined,
  right: SyntaxNode | undefined,
  isIdentity: boolean,
): Reading {
  const approx = [right, left].find((side) => /^(pytest\.)?approx$/.test(side?.callee ?? ""));
  if (!approx)
    return { subject: { node: left }, returns: { node: right }, isSymmetric: true, isIdentity };
  const [node, more] = approx.fields("argument");
  const [absolute, relative] = ["abs", "rel"].map((name) => keyword(approx, name));
  if (more && (!absolute === !relative || approx.fields("argument").length > 2)) return undefined;
  const within = absolute
    ? { node: absolute }
    : { before: `max(1e-12, ${relative?.text ?? "1e-6"} * abs(`, node, after: "))" };
  return { subject: { node: approx === left ? right : left }, returns: { node }, within };
}

function truthOf(node: SyntaxNode | undefined, truth: boolean): Reading {
  return {
    subject: { before: "bool(", node, after: ")" },
    returns: { before: truth ? "True" : "False" },
  };
}

function keyword(call: SyntaxNode, name: string): SyntaxNode | undefined {
  return call
    .fields("argument")
    .find((each) => each.field("name")?.text === name)
    ?.children.at(-1);
}
