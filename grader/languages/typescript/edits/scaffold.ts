/**
 * The hooks of `compile/instrument.ts` as insertions into the source. The compiler takes too long
 * to run for each edit, and these can be laid over any edited text.
 */

import { ts } from "ts-morph";
import { applyEdits } from "../../../model/source/edit.js";
import { unique } from "../../../support/collections.js";
import {
  awaits,
  boundNames,
  descendants,
  isExported,
  isImportMeta,
  placeOf,
} from "../analyser/nodes.js";
import { HOOKS, type Insertion, type Scaffold } from "../code.js";

export function scaffoldOf(file: ts.SourceFile): Scaffold {
  const insertions: Insertion[] = [];
  const open = (offset: number, text: string, traced = text): unknown =>
    insertions.push({ offset, text, traced });
  const lineOf = (node: ts.Node): number => placeOf(node).line;
  /** Counts a line, and when variables are traced offers them too. */
  const probe = (offset: number, node: ts.Node, line: number, [before, after]: string[]): void => {
    const getters = variablesAt(node, offset).map((name) => `${name}: () => ${name}`);
    const call = (variables: string): string => `${before}${HOOKS}.at(${line}${variables})${after}`;
    const loop = line > 0 && (ts.isBlock(node) || ts.isExpression(node)) ? node.parent : undefined;
    const own = JSON.stringify(loop ? loopVariables(loop) : []);
    open(offset, call(""), call(`, ${FRAME}, { ${getters.join(", ")} }, ${own}`));
  };

  const visit = (node: ts.Node): void => {
    const start = node.getStart();
    const closings: Insertion[] = [];
    const wrap = (opening: string, closing: string, end = node.end): void => {
      const around = { start, end };
      insertions.push({ offset: start, text: opening, traced: opening, around });
      closings.push({ offset: node.end, text: closing, traced: closing, closes: true, around });
    };
    if (isRunnable(node)) {
      const isLone =
        !ts.isBlock(node.parent) &&
        !ts.isSourceFile(node.parent) &&
        !ts.isCaseOrDefaultClause(node.parent);
      const isGuarded = node.parent === file && !ts.isVariableStatement(node);
      // It reaches past the statement, so that it goes when an edit joins that to the next.
      if (isGuarded)
        wrap(
          `if (${HOOKS}.enter(${lineOf(node)})) try {`,
          `} catch (error) { ${HOOKS}.abandon(error); }`,
          node.end + 1,
        );
      else if (isLone) wrap("{", "}");
      if (!conditionOf(node)) probe(start, node, lineOf(node), [";", ";"]);
    }
    if (conditionOf(node.parent) === node) probe(start, node, lineOf(node), ["", ", "]);
    if (ts.isBlock(node)) openBlock(node);
    if (
      ts.isVariableDeclaration(node.parent) &&
      node.parent.initializer === node &&
      isAbandonable(node.parent)
    )
      wrap(`${HOOKS}.attempt(${lineOf(node.parent.parent)}, () => (`, "))");
    if (ts.isThrowStatement(node.parent) && ts.isNewExpression(node)) wrap(`${HOOKS}.thrown(`, ")");
    if (isImportMeta(node) || node.kind === ts.SyntaxKind.ImportKeyword) wrap(`${HOOKS}.`, "");
    if (ts.isExportAssignment(node.parent) && node.parent.expression === node) {
      if (node.parent.isExportEquals) wrap(";module.exports = ", "");
      else wrap(`;${HOOKS}.export({ default: `, "})");
    }
    if (isNamelessDefault(node)) wrap(`;${HOOKS}.export({ default: `, "});");
    ts.forEachChild(node, visit);
    if (ts.isBlock(node) && ts.isFunctionLike(node.parent))
      probe(node.end - 1, node, 0, [";", ";"]);
    insertions.push(...closings);
  };

  const openBlock = (block: ts.Block): void => {
    const { parent } = block;
    const inside = block.getStart() + 1;
    if (ts.isFunctionLike(parent)) open(inside, "", `const ${FRAME} = {};`);
    if (ts.isCatchClause(parent)) open(inside, `${HOOKS}.caught();`);
    if (ts.isIterationStatement(parent, false) && !conditionOf(parent))
      probe(inside, block, lineOf(parent), [";", ";"]);
  };

  ts.forEachChild(file, visit);
  return { source: withoutLinks(file), prologue: `const ${FRAME} = {};`, insertions };
}

