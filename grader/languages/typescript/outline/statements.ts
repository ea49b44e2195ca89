import { ts } from "ts-morph";
import type { StatementFact, Use } from "../../../model/source/outline.js";
import { descendants, isCallee, namesDeclaredBy, placeAt, placeOf } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { dialect } from "../dialect.js";
import { idOf } from "./uses.js";

/** `tested` names the functions that cases call. */
export function findStatements({ file }: Unit, uses: Use[], tested: string[]): StatementFact[] {
  // In a file with no main, a call that stands alone may well be the program itself.
  const hasMain = file.statements.flatMap(namesDeclaredBy).includes(dialect.main);
  const callsTested = (root: ts.Node): boolean =>
    descendants(root).some(
      (node) =>
        ts.isIdentifier(node) &&
        isCallee(node) &&
        node.text !== dialect.main &&
        tested.includes(node.text),
    );
  const isTrial = (statement: ts.Statement): boolean =>
    ts.isVariableStatement(statement)
      ? statement.declarationList.declarations.some(
          (variable) => isOnlyShown(variable, uses) && callsTested(variable),
        )
      : isCallWithArguments(statement) && callsTested(statement);

  return file.statements
    .filter((statement) => !ts.isFunctionDeclaration(statement))
    .map((statement) => ({
      at: placeOf(statement),
      lastLine: placeAt(file, statement.end).line,
      leftover: hasMain && isTrial(statement),
      defines: namesDeclaredBy(statement),
    }));
}

/** As in `console.log(double(2))`. A call without arguments may be setting things up. */
function isCallWithArguments(statement: ts.Statement): boolean {
  return (
    ts.isExpressionStatement(statement) &&
    ts.isCallExpression(statement.expression) &&
    statement.expression.arguments.length > 0 &&
    !statement.expression.arguments.some(ts.isFunctionLike)
  );
}

/** It holds data that nothing uses but the top level of its own file. */
function isOnlyShown(variable: ts.VariableDeclaration, uses: Use[]): boolean {
  const { name, initializer } = variable;
  if (!ts.isIdentifier(name) || !initializer) return false;
  if (ts.isFunctionLike(initializer) || ts.isClassLike(initializer)) return false;
  return uses.every(({ from, to }) => to !== idOf(variable) || from === placeOf(variable).file);
}
