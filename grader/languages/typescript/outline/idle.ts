import { ts } from "ts-morph";
import {
  descendants,
  dottedName,
  isAssignment,
  isInWork,
  isReference,
  unwrap,
} from "../analyser/nodes.js";

const ONLY_LOOKS =
  /^(console\.\w+|String|Boolean|Number|JSON\.stringify|assert(\.(ok|\w*[eE]qual))?|process\.stdout\.write)$/;
const PASSES_ON = [
  ts.SyntaxKind.BarBarToken,
  ts.SyntaxKind.AmpersandAmpersandToken,
  ts.SyntaxKind.QuestionQuestionToken,
];

const idleParameters = new WeakMap<ts.Node, boolean>();

/** Whether a value is only compared, tested or printed here, so that nothing can come to call it. */
export function isIdle(node: ts.Node, checker: ts.TypeChecker, visited: ts.Node[] = []): boolean {
  const { parent } = node;
  if (unwrap(parent) !== parent || ts.isAwaitExpression(parent))
    return isIdle(parent, checker, visited);
  if (ts.isPropertyAccessExpression(parent))
    return parent.name === node
      ? isIdle(parent, checker, visited)
      : /^(name|length)$/.test(parent.name.text);
  if (ts.isConditionalExpression(parent))
    return parent.condition === node || isIdle(parent, checker, visited);
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    if (PASSES_ON.includes(kind)) return isIdle(parent, checker, visited);
    return (
      kind === ts.SyntaxKind.PlusEqualsToken ||
      !(isAssignment(parent) || kind === ts.SyntaxKind.CommaToken)
    );
  }
  if (ts.isCallExpression(parent))
    return parent.expression !== node && onlyLooks(parent, node, checker, visited);
  if (ts.isElementAccessExpression(parent)) return parent.argumentExpression === node;
  return [
    ts.isIfStatement,
    ts.isWhileStatement,
    ts.isDoStatement,
    ts.isForStatement,
    ts.isSwitchStatement,
    ts.isPrefixUnaryExpression,
    ts.isTypeOfExpression,
    ts.isTemplateSpan,
    ts.isExpressionStatement,
  ].some((isKind) => isKind(parent));
}

function onlyLooks(
  call: ts.CallExpression,
  argument: ts.Node,
  checker: ts.TypeChecker,
  visited: ts.Node[],
): boolean {
  if (ONLY_LOOKS.test(dottedName(call.expression))) return true;
  const callee = checker.getTypeAtLocation(call.expression).getCallSignatures()[0]?.declaration;
  if (!callee || !isInWork(callee) || !("body" in callee) || !callee.body) return false;
  const parameter = callee.parameters[call.arguments.indexOf(argument as ts.Expression)];
  if (!parameter || !ts.isParameter(parameter) || parameter.dotDotDotToken) return false;
  const { name } = parameter;
  if (!ts.isIdentifier(name)) return false;
  if (visited.includes(parameter)) return true;
  const isLookedAt =
    idleParameters.get(parameter) ??
    descendants(callee.body)
      .filter((inner) => isReference(inner) && inner.text === name.text)
      .every((mention) => isIdle(mention, checker, [...visited, parameter]));
  // Further in, a yes rests on parameters that are still in doubt.
  if (visited.length === 0) idleParameters.set(parameter, isLookedAt);
  return isLookedAt;
}
