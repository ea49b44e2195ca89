/**
 * The call graph. Its nodes are functions, classes and variables, and a mention is an edge from
 * whatever holds the mention. So `const has = containsChar` makes `containsChar` reachable only
 * from code that uses `has`.
 */

import { ts } from "ts-morph";
import type { Use } from "../../../model/source/outline.js";
import { groupBy } from "../../../support/collections.js";
import {
  ancestorSearch,
  codeIn,
  dottedName,
  fileOf,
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
import { isMethod, namingOf } from "./named-functions.js";

type ByName = Map<string | undefined, ts.Node[]>;

export function idOf(declaration: ts.Node): string {
  const file = fileOf(declaration);
  return declaration === file ? pathOf(file) : `${pathOf(file)}@${declaration.getStart(file)}`;
}

export function findUses(units: Unit[]): Use[] {
  const assigned = groupBy(
    units.flatMap(({ file }) => codeIn(file).filter(assignsFunction)),
    (node) => namingOf(node)?.name.getText(),
  );
  const topLevel = groupBy(
    units.flatMap(({ file }) => [
      ...file.statements.filter(ts.isFunctionDeclaration),
      ...topLevelVariables(file),
    ]),
    ({ name }) => name?.getText(),
  );
  return units.flatMap(({ file, checker }) =>
    codeIn(file).flatMap((node) => {
      if (ts.isClassLike(node)) return methodUses(node, checker);
      if (!isMention(node)) return [];
      const targets = [
        ...declarationsOf(node, topLevel, checker),
        ...assignedTo(node, assigned, checker),
      ];
      const holder = targets.length > 0 ? holderOf(node, checker) : undefined;
      if (!holder) return [];
      const use = { from: idOf(holder), at: placeOf(node), idle: isIdle(node, checker) };
      return targets.map((target) => ({ ...use, to: idOf(target) }));
    }),
  );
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

const isDefinition = (node: ts.Node): boolean =>
  ts.isSourceFile(node) ||
  ts.isFunctionDeclaration(node) ||
  ts.isClassDeclaration(node) ||
  isMethod(node);
const holdsWhatRuns = (node: ts.Node): boolean =>
  isDefinition(node) || ts.isFunctionLike(node) || assignsFunction(node);
const takesValue = (node: ts.Node): boolean =>
  isCall(node) ||
  isAssignment(node) ||
  isDiscarding(node) ||
  ts.isVariableDeclaration(node) ||
  ts.isExportAssignment(node);
const aboveRunning = ancestorSearch(holdsWhatRuns);
const aboveStored = ancestorSearch((node) => holdsWhatRuns(node) || takesValue(node));

/**
 * The function, class, variable or file whose use brings this node into play. None for an export or
 * an idle mention.
 */
export function holderOf(start: ts.Node, checker: ts.TypeChecker): ts.Node | undefined {
  // Whether the node runs when the expression around it is evaluated, rather than being stored.
  let runs = isCall(start);
  let hasLeftFunction = false;
  const above = (node: ts.Node): ts.Node | undefined => (runs ? aboveRunning : aboveStored)(node);
  for (let node = above(start); node; node = above(node)) {
    if (isDefinition(node) || ts.isVariableDeclaration(node)) return node;
    if (assignsFunction(node))
      return isWithin(start, namingOf(node)?.value ?? node) ? node : undefined;
    if (ts.isExportAssignment(node) || isExportsAssignment(node))
      return hasLeftFunction ? node : undefined;
    if (isCall(node)) runs = !/(^|\.)bind$/.test(dottedName(node.expression));
    else if (ts.isFunctionLike(node)) [runs, hasLeftFunction] = [false, true];
    else if (!hasLeftFunction) {
      if (!isAssignment(node)) return undefined;
      const variable = checker.getSymbolAtLocation(node.left)?.valueDeclaration;
      if (variable && ts.isVariableDeclaration(variable) && !isWithin(start, node.left))
        return variable;
      runs = true;
    }
  }
  return undefined;
}

function isCall(node: ts.Node): node is ts.CallExpression | ts.NewExpression {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

function isDiscarding(node: ts.Node): boolean {
  return ts.isExpressionStatement(node) || ts.isVoidExpression(node);
}

/** `a = function …`, or a function among the members of `module.exports = { … }`. */
function assignsFunction(node: ts.Node): boolean {
  const isGiving = ts.isBinaryExpression(node) || ts.isObjectLiteralElement(node);
  return isGiving && ts.isFunctionLike(namingOf(node)?.value);
}

/** Those of `assigned` that a name stands for. An undeclared one has only its spelling to go by. */
function assignedTo(mention: ts.MemberName, assigned: ByName, checker: ts.TypeChecker): ts.Node[] {
  return (assigned.get(mention.text) ?? []).filter((node) => {
    const symbol = symbolOf(mention, checker);
    return (
      !symbol?.declarations ||
      symbol.declarations.some((each) => each === node || ts.isBindingElement(each)) ||
      symbol === checker.getSymbolAtLocation(namingOf(node)?.name ?? node)
    );
  });
}

function isWithin(inner: ts.Node, outer: ts.Node): boolean {
  return inner.pos >= outer.pos && inner.end <= outer.end;
}

function isMention(node: ts.Node): node is ts.MemberName {
  if (!ts.isMemberName(node) || ts.isImportOrExportSpecifier(node.parent)) return false;
  return ts.isPropertyAccessExpression(node.parent) || isReference(node);
}

function declarationsOf(
  mention: ts.MemberName,
  topLevel: ByName,
  checker: ts.TypeChecker,
): ts.Node[] {
  const elsewhere = (name: string): ts.Node[] =>
    (topLevel.get(name) ?? []).filter((declaration) => fileOf(declaration) !== fileOf(mention));
  const direct = symbolOf(mention, checker);
  const symbol =
    direct && direct.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(direct) : direct;
  // `require` gives an `any` in TypeScript, so its members can only be matched by name.
  if (!symbol?.declarations)
    return ts.isPropertyAccessExpression(mention.parent) ? elsewhere(mention.text) : [];
  return symbol.declarations.filter(isInWork).flatMap((declaration): ts.Node[] => {
    if (ts.isBindingElement(declaration)) {
      const variable = ts.findAncestor(declaration, ts.isVariableDeclaration);
      const name = (declaration.propertyName ?? declaration.name).getText();
      return [...(variable ? [variable] : []), ...elsewhere(name)];
    }
    if (ts.isShorthandPropertyAssignment(declaration))
      return declarationsOf(declaration.name, topLevel, checker);
    if (ts.isPropertyAccessExpression(declaration))
      return [declaration.parent, ...elsewhere(mention.text)];
    const isNode = isDefinition(declaration) && !ts.isSourceFile(declaration);
    const isValue = ts.isVariableDeclaration(declaration) || ts.isExportAssignment(declaration);
    return isNode || isValue ? [declaration] : [];
  });
}
