/** The names that a file's top level declares. */

import { ts } from "ts-morph";
import { unique } from "../../../support/collections.js";
import { boundNames, descendants, isAssignment, namesDeclaredBy } from "../analyser/nodes.js";
import { isErased, runtimeNodes } from "./remove-types.js";

/** Not imports, nor types. */
export function valuesDeclaredBy(statement: ts.Statement): string[] {
  if (isErased(statement) || ts.isImportDeclaration(statement)) return [];
  return ts.isImportEqualsDeclaration(statement) || ts.isModuleDeclaration(statement)
    ? [statement.name.text]
    : namesDeclaredBy(statement);
}

/** A `var` in a block belongs to the whole file. In sloppy code, so does a plain function. */
export function topLevelNames(file: ts.SourceFile, isStrict: boolean): string[] {
  const hasOwnScope = [ts.isFunctionLike, ts.isClassLike, ts.isModuleDeclaration, ts.isExpression];
  const hoisted = runtimeNodes(file, (node) => !hasOwnScope.some((is) => is(node))).flatMap(
    (node) => {
      if (ts.isVariableDeclarationList(node) && !(node.flags & ts.NodeFlags.BlockScoped))
        return node.declarations.flatMap(({ name }) => boundNames(name));
      const isPlain = ts.isFunctionDeclaration(node) && !node.asteriskToken && !node.modifiers;
      return (isPlain && !isStrict && node.name) || [];
    },
  );
  return unique([...file.statements.flatMap(valuesDeclaredBy), ...hoisted.map(({ text }) => text)]);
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
