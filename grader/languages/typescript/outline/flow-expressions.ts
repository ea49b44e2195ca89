/** The flow of expressions. */

import { ts } from "ts-morph";
import { type CallSite, KEYS, type Slot, UNTRACKED } from "../../../model/source/flow.js";
import { applyEffect, callsNothing } from "../../flow/library-effects.js";
import {
  dottedName,
  fileOf,
  functionAround,
  isInWork,
  isReference,
  placeOf,
  unwrap,
} from "../analyser/nodes.js";
import { importedBy } from "./flow-modules.js";
import { FUNCTION_EFFECTS, METHOD_EFFECTS } from "./library.js";
import { isMethod } from "./named-functions.js";
import { functionId, type ProgramFlow } from "./program-flow.js";
import { holderOf, idOf } from "./uses.js";

const GIVES_AN_OPERAND = [
  ts.SyntaxKind.PlusToken,
  ts.SyntaxKind.BarBarToken,
  ts.SyntaxKind.QuestionQuestionToken,
];
const GIVES_THE_LAST = [ts.SyntaxKind.AmpersandAmpersandToken, ts.SyntaxKind.CommaToken];

/** Writes a node's steps, and gives the slot of its value. */
export function writeExpression(node: ts.Node, program: ProgramFlow): Slot | undefined {
  const { flow } = program;
  const of = (inner: ts.Node | undefined): Slot => program.valueOf(inner);
  if (ts.isIdentifier(node)) return isReference(node) ? identifier(node, program) : UNTRACKED;
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) return flow.make("string");
  if (ts.isPropertyAccessExpression(node))
    return memberOf(of(node.expression), node.name.text, node.name, program);
  if (ts.isElementAccessExpression(node)) {
    const [owner, key] = [of(node.expression), keyOf(node.argumentExpression, program)];
    return typeof key === "string"
      ? memberOf(owner, key, node.argumentExpression, program)
      : program.valueIn(owner, key?.toString());
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) return call(node, program);
  if (ts.isArrayLiteralExpression(node)) {
    const isRecord = node.elements.length <= 4 && !node.elements.some(ts.isSpreadElement);
    const items = node.elements.map(of);
    return isRecord ? flow.tuple(items) : flow.make("list", flow.merge(items));
  }
  if (ts.isObjectLiteralExpression(node)) return objectLiteral(node, program);
  if (ts.isSpreadElement(node)) return flow.read(of(node.expression), "each");
  if (ts.isConditionalExpression(node)) return flow.merge([of(node.whenTrue), of(node.whenFalse)]);
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    if (GIVES_AN_OPERAND.includes(kind)) return flow.merge([of(node.left), of(node.right)]);
    return GIVES_THE_LAST.includes(kind) ? of(node.right) : UNTRACKED;
  }
  if (node.kind === ts.SyntaxKind.ThisKeyword || node.kind === ts.SyntaxKind.SuperKeyword) {
    const owner = ownerOfThis(node);
    const part = node.kind === ts.SyntaxKind.ThisKeyword ? "itself" : "bases";
    return owner && program.partOf(owner, part);
  }
  if (ts.isAwaitExpression(node) || ts.isExpressionWithTypeArguments(node))
    return of(node.expression);
  return unwrap(node) !== node ? of(unwrap(node)) : undefined;
}

/** A key that the source settles. */
export function keyOf(node: ts.Node, program: ProgramFlow): string | number | undefined {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isStringLiteralLike(node)) return node.text;
  const type = ts.isIdentifier(node)
    ? program.unitOf(node)?.checker.getTypeAtLocation(node)
    : undefined;
  return type?.isStringLiteral() ? type.value : undefined;
}

export function nameOf(name: ts.Node | undefined, program: ProgramFlow): string | undefined {
  if (!name || ts.isMemberName(name)) return name?.text;
  return keyOf(ts.isComputedPropertyName(name) ? name.expression : name, program)?.toString();
}

function memberOf(owner: Slot, name: string, node: ts.Node, program: ProgramFlow): Slot {
  const { flow } = program;
  const written = ts.isPropertyAccessExpression(node.parent) ? dottedName(node.parent) : undefined;
  if (written === "module.exports") return program.moduleOf(node);
  const symbol = isReference(node)
    ? undefined
    : program.unitOf(node)?.checker.getSymbolAtLocation(node);
  const own = symbol?.declarations?.filter(isInWork) ?? [];
  const methods = own.filter((each) => isMethod(each) && !ts.isSetAccessor(each));
  if (methods.length > 0) {
    const method = flow.merge(methods.map((each) => program.partOf(each, "itself")));
    const isGetter = methods.some(ts.isGetAccessor);
    return isGetter ? flow.call(method, [], { site: siteOf(node, node, program) }) : method;
  }
  // In JavaScript, to assign to a library's object also declares a member.
  if (own.some((each) => !ts.isExpression(each))) return flow.read(owner, "member", name);
  const callable = ts.SymbolFlags.Method | ts.SymbolFlags.Function;
  const isFunction = symbol && symbol.flags & callable ? true : undefined;
  return program.mention(name, node, { owner, written, isFunction });
}

