import { ts } from "ts-morph";
import type { StatementFact, Use } from "../../../model/source/outline.js";
import { descendants, isCallee, namesDeclaredBy, placeAt, placeOf } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { dialect } from "../dialect.js";
import { idOf } from "./uses.js";

export function findStatements({ file, path, tested }: Unit, uses: Use[]): StatementFact[] {
  const usedElsewhere = new Set(uses.filter(({ from }) => from !== path).map(({ to }) => to));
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
  const isLeftover = (statement: ts.Statement): boolean =>
    ts.isVariableStatement(statement)
      ? statement.declarationList.declarations.some(
          (variable) =>
            holdsData(variable) && !usedElsewhere.has(idOf(variable)) && callsTested(variable),
        )
      : isCallWithArguments(statement) && callsTested(statement);

  return file.statements
    .filter((statement) => !ts.isFunctionDeclaration(statement))
    .map((statement) => ({
      at: placeOf(statement),
      lastLine: placeAt(file, statement.end).line,
      leftover: hasMain && isLeftover(statement),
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

function holdsData({ name, initializer }: ts.VariableDeclaration): boolean {
  if (!ts.isIdentifier(name) || !initializer) return false;
  return !ts.isFunctionLike(initializer) && !ts.isClassLike(initializer);
}
