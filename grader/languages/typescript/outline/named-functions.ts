/** The ways in which source gives a function a name. */

import { ts } from "ts-morph";
import { dottedName, isAssignment, unwrap } from "../analyser/nodes.js";

export interface Naming {
  /** What gives the name: a declaration, an assignment, or a member of the exported object. */
  declaration: ts.Node;
  name: ts.Node;
  value: ts.Node;
}

/** `const a = …`, `a = …`, `globalThis.a = …`, `exports.a = …`, or `module.exports = { a: … }`. */
export function namingOf(node: ts.Node): Naming | undefined {
  const naming = (name: ts.Node, value: ts.Node): Naming => ({ declaration: node, name, value });
  if (ts.isFunctionDeclaration(node)) return node.name && naming(node.name, node);
  if (ts.isVariableDeclaration(node))
    return node.initializer && naming(node.name, assignedValue(node.initializer));
  if (ts.isMethodDeclaration(node) && isExported(node.parent)) return naming(node.name, node);
  if (ts.isPropertyAssignment(node) && isExported(node.parent))
    return naming(node.name, assignedValue(node.initializer));
  if (!isAssignment(node) || isWholeExport(node)) return undefined;
  const { left, right } = node;
  if (ts.isIdentifier(left)) return naming(left, assignedValue(right));
  return ts.isPropertyAccessExpression(left) && holdsTopLevelNames(left.expression)
    ? naming(left.name, assignedValue(right))
    : undefined;
}

/** What `module.exports = …` or `export default …` exports. */
export function wholeExportOf(node: ts.Node): ts.Node | undefined {
  if (isAssignment(node) && isWholeExport(node)) return assignedValue(node.right);
  if (ts.isExportAssignment(node)) return assignedValue(node.expression);
  if (ts.isExportSpecifier(node))
    return node.name.text === "default" ? node.propertyName : undefined;
  const isDefault =
    (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) &&
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Default;
  return isDefault ? node : undefined;
}

/** The `c` of `a = b = (c)`. */
function assignedValue(expression: ts.Expression): ts.Expression {
  const value = unwrap(expression);
  return isAssignment(value) ? assignedValue(value.right) : value;
}

function isWholeExport(node: ts.BinaryExpression): boolean {
  return /^(module\.)?exports(\.default)?$/.test(dottedName(node.left));
}

function isExported(object: ts.Node): boolean {
  return ts.isObjectLiteralExpression(object) && wholeExportOf(object.parent) === object;
}

function holdsTopLevelNames(owner: ts.Expression): boolean {
  return owner.kind === ts.SyntaxKind.ThisKeyword
    ? !ts.findAncestor(owner, (each) => ts.isFunctionLike(each) || ts.isClassLike(each))
    : /^((module\.)?exports|globalThis|global)$/.test(dottedName(owner));
}
