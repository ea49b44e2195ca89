/** Takes hidden tests out of a suite's source. Every other line stays where it was. */

import { basename } from "pathe";
import { GROUP_SEPARATOR, type Suite } from "../../model/course/suite.js";
import { CourseError } from "../../model/errors.js";
import type { StoredFile } from "../../model/files.js";
import type { Language } from "../../model/language.js";
import type { DeclaredTest } from "../../model/running/tests.js";
import { rootsOf, type SyntaxNode } from "../../model/source/syntax.js";
import { textFile } from "../../support/content.js";
import { decodeText } from "../../support/decode.js";
import { withoutStatements, withUnused } from "./cutting.js";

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
    const message = `A hidden test shares line ${left.lines[0] ?? 1} of ${suite.path} with a visible one, so it cannot be cut out. Give it a suite of its own.`;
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
  const source = withoutStatements(
    suite.source,
    withUnused(removed, others),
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
