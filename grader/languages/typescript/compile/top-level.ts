/** Finds a file's top-level names, and makes each of its statements one that can be given up. */

import { ts } from "ts-morph";
import { unique } from "../../../support/collections.js";
import {
  boundNames,
  descendants,
  isAssignment,
  namesDeclaredBy,
  unwrap,
} from "../analyser/nodes.js";
import { SCRATCH } from "../code.js";
import { callHook } from "./hook-calls.js";

const { factory } = ts;

/**
 * Gives `if (enter(line)) try { … } catch (error) { abandon(error) }`. A variable must stay in the
 * file's own scope, so there it is only the value that is worked out like this.
 */
export function abandonable(statement: ts.Statement, line: number): ts.Statement[] {
  if (!ts.isVariableStatement(statement))
    return isAction(statement) ? [guarded(statement, line)] : [statement];
  const { declarationList: list, modifiers } = statement;
  if (!list.declarations.some(({ initializer }) => mayGoWrong(initializer))) return [statement];

  const scratch = factory.createIdentifier(SCRATCH);
  const assign = (value: ts.Expression): ts.Statement =>
    factory.createExpressionStatement(factory.createAssignment(scratch, value));
  const declare = (variable: ts.VariableDeclaration): ts.Statement =>
    factory.updateVariableStatement(
      statement,
      modifiers,
      factory.updateVariableDeclarationList(list, [variable]),
    );
  return list.declarations.flatMap((variable) => {
    const { name, initializer } = variable;
    if (!mayGoWrong(initializer)) return declare(variable);
    const value = ts.isIdentifier(name) ? scratch : callHook("unpack", scratch);
    return [
      assign(factory.createVoidZero()),
      guarded(ts.setSourceMapRange(assign(initializer), variable), line),
      declare(factory.updateVariableDeclaration(variable, name, undefined, undefined, value)),
    ];
  });
}

export function guarded(statement: ts.Statement, line: number): ts.Statement {
  const abandon = factory.createExpressionStatement(
    callHook("abandon", factory.createIdentifier(SCRATCH)),
  );
  const attempt = factory.createTryStatement(
    factory.createBlock([statement], true),
    factory.createCatchClause(SCRATCH, factory.createBlock([abandon])),
    undefined,
  );
  return factory.createIfStatement(callHook("enter", factory.createNumericLiteral(line)), attempt);
}

/** A function or a class must be left where it is, since it takes its name from its variable. */
function mayGoWrong(initializer: ts.Expression | undefined): initializer is ts.Expression {
  const value = initializer && unwrap(initializer);
  return (
    !!value && !ts.isFunctionLike(value) && !ts.isClassLike(value) && !ts.isLiteralExpression(value)
  );
}

function isAction(statement: ts.Statement): boolean {
  return (
    ts.isExpressionStatement(statement) ||
    ts.isIterationStatement(statement, true) ||
    ts.isIfStatement(statement) ||
    ts.isTryStatement(statement) ||
    ts.isThrowStatement(statement) ||
    ts.isSwitchStatement(statement) ||
    ts.isWithStatement(statement) ||
    ts.isBlock(statement)
  );
}

/** A `var` in a block belongs to the whole file. In sloppy code, so does a plain function. */
export function topLevelNames(file: ts.SourceFile, isStrict: boolean): string[] {
  const hoisted = descendants(
    file,
    (node) => !ts.isFunctionLike(node) && !ts.isClassLike(node) && !ts.isExpression(node),
  ).flatMap((node) => {
    if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped))
      return node.declarations.flatMap(({ name }) => boundNames(name));
    const isPlain = ts.isFunctionDeclaration(node) && !node.asteriskToken && !node.modifiers;
    return (isPlain && !isStrict && node.name) || [];
  });
  return unique([...file.statements.flatMap(namesDeclaredBy), ...hoisted.map(({ text }) => text)]);
}

/** Constants, and the functions and classes that nothing assigns to. */
export function constantsOf(file: ts.SourceFile): string[] {
  const assigned = descendants(file)
    .filter(isAssignment)
    .flatMap(({ left }) => descendants(left, (node) => !ts.isPropertyAccessExpression(node)))
    .filter(ts.isIdentifier)
    .map(({ text }) => text);
  return file.statements
    .filter(
      (each) => !ts.isVariableStatement(each) || each.declarationList.flags & ts.NodeFlags.Const,
    )
    .flatMap(namesDeclaredBy)
    .filter((name) => !assigned.includes(name));
}
