/** Cuts statements out of a suite, with all that tells of them. Every other line stays where it was. */

import { namesIn } from "../../model/source/names.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { plainCode } from "../../model/source/written-tests.js";

const COMMENTS_ABOVE =
  /(?:^[ \t]*(?:#.*|\/\/.*|\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*|)\n)+[ \t]*(?![\s\S])/m;
const ADDING =
  /^(?:self\.|this\.)?([\w$]+)(?:\.(?:append|extend|push|add|set|update)\(|\[[^\]]*\] =| \+?=)/;

/** Those statements, and the tables and helpers among `others` that only they use. */
export function withUnused(removed: SyntaxNode[], others: SyntaxNode[]): SyntaxNode[] {
  const gone = new Set(removed.flatMap(({ text }) => namesIn(text)));
  const left = others.filter((each) => !isInAny(each, removed));
  const mentions =
    removed[0]?.root
      .descendants()
      .filter((node) => gone.has(nameAt(node)) && !isInAny(node, removed)) ?? [];
  const isUnused = (name: string): boolean => {
    // Such as `TABLE = []`, and then `TABLE.append(…)`.
    const own = left.filter((each) => subjectsOf(each).includes(name));
    return (
      gone.has(name) &&
      mentions.every((node) => nameAt(node) !== name || isInAny(node, own) || isLocal(node, others))
    );
  };
  const unused = left.filter(
    (each) => subjectsOf(each).length > 0 && subjectsOf(each).every(isUnused),
  );
  return unused.length > 0 ? withUnused([...removed, ...unused], others) : removed;
}

/** `filler` is what a block needs in place of its last statement. */
export function withoutStatements(source: string, removed: SyntaxNode[], filler: string): string {
  const emptied = removed.filter(
    ({ parent }) =>
      parent?.parent &&
      !isInAny(parent.parent, removed) &&
      parent.children.every((each) => removed.includes(each)),
  );
  const text = emptied.reduce(
    (all, { start }) => all.slice(0, start) + filler + all.slice(start + filler.length),
    removed.reduce(blanked, source),
  );
  // Spaces in place of a line would tell its length.
  const original = source.split("\n");
  return text
    .split("\n")
    .map((line, index) => (line === original[index] ? line : line.trimEnd()))
    .join("\n");
}

/** The names that a statement declares or adds to. */
function subjectsOf(statement: SyntaxNode): string[] {
  const body = statement.kind === "for" ? statement.field("body") : undefined;
  const inner = (body?.kind === "block" ? body.children : body ? [body] : []).map(subjectsOf);
  if (body) return inner.every(({ length }) => length > 0) ? inner.flat() : [];
  return ADDING.exec(statement.text)?.slice(1) ?? plainCode(statement).declares;
}

/** A fixture is asked for by a parameter, or by its name in quotes. */
function nameAt(node: SyntaxNode): string {
  if (node.role === "parameter") return namesIn(node.text)[0] ?? "";
  return ["name", "token", "text"].includes(node.kind) ? node.text : "";
}

/** It is a visible test's own variable, which only shares its name with an outer one. */
function isLocal(node: SyntaxNode, outside: SyntaxNode[]): boolean {
  const { scope, text } = node;
  if (node.kind !== "name" || scope === node.root) return false;
  const isPython = node.file.path.endsWith(".py");
  return scope
    .descendants("assign")
    .some(
      (each) =>
        each.scope === scope &&
        each.field("target")?.text === text &&
        (isPython ? !scope.text.includes("global ") : each.parent?.kind === "declare") &&
        !outside.includes(each.statement),
    );
}

function isInAny({ start, end }: SyntaxNode, statements: SyntaxNode[]): boolean {
  return statements.some((each) => each.start <= start && end <= each.end);
}

/** With spaces for the statement and its comments, so that every offset still holds. */
function blanked(text: string, { start, end, file }: SyntaxNode): string {
  const lookBack = text.lastIndexOf("\n", Math.max(start - 2000, 0)) + 1;
  const from =
    start - (COMMENTS_ABOVE.exec(text.slice(Math.min(lookBack, start), start))?.[0].length ?? 0);
  // Python's tree leaves out the comments and strings that end a block.
  const margin = start - file.text.lastIndexOf("\n", start - 1) - 1;
  const further = file.path.endsWith(".py")
    ? `(?:\\n(?:[ \\t]*\\n)*[ \\t]{${margin + 1},}\\S.*)*`
    : "";
  const to =
    end + (new RegExp(`^(?:[ \\t]*(?:#|//).*)?${further}`).exec(text.slice(end))?.[0].length ?? 0);
  return text.slice(0, from) + text.slice(from, to).replace(/[^\n]/g, " ") + text.slice(to);
}
