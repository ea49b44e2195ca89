/** Pieces of the reference, with the student's names in place of its own. */

import { applyEdits, replacing } from "../../model/source/edit.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { getOrInsert, sortedBy, sum, unique } from "../../support/collections.js";
import {
  assignmentIn,
  bodyOf,
  isExpression,
  isTarget,
  nameOfFunction,
  ownNodesOf,
  parametersOf,
  sizeOf,
  variablesOf,
} from "../source/nodes.js";
import type { Expression } from "./expressions.js";
import type { Borrowed, Ingredients } from "./ingredients.js";

const MOST_PIECES = 150;
const MOST_RENAMINGS = 4;

const rolesByScope = new WeakMap<SyntaxNode, Map<string, string[]>>();

/** The expressions and statements of the reference's own version of a function, or of the top level. */
export function borrowedFor(scope: SyntaxNode, ingredients: Ingredients): Borrowed[] {
  return getOrInsert(ingredients.borrowed, scope, () => {
    const { reference, dialect, reader } = ingredients;
    const functions = reference.flatMap((root) => root.descendants("function"));
    const names = dialect.spellings(nameOfFunction(scope) ?? dialect.main);
    const namesakes = functions.filter((each) => names.includes(nameOfFunction(each) ?? ""));
    const models = scope.kind === "function" && namesakes.length > 0 ? namesakes : reference;
    const pieces = models
      .flatMap((model) => model.descendants())
      .filter((node) => (node.isStatement ? node.kind !== "function" : isExpression(node)))
      .filter(({ kind, parent }) => kind !== "other" || parent?.kind !== "string")
      .filter((node) => node.kind !== "name" && node.kind !== "class");
    return pieces.slice(0, MOST_PIECES).flatMap((node) =>
      renamingsOf(node, scope).map(({ names, cost }): Borrowed => {
        const mentions = node.descendants("name").filter(({ text }) => names.has(text));
        const nameOf = ({ text }: SyntaxNode): string => names.get(text) ?? text;
        const shifted = mentions.map((each) =>
          replacing({ start: each.start - node.start, end: each.end - node.start }, nameOf(each)),
        );
        const rewrites = mentions.map(
          (each) => [each, (own: Expression) => ({ ...own, variable: nameOf(each) })] as const,
        );
        return {
          node,
          text: applyEdits(node.text, shifted),
          expression: reader.read(node, new Map(rewrites)),
          cost: cost + costOf(node),
        };
      }),
    );
  });
}

/** A piece that is most of its function would do the student's work over again. It is only compared with. */
function costOf(piece: SyntaxNode): number {
  const { scope, root, text } = piece;
  const size = sizeOf(piece);
  const isMost = scope !== root && size > 7 && size > 0.6 * sum(bodyOf(scope), sizeOf);
  return isMost ? Number.POSITIVE_INFINITY : 1 + 0.08 * size + 0.5 * text.split("\n").length;
}

interface Renaming {
  names: Map<string, string>;
  cost: number;
}

/** The likeliest ways to give each variable of a piece one of the student's. */
function renamingsOf(piece: SyntaxNode, scope: SyntaxNode): Renaming[] {
  const homeOf = (name: string): SyntaxNode | undefined =>
    [piece.scope, piece.root].find((each) => variablesOf(each).includes(name));
  const own = unique([...variablesOf(scope), ...variablesOf(scope.root)]).slice(0, 30);
  let renamings: Renaming[] = [{ names: new Map(), cost: 0 }];
  for (const name of unique(piece.descendants("name").map(({ text }) => text))) {
    const home = homeOf(name);
    if (!home) continue;
    // One that only the piece uses, such as a loop's counter, needs no counterpart.
    const mentions = piece.mentionsOf(name);
    const isInner = mentions.some(isTarget) && mentions.length === home.mentionsOf(name).length;
    if (isInner && !own.includes(name)) continue;
    const roles = rolesOf(name, home);
    const costs = own.map((other) => {
      const theirs = rolesOf(other, variablesOf(scope).includes(other) ? scope : scope.root);
      const shared = sum(roles, (role) => Number(theirs.includes(role)));
      return { other, cost: 1.5 * (1 - shared / roles.length) ** 2 };
    });
    const longer = renamings.flatMap(({ names, cost }) =>
      costs
        .filter(({ other }) => ![...names.values()].includes(other))
        .map((each) => ({ names: new Map(names).set(name, each.other), cost: cost + each.cost })),
    );
    renamings = sortedBy(longer, ({ cost }) => [cost]).slice(0, MOST_RENAMINGS);
  }
  return renamings.filter(({ cost }) => cost <= (renamings[0]?.cost ?? 0) + 1.2);
}

