/** Which statements of a function have a say in what it does. It goes by names, so it errs towards yes. */

import { applyEdits } from "../../model/source/edit.js";
import { namesIn } from "../../model/source/names.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { ownNodesOf, parametersOf, statementsOf, variablesOf } from "./nodes.js";

/** The parameters, and the statements that only work out values, which the changes leave unused. */
export function madeIdle(scope: SyntaxNode, changes: Replacement[]): SyntaxNode[] {
  const statements = statementsOf(scope);
  const [before, after] = [[], changes].map((each) => liveAmong(statements, scope, each));
  return [...(before ?? [])].filter(
    (it) => !after?.has(it) && (it.isStatement || it.role === "parameter"),
  );
}

function liveAmong(
  statements: SyntaxNode[],
  scope: SyntaxNode,
  changes: Replacement[],
): Set<SyntaxNode> {
  const locals = variablesOf(scope).filter((name) => !parametersOf(scope).includes(name));
  const used = new Set(
    changes.flatMap(({ replacement }) => (replacement.includes("\n") ? namesIn(replacement) : [])),
  );
  const live = new Set<SyntaxNode>();
  const lines = statements.map((statement) => {
    const { start, file, kind } = statement;
    const isCompound = statement.field("body") !== undefined;
    const end = isCompound
      ? Math.max(
          start,
          ...ownNodesOf(statement)
            .slice(1)
            .map((it) => it.end),
        )
      : statement.end;
    const own = changes.filter((it) => it.start >= start && it.end <= end);
    const text = applyEdits(file.text.slice(0, end), own).slice(start);
    const [, set = ""] = /^(?:\w+ )?(\w+)\s*(?:[-+*/]?=(?!=)|:|[[.]|\+\+|--)/.exec(text) ?? [];
    const isLocal =
      /^(expression|declare)$/.test(kind) && !text.startsWith("return") && locals.includes(set);
    return { statement, names: namesIn(text), set: isLocal ? set : undefined, isCompound };
  });
  for (let size = -1; size !== live.size; ) {
    size = live.size;
    for (const { statement, names, set, isCompound } of lines.toReversed()) {
      if (!live.has(statement) && (isCompound || (set !== undefined && !used.has(set)))) continue;
      for (const name of names) used.add(name);
      for (let node: SyntaxNode | undefined = statement; node && node !== scope; node = node.parent)
        live.add(node);
    }
  }
  const isUsed = ({ text }: SyntaxNode): boolean => used.has(namesIn(text)[0] ?? "");
  return new Set([...live, ...scope.fields("parameter").filter(isUsed)]);
}
