/** The flow of what gives a name its value: declarations, assignments, loops and calls' results. */

import { ts } from "ts-morph";
import { INITIALISER, type Slot, UNTRACKED } from "../../../model/source/flow.js";
import type { FlowWriter } from "../../flow/writer.js";
import {
  dottedName,
  functionAround,
  hasModifier,
  isAssignment,
  unwrap,
} from "../analyser/nodes.js";
import { keyOf, nameOf } from "./flow-expressions.js";
import { functionId, type ProgramFlow } from "./program-flow.js";

/** From where to where in the source a binding has certainly happened. */
type Span = [from: number, until: number];

/** Writes a node's steps, and gives the slot of its value. Nothing, for any other kind of node. */
export function writeBinding(node: ts.Node, program: ProgramFlow): Slot | undefined {
  const { flow } = program;
  if (ts.isVariableDeclaration(node)) {
    const value = flow.merge([aliased(node.initializer, program), stated(node.type, flow)]);
    return bind(node.name, value, restOfBlock(node, node.parent.parent), program);
  }
  if (isAssignment(node)) {
    const isPlain = node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const before = isPlain ? UNTRACKED : program.valueOf(node.left);
    const value = flow.merge([before, aliased(node.right, program)]);
    return bind(node.left, value, restOfBlock(node, node.parent), program);
  }
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    const { initializer, expression } = node;
    const target = ts.isVariableDeclarationList(initializer)
      ? initializer.declarations[0]?.name
      : initializer;
    const items = flow.read(program.valueOf(expression), "each");
    const value = ts.isForOfStatement(node) ? items : flow.make("string");
    return target && bind(target, value, [expression.end, node.end], program);
  }
  if (ts.isReturnStatement(node)) {
    const owner = functionAround(node);
    if (owner) flow.copy(program.valueOf(node.expression), program.partOf(owner, "result"));
    return UNTRACKED;
  }
  if (ts.isClassLike(node)) return named(node, classValue(node, program), program);
  if (!ts.isFunctionLike(node) || !("body" in node) || !node.body) return undefined;
  const value = functionValue(node, node.body, program);
  return ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node)
    ? named(node, value, program)
    : value;
}

/** Gives a value to a name, a member or a pattern. */
function bind(target: ts.Node, value: Slot, span: Span, program: ProgramFlow): Slot {
  const { flow } = program;
  const bindPart = (part: ts.Node, found: Slot): Slot => {
    const fallback = ts.isBindingElement(part) ? program.valueOf(part.initializer) : UNTRACKED;
    const name = ts.isBindingElement(part) ? part.name : part;
    return bind(name, flow.merge([found, fallback]), span, program);
  };
  if (ts.isIdentifier(target)) {
    const variable = program.variableOf(target);
    const position = program.positionOf(target, span[0]);
    if (variable !== undefined) program.variables.assign(variable, value, position, span[1]);
    // Cases see a file's top-level names, exported or not.
    if (!functionAround(target)) flow.write(program.moduleOf(target), "member", target.text, value);
  } else if (ts.isPropertyAccessExpression(target)) {
    if (dottedName(target) === "module.exports") flow.copy(value, program.moduleOf(target));
    else flow.write(program.valueOf(target.expression), "member", target.name.text, value);
  } else if (ts.isElementAccessExpression(target)) {
    const key = keyOf(target.argumentExpression, program)?.toString();
    for (const access of ["member", "element"] as const)
      flow.write(program.valueOf(target.expression), access, key, value);
  } else if (ts.isArrayBindingPattern(target) || ts.isArrayLiteralExpression(target)) {
    for (const [index, part] of target.elements.entries()) {
      const isRest = ts.isBindingElement(part) && part.dotDotDotToken;
      const item = flow.read(value, "each", isRest ? undefined : String(index));
      bindPart(part, isRest ? flow.make("list", item) : item);
    }
  } else if (ts.isObjectBindingPattern(target) || ts.isObjectLiteralExpression(target)) {
    // A method that is taken out like this has the pattern as its owner.
    program.values.set(target, value);
    for (const part of ts.isObjectBindingPattern(target) ? target.elements : target.properties) {
      const key = (ts.isBindingElement(part) && part.propertyName) || part.name;
      const name = nameOf(key, program);
      if (!key || name === undefined) continue;
      const member = program.mention(name, key, { owner: value });
      if (!ts.isCallExpression(initialValueOf(target))) flow.alias(member);
      if (ts.isBindingElement(part)) bindPart(part, member);
      else bindPart(ts.isPropertyAssignment(part) ? part.initializer : key, member);
    }
  }
  return value;
}

