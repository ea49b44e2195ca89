/** Reads one `expect(…)` or `assert…` that compares with a value, or wants an error. */

import type { SyntaxNode } from "../../../model/source/syntax.js";
import type { Expectation } from "../../../model/source/written-tests.js";

type Reading = Omit<Expectation, "kind"> | undefined;
/** What a variable was given, or else the node itself. */
type Resolve = (node: SyntaxNode) => SyntaxNode;

const CONSTANTS: Record<string, string> = {
  toBeNull: "null",
  toBeUndefined: "undefined",
  toBeNaN: "NaN",
};

export function expectationIn(statement: SyntaxNode, resolved: Resolve): Expectation | undefined {
  let call: SyntaxNode | undefined = statement;
  while (call && ["expression", "assert", "return", "await"].includes(call.kind))
    call = call.field("value");
  if (call?.kind !== "call") return undefined;
  const reading = /^assert\b/.test(call.callee)
    ? fromAssert(call, resolved)
    : fromExpect(call, resolved);
  return reading && { kind: "expectation", ...reading };
}

/** Those of a function. An arrow's lone expression counts as one. */
export function statementsOf(run: SyntaxNode | undefined): SyntaxNode[] {
  const body = run?.field("body");
  return body?.kind === "block" ? body.children : body ? [body] : [];
}

function fromExpect(call: SyntaxNode, resolved: Resolve): Reading {
  const words: string[] = [];
  let start = call.field("callee");
  for (; start?.kind === "member"; start = start.field("object"))
    words.unshift(start.field("property")?.text ?? "");
  const node = start?.callee === "expect" ? start.field("argument") : undefined;
  const [expected, digits] = call.fields("argument");
  const matcher = words
    .join(".")
    .replace(/^resolves\./, "")
    .replace("toThrowError", "toThrow");
  if (!node) return undefined;
  const subject = { node };
  if (/^to(Be|Equal|StrictEqual)$/.test(matcher) && expected)
    return {
      subject,
      returns: { node: expected },
      isSymmetric: true,
      isIdentity: matcher === "toBe",
    };
  if (matcher in CONSTANTS) return { subject, returns: { before: CONSTANTS[matcher] } };
  if (/^toBe(Truthy|Falsy)$/.test(matcher)) return truthOf(node, matcher === "toBeTruthy");
  if (matcher === "toHaveLength")
    return { subject: { before: "(", node, after: ").length" }, returns: { node: expected } };
  if (matcher === "toBeCloseTo")
    return {
      subject,
      returns: { node: expected },
      within: digits ? { before: "10 ** -", node: digits, after: " / 2" } : { before: "0.005" },
    };
  if (matcher === "rejects.toThrow")
    return throwing(thunkBody(node, resolved) ?? node, expected, resolved);
  const body = thunkBody(node, resolved);
  if (matcher === "not.toThrow") return body && !expected ? { subject: { node: body } } : undefined;
  return matcher === "toThrow" ? throwing(body, expected, resolved) : undefined;
}

function fromAssert(call: SyntaxNode, resolved: Resolve): Reading {
  const method = call.callee.replace(/^assert(\.strict\b)?\.?/, "");
  const [node, expected] = call.fields("argument");
  if (!node) return undefined;
  if (method === "" || method === "ok") return truthOf(node, true);
  if (/^(deep)?(strict)?equal$/i.test(method) && expected)
    return {
      subject: { node },
      returns: { node: expected },
      isSymmetric: true,
      isIdentity: !method.startsWith("deep"),
    };
  // A text there is only the assertion's own message.
  const wanted = expected?.kind === "string" ? undefined : expected;
  if (method === "rejects") return throwing(thunkBody(node, resolved) ?? node, wanted, resolved);
  return method === "throws" ? throwing(thunkBody(node, resolved), wanted, resolved) : undefined;
}

function truthOf(node: SyntaxNode, truth: boolean): Reading {
  return { subject: { before: "Boolean(", node, after: ")" }, returns: { before: String(truth) } };
}

/** The one expression of `() => f(1)`. */
function thunkBody(node: SyntaxNode, resolved: Resolve): SyntaxNode | undefined {
  const run = resolved(node);
  const [only, other] = run.kind === "function" ? statementsOf(run) : [];
  if (!only || other) return undefined;
  return ["expression", "return"].includes(only.kind)
    ? only.field("value")
    : only.isStatement
      ? undefined
      : only;
}

function throwing(
  node: SyntaxNode | undefined,
  written: SyntaxNode | undefined,
  resolved: Resolve,
): Reading {
  const wanted = written && resolved(written);
  if (!node) return undefined;
  const any = { subject: { node }, throws: "any" };
  if (!wanted) return any;
  if (wanted.kind === "name")
    return /^[A-Z]\w*[a-z]/.test(wanted.text) ? { ...any, throws: wanted.text } : undefined;
  // Of an error that is given, only the message is compared.
  const text =
    wanted.kind === "call" && /Error$/.test(wanted.callee) ? wanted.field("argument") : undefined;
  if (text) return { ...any, message: { code: { node: text }, is: "whole" } };
  const flags = /^\/.*\/([gims]*)$/s.exec(wanted.text)?.[1]?.replace("g", "");
  if (flags === undefined) return { ...any, message: { code: { node: wanted }, is: "part" } };
  const code = { before: `"${flags && `(?${flags})`}" + `, node: wanted, after: ".source" };
  return { ...any, message: { code, is: "pattern" } };
}
