/** The hooks that only a trial has. They count each line, and can offer the variables in scope. */

import { ts } from "ts-morph";
import { unique } from "../../../support/collections.js";
import { boundNames, placeOf } from "../analyser/nodes.js";
import { FRAME, HOOKS } from "../code.js";
import { closing, opening, type PatchGroup } from "../patches.js";

export function lineCounters(node: ts.Node): PatchGroup[] {
  if (ts.isSourceFile(node)) return [];
  const { parent } = node;
  const start = node.getStart();
  const groups: PatchGroup[] = [];
  const count = (offset: number, line: number, [before, after] = [";", ";"]): void => {
    const isLoopHead = line > 0 && !isCounted(node);
    const getters = variablesAt(node, offset).map((name) => `${name}: () => ${name}`);
    const own = JSON.stringify(isLoopHead ? namesIn(initializerOf(parent)) : []);
    const call = (rest: string): string => `${before}${HOOKS}.at(${line}${rest})${after}`;
    groups.push([opening(offset, call(""), call(`, ${FRAME}, { ${getters} }, ${own}`))]);
  };

  if (isCounted(node)) {
    if (!("statements" in parent)) groups.push([opening(start, "{"), closing(node.end, "}")]);
    if (!conditionOf(node)) count(start, placeOf(node).line);
  }
  if (conditionOf(parent) === node) count(start, placeOf(node).line, ["", ", "]);
  if (ts.isBlock(node) && ts.isIterationStatement(parent, false) && !conditionOf(parent))
    count(node.statements.pos, placeOf(parent).line);
  if (ts.isBlock(node) && ts.isFunctionLike(parent)) {
    const first = directivesOf(node).at(-1)?.end ?? node.statements.pos;
    groups.push([opening(first, "", `;const ${FRAME} = {};`)]);
    count(node.end - 1, 0);
  }
  return groups;
}

/** Such as `"use strict"`, which holds only if nothing comes before it. */
export function directivesOf({ statements }: ts.Block | ts.SourceFile): ts.Statement[] {
  const end = statements.findIndex(
    (each) => !ts.isExpressionStatement(each) || !ts.isStringLiteral(each.expression),
  );
  return statements.slice(0, end < 0 ? undefined : end);
}

function isCounted(node: ts.Node): boolean {
  if (!ts.isStatement(node) || ts.isDeclarationStatement(node) || ts.isBlock(node)) return false;
  const { parent } = node;
  return (
    !ts.isLabeledStatement(parent) && !(ts.isBlock(parent) && directivesOf(parent).includes(node))
  );
}

function conditionOf(node: ts.Node): ts.Expression | undefined {
  if (ts.isWhileStatement(node) || ts.isDoStatement(node)) return node.expression;
  return ts.isForStatement(node) ? node.condition : undefined;
}

/** The names of the variables in scope at a place. Of the file's own, a function sees those that vary. */
function variablesAt(node: ts.Node, offset: number): string[] {
  const names: string[] = [];
  const inFunction = ts.findAncestor(node, ts.isFunctionLike) !== undefined;
  for (let scope: ts.Node | undefined = node; scope; scope = scope.parent) {
    if (ts.isFunctionLike(scope) && scope !== node)
      names.push(
        ...scope.parameters.flatMap(({ name }) => boundNames(name).map(({ text }) => text)),
      );
    const statements = ts.isBlock(scope) || ts.isSourceFile(scope) ? scope.statements : [];
    const lists = [
      ...statements.flatMap((each) => (ts.isVariableStatement(each) ? each.declarationList : [])),
      ...(scope === node ? [] : initializerOf(scope)),
    ];
    const isGlobal = ts.isSourceFile(scope) && inFunction;
    const seen = lists.filter(({ end, flags }) =>
      isGlobal ? !(flags & ts.NodeFlags.Const) : end <= offset,
    );
    names.push(...namesIn(seen));
  }
  return unique(names);
}

/** The variables that a loop's head declares, if it does. */
function initializerOf(loop: ts.Node): ts.VariableDeclarationList[] {
  const { initializer } = loop as { initializer?: ts.Node };
  return initializer && ts.isVariableDeclarationList(initializer) ? [initializer] : [];
}

function namesIn(lists: ts.VariableDeclarationList[]): string[] {
  return lists
    .flatMap(({ declarations }) => declarations.flatMap(({ name }) => boundNames(name)))
    .map(({ text }) => text);
}
