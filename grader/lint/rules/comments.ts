import type { SourceProblem, Violation } from "../../model/results/violation.js";
import type { Documentation, FunctionFact } from "../../model/source/outline.js";
import { decodeText } from "../../support/decode.js";
import { type CheckOf, type Scope, within } from "../rule.js";

/** A starter's comment that asks for another describes nothing. */
const PLACEHOLDER =
  /\b(todo|fixme|replace this|your own|your (comment|description|docstring)|goes here|fill in|(say|describe) (here|what))\b/i;

export function comments({ docstrings }: CheckOf<"comments">, scope: Scope): Violation[] {
  const { outline, assignment } = scope.work;
  const starter = Object.values(assignment.starters)
    .flat()
    .flatMap(({ read }) => decodeText(read()).split("\n"))
    .map(wordsOf);
  const startersWords = wordsOf(starter.join(" "));
  const linesOf = ({ comment, docstring }: Documentation): string[] =>
    (docstrings && docstring !== undefined ? docstring : `${comment}\n${docstring ?? ""}`)
      .split("\n")
      .filter((line) => wordsOf(line).trim() !== "");
  const isPlaceholder = (lines: string[]): boolean =>
    PLACEHOLDER.test(wordsOf(lines.join(" "))) &&
    lines.every((line) => startersWords.includes(wordsOf(line)));
  const isOwn = (lines: string[]): boolean =>
    !isPlaceholder(lines) && lines.some((line) => !starter.includes(wordsOf(line)));
  const docstring = docstrings && outline.files[0]?.documentation.docstring !== undefined;
  const lacking = (documentation: Documentation, names?: string[]): SourceProblem => ({
    code: "missing-comment",
    names,
    docstring,
    isStarters: linesOf(documentation).length > 0,
  });

  const ofFiles = outline.files
    .filter(
      ({ path, documentation }) => scope.files.includes(path) && !isOwn(linesOf(documentation)),
    )
    .map(({ path, documentation }) => ({ problem: lacking(documentation), file: path, line: 1 }));

  // A starter may well describe its functions for good.
  const isDescribed = ({ documentation }: FunctionFact): boolean => {
    const lines = linesOf(documentation);
    return lines.length > 0 && !isPlaceholder(lines);
  };
  const bare = within(scope, outline.functions).filter(
    (fact) => fact.topLevel && !isDescribed(fact),
  );
  const [first] = bare;
  if (!first) return ofFiles;
  const names = bare.map(({ name }) => name);
  return [...ofFiles, { problem: lacking(first.documentation, names), ...first.at }];
}

/** With a space on each side of each, so that only whole words match. */
function wordsOf(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.join(" ")} `;
}
