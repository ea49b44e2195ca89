/** The value of a simple statement is returned, printed, kept, added to something, or dropped. */

import { inserting, replacing } from "../../model/source/edit.js";
import { namesIn } from "../../model/source/names.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { nearest } from "../../support/words.js";
import { indented, mayExit } from "../source/layout.js";
import { assignmentIn } from "../source/nodes.js";
import { spell } from "../source/spelling.js";
import type { Candidate, EditContext, EditOperator } from "./candidate.js";

/** A statement with `$1` for the value, and its cost. */
type Form = [text: string, cost: number] | false | undefined;

export const restated: EditOperator = (node, context) => {
  if (!/^(return|expression|declare)$/.test(node.kind) || !node.isStatement) return [];
  const { site } = context;
  const { terminator, print, listChanges } = site.situation.syntax;
  const edit = (cost: number, ...changes: Replacement[]): Candidate => ({
    operator: "replace",
    node,
    changes,
    cost,
  });
  const assignment = assignmentIn(node);
  const own = (assignment ?? node).field("value");
  if (assignment && !own)
    return ["0", '""', "[]"].map((text) => edit(2.5, inserting(assignment.end, ` = ${text}`)));

  // A bare `return`, or one word that does nothing, may stand for any result.
  const isBare =
    node.scope.kind === "function" &&
    (!own || (own.kind === "name" && own.parent === node && node.kind === "expression"));
  const results = (isBare ? site.atoms() : []).map(({ text, cost, isBorrowed }) => {
    const isTypo = own && nearest(node.text, [`return${text}`]);
    return {
      ...edit(cost + (isTypo ? 0.5 : 2), replacing(node, `return ${text}${terminator}`)),
      isBorrowed,
    };
  });
  if (!own) return results;

  const [argument, other] = own.fields("argument");
  const handsOn = own.callee === print || own.callee.endsWith(`.${namesIn(listChanges[0])[1]}`);
  const values =
    handsOn && argument && !other ? (assignment ? [own, argument] : [argument]) : [own];
  const forms = values.flatMap((value) =>
    formsOf(node, value, context).map((form) => ({ form, value })),
  );
  const restatements = forms.flatMap(({ form, value }) => {
    if (!form) return [];
    const [before = "", after = ""] = `${indented(form[0], node)}${terminator}`.split("$1");
    const changes = [
      replacing({ start: node.start, end: value.start }, before),
      replacing({ start: value.end, end: node.end }, after),
    ];
    return edit(
      form[1],
      ...changes.filter((it) => node.file.text.slice(it.start, it.end) !== it.replacement),
    );
  });
  return [...results, ...restatements];
};

function formsOf(
  statement: SyntaxNode,
  value: SyntaxNode,
  { site, isMistyped }: EditContext,
): Form[] {
  const { terminator, print, listChanges, self } = site.situation.syntax;
  const target = assignmentIn(statement)?.field("target")?.text;
  const named = namesIn(statement.text);
  const isDropped = value.parent === statement;
  const isLast =
    statement.scope.kind === "function" && mayExit({ neighbour: statement, side: "after" });
  const ofVariables = site.variables().flatMap(({ text: name, type }): Form[] => {
    // A value that was dropped most likely belongs to a variable that it comes from.
    const isLikeliest = isDropped ? named.includes(name) : named[0] === name;
    const cost = isLikeliest ? 2.8 : value.role === "argument" ? 4.4 : 3.6;
    const kept = statement.kind === "return" ? "return" : `${target ?? name} =`;
    return [
      [`${name} = $1`, cost],
      [type === "list" ? spell(listChanges[0], [name, "$1"]) : `${name} += $1`, cost + 0.3],
      // The call changes the variable, which is then what is wanted.
      value.kind === "call" && named.includes(name) && [`$1${terminator}\n${kept} ${name}`, 3.3],
    ];
  });
  return [
    isLast && ["return $1", (isMistyped ? 2 : 3) + (target ? 1 : 0)],
    !target && [`${print}($1)`, 3],
    value.kind === "call" && ["$1", 2.5],
    target !== undefined && [`${target} = $1`, 2.5],
    target !== undefined && statement.enclosing("class") && [`${self}.${target} = $1`, 2.5],
    ...ofVariables,
  ];
}