/** The host links a trial as it does the file itself, so the words for that give way to spaces. */
function withoutLinks(file: ts.SourceFile): string {
  const blanks = file.statements.flatMap(linkingWordsOf).map(({ start, end }) => ({
    start,
    end,
    replacement: file.text.slice(start, end).replace(/./g, " "),
  }));
  return applyEdits(file.text.replace(/^#!/, "//"), blanks);
}

function linkingWordsOf(statement: ts.Statement): { start: number; end: number }[] {
  const start = statement.getStart();
  if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
    return [{ start, end: statement.end - (statement.getText().endsWith(";") ? 1 : 0) }];
  if (ts.isExportAssignment(statement)) return [{ start, end: statement.expression.pos }];
  if (!isExported(statement)) return [];
  return (ts.getModifiers(statement as ts.HasModifiers) ?? [])
    .filter((modifier) => /^(export|default)$/.test(modifier.getText()))
    .map((modifier) => ({ start: modifier.getStart(), end: modifier.end }));
}

function isNamelessDefault(node: ts.Node): boolean {
  return (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) && !node.name;
}

const FRAME = `${HOOKS}Frame`;

function isRunnable(node: ts.Node): boolean {
  const isDeclaration =
    ts.isDeclarationStatement(node) || ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
  return (
    ts.isStatement(node) &&
    !isDeclaration &&
    !ts.isBlock(node) &&
    !ts.isLabeledStatement(node.parent)
  );
}

function conditionOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isWhileStatement(node) || ts.isDoStatement(node)) return node.expression;
  return ts.isForStatement(node) ? node.condition : undefined;
}

function loopVariables(loop: ts.Node): string[] {
  const { initializer } = loop as { initializer?: ts.Node };
  const declarations =
    initializer && ts.isVariableDeclarationList(initializer) ? initializer.declarations : [];
  return declarations.flatMap(({ name }) => boundNames(name)).map(({ text }) => text);
}

function isAbandonable({ initializer, parent, name }: ts.VariableDeclaration): boolean {
  const isCall =
    initializer !== undefined &&
    descendants(initializer, (each) => !ts.isFunctionLike(each)).some(ts.isCallExpression);
  return (
    isCall && ts.isSourceFile(parent.parent.parent) && ts.isIdentifier(name) && !awaits(initializer)
  );
}

/** The names of the variables in scope at a place. Of the file's own, a function sees those that vary. */
function variablesAt(node: ts.Node, offset: number): string[] {
  const names: string[] = [];
  const inFunction = ts.findAncestor(node, ts.isFunctionLike);
  for (let scope: ts.Node | undefined = node; scope; scope = scope.parent) {
    if (ts.isFunctionLike(scope) && scope !== node)
      names.push(
        ...scope.parameters.flatMap(({ name }) => boundNames(name)).map(({ text }) => text),
      );
    const { initializer } = (scope === node ? {} : scope) as { initializer?: ts.Node };
    const statements =
      ts.isBlock(scope) || ts.isSourceFile(scope)
        ? scope.statements.filter(ts.isVariableStatement)
        : [];
    const lists = [
      ...statements.map(({ declarationList }) => declarationList),
      ...(initializer && ts.isVariableDeclarationList(initializer) ? [initializer] : []),
    ];
    const isGlobal = ts.isSourceFile(scope) && inFunction !== undefined;
    for (const list of lists.filter(({ end, flags }) =>
      isGlobal ? !(flags & ts.NodeFlags.Const) : end <= offset,
    ))
      names.push(
        ...list.declarations.flatMap(({ name }) => boundNames(name)).map(({ text }) => text),
      );
  }
  return unique(names);
}
