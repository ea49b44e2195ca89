/** A file's tokens, with nothing left that renaming, commenting or formatting could change. */

import { ts } from "ts-morph";
import { OWN_NAME, type Token } from "../../model/language.js";
import type { SourceText } from "../../model/results/grade.js";

/** What a formatter adds or takes away, and what a disguise can swap freely. */
const LEFT_OUT = new Set([";", ":", ",", "{", "}", "export", ""]);
const ALIKE: Record<string, string> = { const: "let", var: "let", "===": "==", "!==": "!=" };

export function tokensOf({ path, text }: SourceText): Token[][] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const leaves = file.statements.flatMap((statement) => leavesOf(statement));
  const declared = leaves.flat().filter(isDeclaredName);
  const variables = new Set(declared.map((name) => name.getText()));
  const members = new Set(
    declared.filter(({ parent }) => !isVariable(parent)).map((name) => name.getText()),
  );
  const textOf = (node: ts.Node): string => {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) return `"${node.text}`;
    const written = node.getText();
    if (!ts.isMemberName(node))
      return Object.hasOwn(ALIKE, written) ? (ALIKE[written] as string) : written;
    const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    return (isMember ? members : variables).has(written) ? OWN_NAME : written;
  };
  return leaves
    .filter(([first]) => first && !ts.findAncestor(first, ts.isImportDeclaration))
    .map((piece) =>
      piece
        .map((node) => ({
          text: textOf(node),
          line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1,
        }))
        .filter((token) => !LEFT_OUT.has(token.text)),
    );
}

/** A list for the statement, and one for each function or method that is declared within it. */
function leavesOf(statement: ts.Node): ts.Node[][] {
  const pieces: ts.Node[][] = [[]];
  const pending = [{ node: statement, piece: pieces[0] as ts.Node[] }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node } = next;
    if (isAboutTypes(node) || ts.isJSDoc(node)) continue;
    const isMovable = ts.isFunctionDeclaration(node) || ts.isClassElement(node);
    const piece = isMovable ? [] : next.piece;
    if (isMovable) pieces.push(piece);
    const children = ts.isParenthesizedExpression(node) ? [node.expression] : node.getChildren();
    if (children.length === 0) piece.push(node);
    for (const child of children.toReversed()) pending.push({ node: child, piece });
  }
  return pieces;
}

function isAboutTypes(node: ts.Node): boolean {
  return (
    ts.isPartOfTypeNode(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)
  );
}

function isDeclaredName(node: ts.Node): boolean {
  const { parent } = node;
  if (!ts.isMemberName(node) || (parent as ts.NamedDeclaration).name !== node) return false;
  if (!ts.isPropertyAccessExpression(parent)) return true;
  return parent.expression.kind === ts.SyntaxKind.ThisKeyword;
}

function isVariable(node: ts.Node): boolean {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node);
}
