/** Decides what to leave out when only one of a file's functions is wanted. */
import { ts } from "ts-morph";
import { reachedFrom } from "../../../model/call-graph.js";
import { descendants, dottedName, isExportsAssignment, topLevelVariables } from "./nodes.js";
import type { Unit } from "./project.js";
import { type Graph, holderOf, idOf } from "./uses.js";

const READS_OR_ENDS = /(^|\.)(question\w*|keyIn\w*|prompt\w*|readSync)$|^process\.exit$|\.close$/;

/** The top-level statements, and the initialisers of top-level variables, that are part of running the program. */
export function findProgramStatements(units: Unit[], graph: Graph, checker: ts.TypeChecker): Set<ts.Node> {
  const running = new Set(units.flatMap(({ file }) => runningHolders(file, checker)));
  const runsProgram = (root: ts.Node): boolean =>
    descendants(root).some(
      (node) =>
        readsOrEnds(node, checker) ||
        graph.targets
          .get(node)
          ?.some((id) => [id, ...reachedFrom(graph.uses, id)].some((reached) => running.has(reached))),
    );

  const skipped = new Set<ts.Node>();
  for (const { file } of units.filter(({ provided }) => !provided)) {
    let programStarted = false;
    for (const statement of file.statements) {
      if (ts.isVariableStatement(statement)) {
        for (const variable of statement.declarationList.declarations) {
          if (!variable.initializer || isTool(variable, checker) || !runsProgram(variable.initializer)) continue;
          skipped.add(variable.initializer);
          running.add(idOf(variable));
        }
      } else if (isAction(statement) && (programStarted || runsProgram(statement))) {
        skipped.add(statement);
        // What follows an unguarded start is the rest of the program, and counts on it.
        programStarted ||= !ts.isIfStatement(statement);
      }
    }
  }
  return skipped;
}

/** `main`, and each function that itself reads input or ends the program. */
function runningHolders(file: ts.SourceFile, checker: ts.TypeChecker): string[] {
  const mains = [...file.statements.filter(ts.isFunctionDeclaration), ...topLevelVariables(file)].filter(
    (declaration) => declaration.name?.getText() === "main",
  );
  const readers = descendants(file).flatMap((node) =>
    readsOrEnds(node, checker) ? (holderOf(node, checker) ?? []) : [],
  );
  return [...mains, ...readers].filter((holder) => !ts.isSourceFile(holder)).map(idOf);
}

function readsOrEnds(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (ts.isForOfStatement(node)) return node.awaitModifier !== undefined;
  if (!ts.isCallExpression(node)) return false;
  const name = dottedName(node.expression);
  if (/(^|\.)readFileSync$/.test(name))
    return /^(0|.\/dev\/stdin.|process\.stdin\.fd)$/.test(node.arguments[0]?.getText() ?? "");
  if (/\.next$/.test(name)) return ts.isAwaitExpression(node.parent);

  const declaration = checker.getSymbolAtLocation(node.expression)?.declarations?.[0];
  if (!declaration || !ts.isIdentifier(node.expression)) return READS_OR_ENDS.test(name);
  if (ts.isImportSpecifier(declaration)) return READS_OR_ENDS.test((declaration.propertyName ?? declaration.name).text);
  return ts.isBindingElement(declaration) ? READS_OR_ENDS.test(name) : isPrompter(declaration, checker);
}

/** A variable that holds what prompt-sync's factory returned, under any name. */
function isPrompter(declaration: ts.Declaration, checker: ts.TypeChecker): boolean {
  const made = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  if (!made || !ts.isCallExpression(made)) return false;
  const factory = checker.getSymbolAtLocation(made.expression)?.declarations?.[0] ?? made.expression;
  const source = ts.findAncestor(factory, ts.isImportDeclaration) ?? factory;
  return /["']prompt-sync["']/.test(source.getText());
}

/** A function or an object: making one asks for nothing, and the student's functions may need it. */
function isTool(variable: ts.VariableDeclaration, checker: ts.TypeChecker): boolean {
  const value = variable.initializer as ts.Expression;
  if (ts.isFunctionLike(value) || ts.isClassLike(value)) return true;
  const calls = descendants(value, (node) => !ts.isFunctionLike(node)).some((node) => ts.isCallExpression(node));
  const type = checker.getTypeAtLocation(value);
  if (!calls) return (type.flags & ts.TypeFlags.Object) !== 0;
  const usable =
    type.getCallSignatures().length > 0 || type.getProperties().some(({ flags }) => flags & ts.SymbolFlags.Method);
  return usable && (type.flags & ts.TypeFlags.Object) !== 0 && !checker.isArrayType(type) && !type.getProperty("then");
}

function isAction(statement: ts.Statement): boolean {
  if (ts.isExpressionStatement(statement)) return !isExportsAssignment(statement.expression);
  return (
    ts.isIterationStatement(statement, true) ||
    ts.isIfStatement(statement) ||
    ts.isTryStatement(statement) ||
    ts.isSwitchStatement(statement) ||
    ts.isBlock(statement)
  );
}
