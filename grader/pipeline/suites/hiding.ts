/** Takes hidden tests out of a suite's source. Every other line stays where it was. */

import { basename } from "pathe";
import { GROUP_SEPARATOR, type Suite } from "../../model/course/suite.js";
import { CourseError } from "../../model/errors.js";
import type { StoredFile } from "../../model/files.js";
import type { Language } from "../../model/language.js";
import type { DeclaredTest } from "../../model/running/tests.js";
import { namesIn } from "../../model/source/names.js";
import { rootsOf, type SyntaxNode } from "../../model/source/syntax.js";
import { plainCode } from "../../model/source/written-tests.js";
import { groupBy } from "../../support/collections.js";
import { textFile } from "../../support/content.js";
import { decodeText } from "../../support/decode.js";

/** The lines of comment just above a statement, which tell of it. */
const COMMENT_ABOVE =
  /(?:^[ \t]*(?:#.*|\/\/.*|\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*)\n)+[ \t]*(?![\s\S])/m;

export async function withoutTests(
  suite: Suite,
  hidden: DeclaredTest[],
  shown: DeclaredTest[],
  language: Language,
): Promise<NonNullable<Suite["withoutHidden"]>> {
  if (shown.length === 0) return { source: "", neighbours: [] };
  const root = await syntaxOf(suite, language);
  const holds = (statement: SyntaxNode, tests: DeclaredTest[]): boolean => {
    const last = statement.file.lines[statement.end - 1] ?? 0;
    return tests.some(({ lines }) =>
      lines.some((line) => line >= statement.at.line && line <= last),
    );
  };
  const statements = root?.descendants().filter(({ isStatement }) => isStatement) ?? [];
  const removed = statements.filter((each) => holds(each, hidden) && !holds(each, shown));
  const left = hidden.find((test) => !removed.some((statement) => holds(statement, [test])));
  if (left) {
    const message = `"${left.name}" cannot be hidden by itself, since its source cannot be told from the rest. Give it a suite of its own.`;
    throw new CourseError([{ at: suite.definedAt, message }]);
  }
  // What stands within a visible test stays, whether or not it is used.
  const holders = statements.filter((each) => holds(each, shown));
  const visible = new Set(
    holders.filter((each) => !holders.some((inner) => inner.parent?.statement === each)),
  );
  const isOutside = (node: SyntaxNode | undefined): boolean =>
    !node || (!visible.has(node) && isOutside(node.parent));
  const others = statements.filter((each) => !holders.includes(each) && isOutside(each));
  const source = withoutUnused(
    suite.source,
    removed,
    others,
    language.editSyntax?.emptyStatement ?? "",
  );
  return {
    source,
    neighbours: suite.neighbours.map((file) => withoutSnapshots(file, suite, shown)),
  };
}

export async function syntaxOf(
  { path, source }: Pick<Suite, "path" | "source">,
  language: Language,
): Promise<SyntaxNode | undefined> {
  const copy = {
    files: [{ ...textFile(path, source), provided: false }],
    entries: { suite: path },
  };
  const { syntax } = await language.inspect(copy, {
    typeCheck: false,
    replaceable: [],
    trials: true,
  });
  return rootsOf([{ path, text: source }], syntax)[0];
}

/** Tables and helpers that only the removed statements used go too. */
function withoutUnused(
  source: string,
  removed: SyntaxNode[],
  others: SyntaxNode[],
  filler: string,
): string {
  const text = removed.reduce(blanked, source);
  const gone = new Set(removed.flatMap((statement) => namesIn(statement.text)));
  const left = others.filter(({ start, end }) => text.slice(start, end).trim() !== "");
  // Such as `TABLE = []`, and then `TABLE.append(…)`.
  const bySubject = groupBy(
    left.flatMap((each) => subjectsOf(each).map((name) => ({ name, each }))),
    ({ name }) => name,
  );
  const isUnused = (name: string): boolean =>
    gone.has(name) &&
    !namesIn((bySubject.get(name) ?? []).map(({ each }) => each).reduce(blanked, text)).includes(
      name,
    );
  const unused = left.filter(
    (each) => subjectsOf(each).length > 0 && subjectsOf(each).every(isUnused),
  );
  if (unused.length > 0) return withoutUnused(source, [...removed, ...unused], others, filler);

  // A block that is left must not be empty. Spaces in place of the rest would tell its length.
  const emptied = removed.filter(
    ({ parent }) =>
      parent?.parent &&
      parent.children.every((each) => removed.includes(each)) &&
      text.slice(parent.parent.start, parent.start).trim() !== "",
  );
  const filled = emptied.reduce(
    (all, { start }) => all.slice(0, start) + filler + all.slice(start + filler.length),
    text,
  );
  const original = source.split("\n");
  return filled
    .split("\n")
    .map((line, index) => (line === original[index] ? line : line.trimEnd()))
    .join("\n");
}

/** The names that a statement declares or adds to. */
function subjectsOf(statement: SyntaxNode): string[] {
  const addedTo =
    /^(?:self\.|this\.)?([\w$]+)(?:\.(?:append|extend|push|add|set|update)\(|\[[^\]]*\] =| =)/.exec(
      statement.text,
    );
  return addedTo?.slice(1) ?? plainCode(statement).declares;
}

/** With spaces for the statement and its comments, so that every offset still holds. */
function blanked(text: string, { start, end }: SyntaxNode): string {
  const lookBack = Math.max(start - 4000, 0);
  const from = start - (COMMENT_ABOVE.exec(text.slice(lookBack, start))?.[0].length ?? 0);
  const to = end + (/^[ \t]*(#|\/\/).*/.exec(text.slice(end, end + 1000))?.[0].length ?? 0);
  return text.slice(0, from) + text.slice(from, to).replace(/[^\n]/g, " ") + text.slice(to);
}

function withoutSnapshots(file: StoredFile, { path }: Suite, shown: DeclaredTest[]): StoredFile {
  if (basename(file.path) !== `${basename(path)}.snap`) return file;
  const names = shown.flatMap(({ name }) => [name, name.replaceAll(GROUP_SEPARATOR, " ")]);
  const kept = decodeText(file.read()).replace(
    /^exports\[`(.*) \d+`\] = `(?:\\.|[^`\\])*`;$/gm,
    (entry, name: string) =>
      names.some((each) => name === each || name.startsWith(`${each}: `)) ? entry : "",
  );
  return textFile(file.path, kept);
}
