/** The ways in which source gives a function a name. */

import { ts } from "ts-morph";
import { descendants, dottedName, hasModifier, isAssignment, unwrap } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";

export interface Naming {
  /** What gives the name: a declaration, an assignment, or a member of the exported object. */
  declaration: ts.Node;
  name: ts.Node;
  value: ts.Node;
  /** The name that the checks know it by, where it is the file's only export. */
  standsFor?: string;
}

/** Each function and method of a file that has a name. */
export function namingsIn({ file, soleExport }: Unit): Naming[] {
  const nodes = descendants(file);
  const named = nodes
    .flatMap((node) => methodNaming(node) ?? namingOf(node) ?? [])
    .filter(({ value }) => ts.isFunctionLike(value));
  const declaration = soleExport && nodes.findLast(wholeExportOf);
  const value = declaration && wholeExportOf(declaration);
  if (!value) return named;
  const isIt = (each: Naming): boolean =>
    each.value === value || each.name.getText() === value.getText();
  const sole = named.find(isIt) ?? { declaration, name: value, value };
  return [...named.filter((each) => each !== sole), { ...sole, standsFor: soleExport }];
}

export function isMethod(node: ts.Node): boolean {
  return methodNaming(node) !== undefined;
}

function methodNaming(node: ts.Node): Naming | undefined {
  if (!ts.isClassElement(node) || !ts.isClassLike(node.parent)) return undefined;
  const value = ts.isPropertyDeclaration(node) ? node.initializer : node;
  if (!value || !ts.isFunctionLike(value)) return undefined;
  const isKeyword = ({ kind }: ts.Node): boolean => kind === ts.SyntaxKind.ConstructorKeyword;
  return {
    declaration: node,
    name: node.name ?? node.getChildren().find(isKeyword) ?? node,
    value,
  };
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
  return hasModifier(node, ts.SyntaxKind.DefaultKeyword) && !ts.isInterfaceDeclaration(node)
    ? node
    : undefined;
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