function identifier(node: ts.Identifier, program: ProgramFlow): Slot {
  const { flow, modules, variables } = program;
  if (node.text === "exports") return program.moduleOf(node);
  if (node.text === "undefined") return UNTRACKED;
  const variable = program.variableOf(node);
  if (variable === undefined) return program.mention(node.text, node);
  const value = variables.read(variable, program.positionOf(node));
  if (program.unitOf(node)) return value;
  return flow.read(flow.merge(Object.values(modules)), "member", node.text, value);
}

function objectLiteral(node: ts.ObjectLiteralExpression, program: ProgramFlow): Slot {
  const { flow } = program;
  const made = flow.hold({ kind: "object" }, program.partOf(node, "itself"));
  flow.write(made, "member", KEYS, flow.make("string"));
  for (const member of node.properties) {
    if (ts.isSpreadAssignment(member)) flow.copy(program.valueOf(member.expression), made);
    else if (!ts.isAccessor(member)) {
      const source = ts.isShorthandPropertyAssignment(member) ? member.name : member;
      const value = program.valueOf(ts.isPropertyAssignment(member) ? member.initializer : source);
      flow.write(made, "member", nameOf(member.name, program), value);
    }
  }
  return made;
}

function call(node: ts.CallExpression | ts.NewExpression, program: ProgramFlow): Slot {
  const { flow } = program;
  const callee = unwrap(node.expression);
  const args = (node.arguments ?? []).map((argument) => program.valueOf(argument));
  const isMember = ts.isPropertyAccessExpression(callee) || ts.isElementAccessExpression(callee);
  const owner = isMember ? program.valueOf(callee.expression) : UNTRACKED;
  const nameNode = isMember ? memberName(callee) : callee;
  const method = isMember ? String(nameOf(nameNode, program)) : "";
  const isOwn = ts.isIdentifier(callee) && program.unitOf(callee) && program.variableOf(callee);
  const ofFunction = isOwn ? undefined : FUNCTION_EFFECTS.get(dottedName(callee));
  const effect = ofFunction ?? METHOD_EFFECTS.get(method);
  const site = siteOf(node, nameNode, program, callsNothing(effect));
  const result = flow.call(program.valueOf(callee), args, { site });
  flow.copy(importedBy(node, program), result);

  if (
    /^(call|apply)$/.test(method) &&
    isMember &&
    callee.expression.kind !== ts.SyntaxKind.ThisKeyword
  ) {
    const [, list = UNTRACKED] = args;
    const spread = ["0", "1", "2"].map((index) => flow.read(list, "each", index));
    const at = memberName(unwrap(callee.expression));
    const forwarded = method === "call" ? args.slice(1) : spread;
    flow.copy(flow.call(owner, forwarded, { site: siteOf(node, at, program) }), result);
  }
  if (!effect) return result;
  const [subject = UNTRACKED, ...rest] = ofFunction ? args : [owner, ...args];
  const each = (slot: Slot): Slot => flow.read(slot, "each");
  const valueIn = (slot: Slot, key?: string): Slot =>
    ofFunction ? program.valueIn(slot, key) : flow.read(slot, "element", key);
  flow.copy(applyEffect(effect, { flow, subject, rest, each, valueIn }), result);
  return result;
}

function memberName(node: ts.Expression): ts.Node {
  if (ts.isPropertyAccessExpression(node)) return node.name;
  return ts.isElementAccessExpression(node) ? node.argumentExpression : node;
}

function siteOf(
  node: ts.Node,
  nameNode: ts.Node,
  program: ProgramFlow,
  callsNothing = false,
): CallSite | undefined {
  const checker = program.unitOf(node)?.checker;
  if (!checker) return undefined;
  const [file, around] = [fileOf(node), functionAround(node)];
  return {
    at: placeOf(nameNode),
    within: around ? functionId(around) : idOf(file),
    from: idOf(holderOf(node, checker) ?? file),
    callsNothing,
  };
}

/** The class or the object literal. */
function ownerOfThis(node: ts.Node): ts.Node | undefined {
  const holder = ts.findAncestor(
    node,
    (each) => ts.isClassElement(each) || (ts.isFunctionLike(each) && !ts.isArrowFunction(each)),
  );
  const owner = holder && ts.isPropertyAssignment(holder.parent) ? holder.parent : holder;
  const { parent } = owner ?? {};
  return parent && (ts.isClassLike(parent) || ts.isObjectLiteralExpression(parent))
    ? parent
    : undefined;
}
