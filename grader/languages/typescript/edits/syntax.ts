/** TypeScript's tree in the shared terms. Types and imports are left out. */

import { ts } from "ts-morph";
import type { Role, Syntax, SyntaxKind } from "../../../model/source/syntax.js";
import { isAssignment, isReference, namesDeclaredBy } from "../analyser/nodes.js";
import { dialect } from "../dialect.js";
import { isMethod } from "../outline/named-functions.js";

type Parts = Partial<Record<Role, ts.Node | readonly ts.Node[] | undefined>>;

export function syntaxTreeOf(node: ts.Node, checker: ts.TypeChecker, role?: Role): Syntax {
  const [kind, parts] = describe(node);
  const roles = new Map<ts.Node, Role>();
  for (const [name, own] of Object.entries(parts ?? {}))
    for (const part of [own ?? []].flat()) roles.set(part as ts.Node, name as Role);
  const children = childrenOf(node).map((child) => syntaxTreeOf(child, checker, roles.get(child)));
  const isSum = ts.isBinaryExpression(node) && node.operatorToken.getText().startsWith("+");
  return {
    kind,
    role,
    start: ts.isSourceFile(node) ? 0 : node.getStart(),
    end: node.end,
    children: [...ownPieces(node), ...children].sort((a, b) => a.start - b.start),
    definition: definitionName(node),
    isOnSequences: isSum && (checker.getTypeAtLocation(node).flags & ts.TypeFlags.StringLike) !== 0,
  };
}

/** Methods have one, and so have the top-level statements that declare a name. */
function definitionName(node: ts.Node): string | undefined {
  const isTopLevel = ({ parent }: ts.Node): boolean => parent && ts.isSourceFile(parent);
  if (!isTopLevel(node) && !isMethod(node)) return undefined;
  const [name] = namesDeclaredBy(ts.findAncestor(node, isTopLevel) as ts.Statement);
  if (!ts.isClassElement(node)) return name;
  return `${name}.${node.name?.getText() ?? dialect.initialiser}`;
}

function childrenOf(node: ts.Node): ts.Node[] {
  const children: ts.Node[] = [];
  const skipped = (child: ts.Node): boolean =>
    ts.isTypeNode(child) ||
    ts.isImportDeclaration(child) ||
    ts.isModifier(child) ||
    ts.isInterfaceDeclaration(child) ||
    ts.isTypeAliasDeclaration(child) ||
    (ts.isParameter(node) && ts.isIdentifier(child)) ||
    child.kind === ts.SyntaxKind.EndOfFileToken;
  if (ts.isVariableStatement(node)) return [...node.declarationList.declarations];
  if (ts.isTemplateExpression(node)) return node.templateSpans.map(({ expression }) => expression);
  ts.forEachChild(node, (child) => void (skipped(child) || children.push(child)));
  return children;
}

/** What the compiler has no node for: a declaration's keyword, and the text within quotes. */
function ownPieces(node: ts.Node): Syntax[] {
  const list = ts.isVariableStatement(node) ? node.declarationList : node;
  if (ts.isVariableDeclarationList(list)) {
    const end = list.declarations[0]?.getStart() ?? list.end;
    return [{ kind: "token", role: "keyword", start: list.getStart(), end, children: [] }];
  }
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(textOf);
  return ts.isStringLiteralLike(node) ? [textOf(node)] : [];
}

function textOf(node: ts.Node): Syntax {
  const closing = ts.isTemplateHead(node) || ts.isTemplateMiddle(node) ? 2 : 1;
  return { kind: "text", start: node.getStart() + 1, end: node.end - closing, children: [] };
}

function describe(node: ts.Node): [SyntaxKind, Parts?] {
  if (ts.isBlock(node) || ts.isSourceFile(node)) return ["block"];
  if (ts.isCaseOrDefaultClause(node)) return ["other", { body: node.statements }];
  if (ts.isClassLike(node)) return ["class"];
  if (ts.isFunctionLike(node) && "body" in node)
    return ["function", { name: node.name, parameter: node.parameters, body: node.body }];
  if (ts.isIfStatement(node))
    return [
      "if",
      { condition: node.expression, body: node.thenStatement, else: node.elseStatement },
    ];
  if (ts.isWhileStatement(node) || ts.isDoStatement(node))
    return ["while", { condition: node.expression, body: node.statement }];
  if (ts.isForStatement(node)) return ["for", { condition: node.condition, body: node.statement }];
  if (ts.isForOfStatement(node) || ts.isForInStatement(node))
    return ["for", { iterable: node.expression, body: node.statement }];
  if (ts.isReturnStatement(node)) return ["return", { value: node.expression }];
  if (ts.isBreakOrContinueStatement(node)) return ["jump"];
  if (ts.isThrowStatement(node)) return ["throw"];
  if (ts.isEmptyStatement(node)) return ["empty"];
  if (ts.isVariableStatement(node) || ts.isVariableDeclarationList(node)) return ["declare"];
  if (ts.isVariableDeclaration(node))
    return ["assign", { target: node.name, value: node.initializer }];
  if (!ts.isExpressionStatement(node)) return describeExpression(node);
  return [/^assert\b/.test(node.getText()) ? "assert" : "expression", { value: node.expression }];
}

function describeExpression(node: ts.Node): [SyntaxKind, Parts?] {
  if (ts.isBinaryExpression(node)) {
    const { left, right, operatorToken: operator } = node;
    return isAssignment(node as ts.Node)
      ? ["assign", { target: left, operator, value: right }]
      : ["binary", { left, operator, right }];
  }
  if (ts.isCallExpression(node) || ts.isNewExpression(node))
    return ["call", { callee: node.expression, argument: node.arguments }];
  if (ts.isPropertyAccessExpression(node))
    return ["member", { object: node.expression, property: node.name }];
  if (ts.isElementAccessExpression(node))
    return ["index", { object: node.expression, key: node.argumentExpression }];
  if (ts.isConditionalExpression(node)) return ["other", { condition: node.condition }];
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) {
    if (node.operator === ts.SyntaxKind.ExclamationToken) return ["not", { value: node.operand }];
    return /^(\+\+|--)|(\+\+|--)$/.test(node.getText())
      ? ["step", { target: node.operand }]
      : ["other"];
  }
  if (ts.isAwaitExpression(node)) return ["await", { value: node.expression }];
  if (ts.isParenthesizedExpression(node)) return ["group", { value: node.expression }];
  if (ts.isIdentifier(node))
    return [
      isReference(node as ts.Node) || ts.isVariableDeclaration(node.parent) ? "name" : "token",
    ];
  if (ts.isNumericLiteral(node)) return ["number"];
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) return ["string"];
  if ([ts.SyntaxKind.TrueKeyword, ts.SyntaxKind.FalseKeyword].includes(node.kind))
    return ["boolean"];
  return [ts.isToken(node) ? "token" : "other"];
}