/** `const { a } = require("b")` is an import, and no alias. */
function initialValueOf({ parent }: ts.Node): ts.Node {
  return (ts.isVariableDeclaration(parent) && parent.initializer) || parent;
}

function aliased(expression: ts.Expression | undefined, program: ProgramFlow): Slot {
  const value = program.valueOf(expression);
  const inner = expression && unwrap(expression);
  if (inner && (dottedName(inner) !== "" || ts.isElementAccessExpression(inner)))
    program.flow.alias(value);
  return value;
}

/** A declaration is hoisted, and a function expression's name is known only inside it. */
function named(
  node: ts.FunctionDeclaration | ts.FunctionExpression | ts.ClassLikeDeclaration,
  value: Slot,
  program: ProgramFlow,
): Slot {
  const variable = node.name && program.variableOf(node.name);
  if (variable !== undefined) program.flow.copy(value, program.variables.everything(variable));
  if (!ts.isSourceFile(node.parent)) return value;
  const isDefault = hasModifier(node, ts.SyntaxKind.DefaultKeyword);
  for (const name of [node.name?.text, isDefault ? "default" : undefined])
    if (name) program.flow.write(program.moduleOf(node), "member", name, value);
  return value;
}

function functionValue(node: ts.SignatureDeclaration, body: ts.Node, program: ProgramFlow): Slot {
  const { flow } = program;
  const params = node.parameters.map((parameter) => {
    const [slot, rest] = [flow.fresh(), parameter.dotDotDotToken !== undefined];
    flow.copy(program.valueOf(parameter.initializer), slot);
    const value = flow.merge([rest ? flow.make("list", slot) : slot, stated(parameter.type, flow)]);
    bind(parameter.name, value, [parameter.end, node.end], program);
    const name = parameter.name.getText();
    if (ts.isParameterPropertyDeclaration(parameter, node))
      flow.write(program.partOf(node.parent, "itself"), "member", name, value);
    return { name, slot, rest };
  });
  const result = program.partOf(node, "result");
  flow.copy(flow.merge([program.valueOf(body), stated(node.type, flow)]), result);
  const holder = ts.isPropertyDeclaration(node.parent) ? node.parent : node;
  const isMethod = ts.isClassLike(holder.parent);
  const value = { kind: "function", id: functionId(node), params, result, isMethod } as const;
  return flow.hold(value, program.partOf(holder, "itself"));
}

function classValue(node: ts.ClassLikeDeclaration, program: ProgramFlow): Slot {
  const { flow } = program;
  const [made, from] = [program.partOf(node, "itself"), program.partOf(node, "bases")];
  const extended = node.heritageClauses?.find(
    ({ token }) => token === ts.SyntaxKind.ExtendsKeyword,
  );
  flow.copy(program.valueOf(extended?.types[0]), from);
  const except = node.members.flatMap((member) => {
    const name = ts.isConstructorDeclaration(member) ? INITIALISER : nameOf(member.name, program);
    if (name === undefined || ts.isSetAccessor(member)) return [];
    const value = ts.isPropertyDeclaration(member)
      ? flow.merge([program.valueOf(member.initializer), stated(member.type, flow)])
      : program.valueOf(member);
    const result = ts.isGetAccessor(member) ? program.partOf(member, "result") : value;
    flow.write(made, "member", name, result);
    return name;
  });
  return flow.hold({ kind: "object", inherits: { from, except } }, made);
}

/** A typed value may be passed on to a place that has no type. */
function stated(type: ts.TypeNode | undefined, flow: FlowWriter): Slot {
  if (type?.kind === ts.SyntaxKind.StringKeyword) return flow.make("string");
  if (!type || !ts.isArrayTypeNode(type)) return UNTRACKED;
  return flow.make("list", stated(type.elementType, flow));
}

function restOfBlock(node: ts.Node, statement: ts.Node): Span {
  const { parent } = statement;
  const isCertain = ts.isVariableStatement(statement) || ts.isExpressionStatement(statement);
  const inBlock = isCertain && (ts.isBlock(parent) || ts.isSourceFile(parent));
  return [node.end, inBlock ? parent.end : node.end];
}