/** What can be told of a variable's purpose without a run: where it comes from, and how it is used. */
function rolesOf(name: string, scope: SyntaxNode): string[] {
  const known = getOrInsert(rolesByScope, scope, () => new Map<string, string[]>());
  return getOrInsert(known, name, () => findRoles(name, scope));
}

function findRoles(name: string, scope: SyntaxNode): string[] {
  const position = parametersOf(scope).indexOf(name);
  if (position >= 0) return [`parameter ${position}`];
  const mentions = scope.mentionsOf(name);
  const first = mentions.find(isTarget)?.statement;
  const source = first?.field("iterable") ?? (first && assignmentIn(first)?.field("value"));
  const start = source?.descendants("name").length ? source.callee || source.kind : source?.text;
  const uses = mentions.map(({ role, parent }) => `${parent?.kind} ${role}`);
  const telling = uses.filter((use) => /^(return|index|member|assign target)/.test(use));
  return [name, `${first?.kind}`, `${first?.kind} ${start}`, `from ${start}`, ...unique(telling)];
}

const knownPieces = new WeakMap<Borrowed[], Set<string>>();

/** Whether the node's first line, or another text in its place, is in the reference but for the names. */
export function isInReference(
  node: SyntaxNode,
  ingredients: Ingredients,
  text = node.text,
): boolean {
  const { scope } = node;
  // Most of a program's top level is definitions, and to compare it would take the whole reference.
  if (scope.kind !== "function" && ingredients.functions.length > 0) return false;
  const keyOf = ({ isStatement }: SyntaxNode, whole: string): string =>
    `${isStatement} ${whole.split("\n")[0]?.replace(/^el(se )?(?=if)|\s|;$|(?<=[=!]=)=/g, "")}`;
  const pieces = borrowedFor(scope, ingredients);
  const known = getOrInsert(
    knownPieces,
    pieces,
    () => new Set(pieces.map((it) => keyOf(it.node, it.text))),
  );
  return known.has(keyOf(node, text));
}

/** A small edit, which makes its line or an expression around it one of the reference's. */
export function alignsWithReference(
  edit: {
    node: SyntaxNode;
    cost: number;
    changes: Replacement[];
    operator: string;
    isBorrowed?: boolean;
  },
  ingredients: Ingredients,
): boolean {
  const { node, cost, changes, operator, isBorrowed } = edit;
  if (ingredients.reference.length === 0 || cost > 3.7) return false;
  const added = changes[0]?.replacement.trim();
  if (node.isStatement)
    return operator === "insert" && !isBorrowed && isInReference(node, ingredients, added);
  const holdsEdit = ({ start, end }: SyntaxNode): boolean =>
    changes.every((it) => it.start >= start && it.end <= end);
  const around = ownNodesOf(node.statement).filter(
    (it) => holdsEdit(it) && sizeOf(it) >= 3 && (it !== node || changes.length > 1),
  );
  const edited = ({ start, end, file }: SyntaxNode): string =>
    applyEdits(file.text.slice(0, end), changes).slice(start);
  return (
    !around.some((it) => isInReference(it, ingredients)) &&
    around.some((it) => isInReference(it, ingredients, edited(it)))
  );
}
