/**
 * The call graph. Its nodes are functions, classes and variables, and a mention is an edge from
 * whatever holds the mention. So `const has = containsChar` makes `containsChar` reachable only
 * from code that uses `has`.
 */

import { ts } from "ts-morph";
import type { Use } from "../../../model/source/outline.js";
import {
  descendants,
  dottedName,
  isAssignment,
  isExportsAssignment,
  isInWork,
  isReference,
  pathOf,
  placeOf,
  symbolOf,
  topLevelVariables,
} from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { isIdle } from "./idle.js";
import { namingOf } from "./named-functions.js";

export function idOf(declaration: ts.Node): string {
  const path = pathOf(declaration.getSourceFile());
  return ts.isSourceFile(declaration) ? path : `${path}@${declaration.getStart()}`;
}

export function findUses(units: Unit[], checker: ts.TypeChecker): Use[] {
  const uses: Use[] = [];
  const assigned = units.flatMap(({ file }) => descendants(file).filter(assignsFunction));
  for (const { file } of units) {
    for (const node of descendants(
      file,
      (inner) => !ts.isTypeNode(inner) || ts.isExpressionWithTypeArguments(inner),
    )) {
      if (ts.isClassLike(node)) uses.push(...methodUses(node, checker));
      const targets = isMention(node)
        ? [...declarationsOf(node, units, checker), ...assignedTo(node, assigned, checker)].map(
            idOf,
          )
        : [];
      const holder = targets.length > 0 ? holderOf(node, checker) : undefined;
      if (!holder) continue;

      const use = { from: idOf(holder), at: placeOf(node), idle: isIdle(node, checker) };
      for (const to of targets) uses.push({ ...use, to });
    }
  }
  return uses;
}

/** To use a class is to run its constructor, and perhaps any of its methods. */
function methodUses(node: ts.ClassLikeDeclaration, checker: ts.TypeChecker): Use[] {
  const from = idOf(ts.isClassDeclaration(node) ? node : (holderOf(node, checker) ?? node));
  return node.members.filter(isMethod).map((member) => ({
    from,
    to: idOf(member),
    at: placeOf(member),
    doubtful: !ts.isConstructorDeclaration(member),
  }));
}

export function isMethod(node: ts.Node): boolean {
  if (!ts.isClassElement(node) || !ts.isClassLike(node.parent)) return false;
  const value = ts.isPropertyDeclaration(node) ? node.initializer : node;
  return value !== undefined && ts.isFunctionLike(value);
}

/**
 * The function, class, variable or file whose use brings this node into play. None for an export or
 * an idle mention.
 */
export function holderOf(start: ts.Node, checker: ts.TypeChecker): ts.Node | undefined {
  // Whether the node runs when the expression around it is evaluated, rather than being stored for
  // later.
  let runs = ts.isCallExpression(start) || ts.isNewExpression(start);
  for (let node = start.parent; ; node = node.parent) {
    if (ts.isSourceFile(node) || ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node))
      return node;
    if (isMethod(node)) return node;
    if (assignsFunction(node))
      return isWithin(start, namingOf(node)?.value ?? node) ? node : undefined;
    if (ts.isCallExpression(node) || ts.isNewExpression(node))
      runs ||= !/(^|\.)bind$/.test(dottedName(node.expression));
    else if (ts.isFunctionLike(node)) runs = false;
    if (runs) continue;
    const direct =
      ts.findAncestor(start, ts.isFunctionLike) === ts.findAncestor(node, ts.isFunctionLike);
    if (ts.isVariableDeclaration(node)) return node;
    if (ts.isExportAssignment(node) || isExportsAssignment(node)) return direct ? undefined : node;
    if (direct && (ts.isExpressionStatement(node) || ts.isVoidExpression(node))) return undefined;
    if (direct && isAssignment(node)) {
      const variable = checker.getSymbolAtLocation(node.left)?.valueDeclaration;
      if (variable && ts.isVariableDeclaration(variable) && !isWithin(start, node.left))
        return variable;
      runs = true;
    }
  }
}

/** `a = function …`, or a function among the members of `module.exports = { … }`. */
function assignsFunction(node: ts.Node): boolean {
  const isGiving = ts.isBinaryExpression(node) || ts.isObjectLiteralElement(node);
  return isGiving && ts.isFunctionLike(namingOf(node)?.value);
}

/** Those of `assigned` that a name stands for. An undeclared one has only its spelling to go by. */
function assignedTo(
  mention: ts.MemberName,
  assigned: ts.Node[],
  checker: ts.TypeChecker,
): ts.Node[] {
  return assigned.filter((node) => {
    const name = namingOf(node)?.name;
    if (name?.getText() !== mention.text) return false;
    const symbol = symbolOf(mention, checker);
    const isImported = symbol?.declarations?.some(ts.isBindingElement);
    return (
      !symbol?.declarations ||
      isImported ||
      symbol === checker.getSymbolAtLocation(name) ||
      symbol.declarations.includes(node as ts.Declaration)
    );
  });
}

function isWithin(inner: ts.Node, outer: ts.Node): boolean {
  return inner.pos >= outer.pos && inner.end <= outer.end;
}

function isMention(node: ts.Node): node is ts.MemberName {
  if (!ts.isMemberName(node)) return false;
  const { parent } = node;
  if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent)) return false;
  return isReference(node) || ts.isPropertyAccessExpression(parent);
}

function declarationsOf(mention: ts.MemberName, units: Unit[], checker: ts.TypeChecker): ts.Node[] {
  const direct = symbolOf(mention, checker);
  const symbol =
    direct && direct.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(direct) : direct;
  const declarations = (symbol?.declarations ?? []).filter(isInWork);
  const nodes = declarations.flatMap((declaration): ts.Node[] => {
    if (ts.isBindingElement(declaration)) {
      const variable = ts.findAncestor(declaration, ts.isVariableDeclaration);
      const name = (declaration.propertyName ?? declaration.name).getText();
      return [...(variable ? [variable] : []), ...definedElsewhere(name, mention, units)];
    }
    if (ts.isShorthandPropertyAssignment(declaration))
      return declarationsOf(declaration.name, units, checker);
    if (ts.isPropertyAccessExpression(declaration))
      return [declaration.parent, ...definedElsewhere(mention.text, mention, units)];
    const isNode =
      isMethod(declaration) ||
      ts.isFunctionDeclaration(declaration) ||
      ts.isClassDeclaration(declaration) ||
      ts.isVariableDeclaration(declaration);
    return isNode || ts.isExportAssignment(declaration) ? [declaration] : [];
  });
  // `require` gives an `any` in TypeScript, so its members can only be matched by name.
  const untyped = !symbol?.declarations && ts.isPropertyAccessExpression(mention.parent);
  return untyped ? definedElsewhere(mention.text, mention, units) : nodes;
}

function definedElsewhere(name: string, mention: ts.Node, units: Unit[]): ts.Node[] {
  return units
    .filter(({ file }) => file !== mention.getSourceFile())
    .flatMap(({ file }) => [
      ...file.statements.filter(ts.isFunctionDeclaration),
      ...topLevelVariables(file),
    ])
    .filter((declaration) => declaration.name?.getText() === name);
}
