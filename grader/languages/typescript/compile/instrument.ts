/** Compiles calls to the host's hooks into a file. `code.ts` says what each is for. */
import { ts } from "ts-morph";
import { isExportedVariable, isImportMeta } from "../analyser/nodes.js";
import { isSpecifier } from "../analyser/resolve.js";
import { FIRST_LAP, HOOKS } from "../code.js";
import { callHook, hook, withoutThis } from "./hook-calls.js";
import { abandonable } from "./top-level.js";

const { factory } = ts;

export function instrument(
  role: "student" | "helper" | "snippet",
  replaceable: string[],
): ts.TransformerFactory<ts.SourceFile> {
  return (context) => (file) => {
    const visit = (node: ts.Node): ts.Node =>
      (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
      ts.isImportDeclaration(node) ||
      ts.isEnumDeclaration(node)
        ? node
        : rewrite(node);

    const visitTopLevel = (statement: ts.Statement): ts.Statement[] => {
      const visited = visit(statement) as ts.Statement;
      if (role === "student") {
        const { line } = file.getLineAndCharacterOfPosition(statement.getStart(file));
        return abandonable(visited, line + 1);
      }
      if (role === "helper" && isExportedVariable(visited)) return [changeable(visited)];
      const isResult = role === "snippet" && statement === file.statements.at(-1);
      return isResult && ts.isExpressionStatement(visited)
        ? [factory.createReturnStatement(visited.expression)]
        : [visited];
    };

    const rewrite = (node: ts.Node): ts.Node => {
      if (isImportMeta(node)) return factory.createPropertyAccessExpression(hook("import"), "meta");
      if (node.kind === ts.SyntaxKind.ImportKeyword) return hook("import");
      // A step finds its names by `with`, whose object would be the `this` of each call.
      if (role === "snippet" && isCalledName(node)) return withoutThis(node);
      if (isReplaceable(node, replaceable)) return callHook("literal", node);
      const visited = ts.visitEachChild(node, visit, context);
      if (ts.isThrowStatement(visited)) return markThrow(visited);
      if (ts.isCatchClause(visited)) return guardCatch(visited);
      const guarded =
        role === "student" &&
        ts.isIterationStatement(node, true) &&
        !ts.isLabeledStatement(node.parent);
      return guarded ? guardLoop(visited as ts.Statement, node, file, context) : visited;
    };

    return factory.updateSourceFile(file, file.statements.flatMap(visitTopLevel));
  };
}

/** So that a stub can take its place. */
function changeable(statement: ts.VariableStatement): ts.Statement {
  const { modifiers, declarationList: list } = statement;
  if (!(list.flags & ts.NodeFlags.Const)) return statement;
  const variables = factory.createVariableDeclarationList(list.declarations, ts.NodeFlags.Let);
  return factory.updateVariableStatement(statement, modifiers, variables);
}

function isCalledName(node: ts.Node): node is ts.Identifier {
  const { parent } = node;
  const isCalled = ts.isCallExpression(parent) && parent.expression === node;
  return isCalled && ts.isIdentifier(node) && node.text !== "eval";
}

function isReplaceable(node: ts.Node, replaceable: string[]): node is ts.StringLiteralLike {
  if (!ts.isStringLiteralLike(node) || !replaceable.includes(node.text) || isSpecifier(node))
    return false;
  return (
    (node.parent as { name?: ts.Node }).name !== node && !ts.isTaggedTemplateExpression(node.parent)
  );
}

/**
 * Only an error made on the spot is marked, so that passing on a stray one does not make it
 * deliberate.
 */
function markThrow(node: ts.ThrowStatement): ts.Statement {
  const fresh = ts.isNewExpression(node.expression) || ts.isCallExpression(node.expression);
  return fresh ? factory.updateThrowStatement(node, callHook("thrown", node.expression)) : node;
}

function guardCatch(node: ts.CatchClause): ts.Node {
  const block = factory.updateBlock(node.block, [
    factory.createExpressionStatement(callHook("caught")),
    ...node.block.statements,
  ]);
  return factory.updateCatchClause(node, node.variableDeclaration, block);
}

/**
 * Gives `{ let rounds = 0, next = FIRST_LAP; while (…) { if (++rounds === next) next = lap(…,
 * rounds); … } }`.
 */
function guardLoop(
  statement: ts.Statement,
  original: ts.Node,
  file: ts.SourceFile,
  context: ts.TransformationContext,
): ts.Statement {
  const { line, character } = file.getLineAndCharacterOfPosition(original.getStart(file));
  const [rounds, next] = [
    factory.createIdentifier(`${HOOKS}Rounds`),
    factory.createIdentifier(`${HOOKS}Next`),
  ];
  const position = [line + 1, character + 1].map((number) => factory.createNumericLiteral(number));
  const check = factory.createIfStatement(
    factory.createStrictEquality(factory.createPrefixIncrement(rounds), next),
    factory.createExpressionStatement(
      factory.createAssignment(next, callHook("lap", ...position, rounds)),
    ),
  );
  const insert = (node: ts.Statement): ts.Statement => {
    const body = (node as ts.IterationStatement | ts.LabeledStatement).statement;
    const replacement = ts.isLabeledStatement(node)
      ? insert(body)
      : factory.createBlock([check, body], true);
    return ts.visitEachChild(node, (child) => (child === body ? replacement : child), context);
  };
  const counters = factory.createVariableDeclarationList(
    [
      factory.createVariableDeclaration(
        rounds,
        undefined,
        undefined,
        factory.createNumericLiteral(0),
      ),
      factory.createVariableDeclaration(
        next,
        undefined,
        undefined,
        factory.createNumericLiteral(FIRST_LAP),
      ),
    ],
    ts.NodeFlags.Let,
  );
  return factory.createBlock(
    [factory.createVariableStatement(undefined, counters), insert(statement)],
    true,
  );
}
