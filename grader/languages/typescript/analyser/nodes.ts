/** Small questions about syntax nodes that several passes ask. */
import { type Node, type SourceFile, ts } from "ts-morph";
import type { Place } from "../../../model/source/place.js";
import { getOrInsert, unique } from "../../../support/collections.js";

/** Where the submission's files stand in the compiler's file system, which is only in memory. */
export const WORK = "/work/";

/**
 * Makes a search for the nearest ancestor of some kind. It keeps its answers, because a chain of
 * calls, of `+` or of `else if` is as deep as it is long.
 */
export function ancestorSearch<Found extends ts.Node>(
  test: (node: ts.Node) => boolean,
): (node: ts.Node) => Found | undefined {
  const known = new WeakMap<ts.Node, Found | undefined>();
  return function search({ parent }): Found | undefined {
    if (!parent || test(parent)) return parent as Found | undefined;
    if (!known.has(parent)) known.set(parent, search(parent));
    return known.get(parent);
  };
}

export const functionAround = ancestorSearch<ts.SignatureDeclaration>(ts.isFunctionLike);
const fileAround = ancestorSearch<ts.SourceFile>(ts.isSourceFile);

export function fileOf(node: ts.Node): ts.SourceFile {
  return fileAround(node) ?? (node as ts.SourceFile);
}

export function pathOf(file: ts.SourceFile): string {
  return file.fileName.slice(WORK.length);
}

export function placeAt(file: ts.SourceFile, offset: number): Required<Place> {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { file: pathOf(file), line: line + 1, column: character + 1 };
}

export function placeOf(node: ts.Node): Required<Place> {
  return placeAt(fileOf(node), node.getStart(fileOf(node)));
}

/** A node and all within it, in source order. `enter` can keep the walk out of a node's children. */
export function descendants(
  root: ts.Node,
  enter: (node: ts.Node) => boolean = () => true,
): ts.Node[] {
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    found.push(node);
    if (enter(node)) ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
}

/** ts-morph's forms of some nodes. To wrap every node would take a tenth of the analyser's time. */
export function wrappersOf(nodes: ts.Node[], file: SourceFile): Map<ts.Node, Node> {
  const found = unique(nodes.map(({ kind }) => kind)).flatMap((kind) =>
    file.getDescendantsOfKind(kind),
  );
  return new Map(found.map((node) => [node.compilerNode, node]));
}

/** The descendants that are left when types are erased. */
export function codeIn(root: ts.Node): ts.Node[] {
  return descendants(
    root,
    (node) => !ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node),
  );
}

/** Whether an `await` runs as part of this node, rather than in a function within it. */
export function awaits(root: ts.Node): boolean {
  return descendants(root, (node) => !ts.isFunctionLike(node)).some(
    (node) =>
      ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier !== undefined),
  );
}

export function unwrap<Outer extends ts.Node>(node: Outer): Outer | ts.Expression {
  const wrapped =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return wrapped ? unwrap(node.expression) : node;
}

/** `a.b.c` for a chain of plain names, and otherwise as much of its end as is one. */
export function dottedName(expression: ts.Node): string {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return node.text;
  if (!ts.isPropertyAccessExpression(node)) return "";
  const owner = dottedName(node.expression);
  return owner === "" ? node.name.text : `${owner}.${node.name.text}`;
}

export function isCallee(node: ts.Node): boolean {
  return (
    (ts.isCallExpression(node.parent) || ts.isNewExpression(node.parent)) &&
    node.parent.expression === node
  );
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

export function isImportMeta(node: ts.Node): boolean {
  return ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword;
}

/** A call of `require` or `import`. */
export function isLoading({ expression }: ts.CallExpression): boolean {
  return expression.kind === ts.SyntaxKind.ImportKeyword || dottedName(expression) === "require";
}

/** The `"a"` of `require("a")` or `import("a")`. */
export function loadedBy(node: ts.Node): ts.StringLiteralLike | undefined {
  const [first] = ts.isCallExpression(node) && isLoading(node) ? node.arguments : [];
  return first && ts.isStringLiteralLike(first) ? first : undefined;
}

export function isExported(statement: ts.Node): boolean {
  if (ts.isExportDeclaration(statement) || ts.isExportAssignment(statement)) return true;
  return hasModifier(statement, ts.SyntaxKind.ExportKeyword);
}

export function hasModifier(node: ts.Node, kind: ts.ModifierSyntaxKind): boolean {
  return ts.canHaveModifiers(node) && !!node.modifiers?.some((each) => each.kind === kind);
}

export function isExportedVariable(statement: ts.Node): statement is ts.VariableStatement {
  return ts.isVariableStatement(statement) && isExported(statement);
}

export function hasImportOrExport({ statements }: ts.SourceFile): boolean {
  return statements.some((statement) => ts.isImportDeclaration(statement) || isExported(statement));
}

/** `module.exports = …` or `exports.name = …`. */
export function isExportsAssignment(node: ts.Node): boolean {
  return isAssignment(node) && /^(module\.)?exports(\.|$)/.test(dottedName(node.left));
}

/**
 * An identifier that stands for a variable, function or type, rather than naming a property or a
 * declaration.
 */
export function isReference(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const parent = node.parent as ts.Node &
    Partial<Record<"name" | "propertyName" | "label" | "right", ts.Node>>;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isQualifiedName(parent)) return parent.left === node;
  return parent.name !== node && parent.propertyName !== node && parent.label !== node;
}

/** Several passes ask for each, and the checker would search every scope around it again. */
const symbols = new WeakMap<ts.Node, ts.Symbol | undefined>();

export function symbolOf(node: ts.Node, checker: ts.TypeChecker): ts.Symbol | undefined {
  return getOrInsert(symbols, node, () =>
    ts.isShorthandPropertyAssignment(node.parent)
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node),
  );
}

export function isInWork(node: ts.Node): boolean {
  return fileOf(node).fileName.startsWith(WORK);
}

export function topLevelVariables(file: ts.SourceFile): ts.VariableDeclaration[] {
  return file.statements
    .filter(ts.isVariableStatement)
    .flatMap((statement) => statement.declarationList.declarations);
}

/** The names that a statement gives a value in its own scope. */
export function namesDeclaredBy(statement: ts.Statement): string[] {
  const declarations = ts.isVariableStatement(statement)
    ? statement.declarationList.declarations.flatMap(({ name }) => boundNames(name))
    : ts.isImportDeclaration(statement) && statement.importClause
      ? descendants(statement.importClause).filter(
          (node) => (node.parent as ts.NamedDeclaration | undefined)?.name === node,
        )
      : [];
  const isNamed =
    ts.isFunctionDeclaration(statement) ||
    ts.isClassDeclaration(statement) ||
    ts.isEnumDeclaration(statement);
  return [...declarations, ...(isNamed && statement.name ? [statement.name] : [])]
    .filter(ts.isIdentifier)
    .map(({ text }) => text);
}

export function boundNames(name: ts.BindingName): ts.Identifier[] {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) =>
    ts.isBindingElement(element) ? boundNames(element.name) : [],
  );
}
